/* Paints shapes onto the terrain. Units are cells.
 *
 * A shape covers the cells whose centres are inside it. Where it is too thin to hold a centre it
 * covers the cells that it runs through, so that a thin wall neither vanishes nor leaks. */
#pragma once

#include "sim/terrain.h"

typedef struct Figure {
    const Vec2 *corners;
    int count;
    bool is_filled; /* or else an open line */
    Rect bounds;
} Figure;

/* About how many steps painting the figure takes. */
int64_t raster_cost(const Terrain *terrain, const Figure *figure);

/* Returns false when memory runs out. */
bool raster_paint(Terrain *terrain, const Figure *figure, Ground ground);

/* Whatever the order of the layers, a wall beats water and both beat a crate. */
static inline void raster_paint_cell(uint8_t *cell, Ground ground)
{
    *cell = *cell == GROUND_OPEN || ground < *cell ? (uint8_t)ground : *cell;
}
