/* A bit for each cell of a terrain, to tell quickly whether a line meets a marked cell. */
#pragma once

#include "sim/terrain.h"

/* The cells of each row, or of each column. A word holds 64 and overlaps the next by half, so any
 * run of up to 32 lies in one word. */
typedef struct StencilPlane {
    uint64_t *words;
    int line_count;
} StencilPlane;

typedef struct Stencil {
    const Terrain *terrain; /* borrowed */
    StencilPlane rows, columns;
} Stencil;

/* With nothing marked. Returns false when memory runs out. */
bool stencil_init(Stencil *stencil, const Terrain *terrain);
void stencil_free(Stencil *stencil);

void stencil_set(Stencil *stencil, int cell, bool marked);

/* Judges by the very cells that terrain_cast would visit. Everything off the map is marked. */
bool stencil_meets_line(const Stencil *stencil, Vec2 from, Vec2 to);

/* False only if no marked cell is within `half_m` of `centre`, along either axis. */
bool stencil_may_meet_square(const Stencil *stencil, Vec2 centre, float half_m);
