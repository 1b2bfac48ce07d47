/* A bit for each cell of a terrain, to tell quickly whether a line meets a marked cell. */
#pragma once

#include "sim/terrain.h"

/* The cells of each row, or of each column, eight to a byte. */
typedef struct StencilPlane {
    uint8_t *bytes;
    int line_bytes;
} StencilPlane;

enum { STENCIL_ROWS, STENCIL_COLUMNS };

typedef struct Stencil {
    const Terrain *terrain; /* borrowed */
    StencilPlane planes[2];
} Stencil;

/* With nothing marked. Returns false when memory runs out. */
bool stencil_init(Stencil *stencil, const Terrain *terrain);
void stencil_free(Stencil *stencil);

void stencil_set(Stencil *stencil, int cell, bool marked);

/* Like terrain_cast, with the marked cells for walls. Everything off the map is marked. */
RayHit stencil_cast(const Stencil *stencil, Vec2 from, Vec2 to);

/* Whether that cast would hit anything, found several times faster. */
bool stencil_meets_line(const Stencil *stencil, Vec2 from, Vec2 to);
