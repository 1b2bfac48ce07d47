/* A bit for each cell of a terrain, to tell quickly whether a line meets a marked cell. */
#pragma once

#include "sim/terrain.h"

/* The cells of each row, or of each column, eight to a byte. */
typedef struct BitPlane {
    uint8_t *bytes;
    int line_bytes;
} BitPlane;

enum { BIT_PLANE_ROWS, BIT_PLANE_COLUMNS };

typedef struct BitGrid {
    const Terrain *terrain; /* borrowed */
    BitPlane planes[2];
    float sides[4]; /* its width and height in cells, for each end of a line */
} BitGrid;

/* With nothing marked. Returns false when memory runs out. */
bool bit_grid_init(BitGrid *grid, const Terrain *terrain);
void bit_grid_free(BitGrid *grid);

void bit_grid_set(BitGrid *grid, int cell, bool marked);

/* Like terrain_cast, with the marked cells for walls. Everything off the map is marked. */
RayHit bit_grid_cast(const BitGrid *grid, Vec2 from, Vec2 to);

/* Whether that cast would hit anything, found several times faster. */
bool bit_grid_meets_line(const BitGrid *grid, Vec2 from, Vec2 to);

/* The same for several lines from one place, and faster still. Returns a bit for each. */
#define BIT_GRID_MAX_LINES 16
unsigned bit_grid_meets_lines(const BitGrid *grid, Vec2 from, const Vec2 *ends, int count);
