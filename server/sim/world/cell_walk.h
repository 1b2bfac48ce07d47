/* Visits each cell that a line crosses, one edge at a time, so nothing slips between two corners.
 * It counts in whole parts of a cell, which is exact and needs no branch. */
#pragma once

#include "sim/terrain.h"

#include <stdlib.h>

#define CELL_PART_BITS 16
#define CELL_PARTS (1 << CELL_PART_BITS)

/* The line's course along x or y. */
typedef struct WalkAxis {
    int cell, step;
    int64_t start, length; /* in parts */
} WalkAxis;

typedef struct CellWalk {
    WalkAxis x, y;
    int steps_left;
    int64_t lead; /* negative when the next edge is across x */
} CellWalk;

/* A coordinate in parts of a cell. It is made odd, so that no line ends on an edge. */
static inline int32_t cell_parts_on_map(float cells)
{
    return (int32_t)(cells * CELL_PARTS) | 1;
}

static inline int64_t cell_walk_parts(float cells)
{
    int cell = int_floor(cells);
    return (int64_t)cell * CELL_PARTS +
           int_min(cell_parts_on_map(cells - (float)cell), CELL_PARTS - 1);
}

static inline WalkAxis cell_walk_axis(int64_t start, int64_t end)
{
    return (WalkAxis){(int)(start >> CELL_PART_BITS), end < start ? -1 : 1, start,
                      llabs(end - start)};
}

/* From the start of the line to where it leaves the present cell. */
static inline int64_t cell_walk_reach(WalkAxis axis)
{
    return ((int64_t)(axis.cell + (axis.step > 0)) * CELL_PARTS - axis.start) * axis.step;
}

static inline CellWalk cell_walk_begin(const Terrain *terrain, Vec2 from_m, Vec2 to_m)
{
    Vec2 from = terrain_in_cells(terrain, from_m);
    Vec2 to = terrain_in_cells(terrain, to_m);
    WalkAxis x = cell_walk_axis(cell_walk_parts(from.x), cell_walk_parts(to.x));
    WalkAxis y = cell_walk_axis(cell_walk_parts(from.y), cell_walk_parts(to.y));
    return (CellWalk){x, y, abs(int_floor(to.x) - x.cell) + abs(int_floor(to.y) - y.cell),
                      cell_walk_reach(x) * y.length - cell_walk_reach(y) * x.length};
}

/* Returns false after the line's last cell. */
static inline bool cell_walk_next(CellWalk *walk)
{
    /* All ones to step along x, and zero to step along y. */
    int64_t across = -(int64_t)(walk->lead < 0);
    walk->x.cell += walk->x.step & (int)across;
    walk->y.cell += walk->y.step & (int)~across;
    walk->lead +=
        ((walk->x.length + walk->y.length) * CELL_PARTS & across) - walk->x.length * CELL_PARTS;
    return walk->steps_left-- > 0;
}

/* The share of the line at which it came level with the present cell. */
static inline float cell_walk_entry(WalkAxis axis)
{
    int64_t parts = cell_walk_reach(axis) - CELL_PARTS;
    return float_max((float)parts, 0.0f) / float_max((float)axis.length, 1.0f);
}

/* For a walk that its present cell stops. */
static inline RayHit cell_walk_hit(WalkAxis x, WalkAxis y, const Terrain *terrain)
{
    return (RayHit){float_min(float_max(cell_walk_entry(x), cell_walk_entry(y)), 0.99999f),
                    terrain_contains(terrain, x.cell, y.cell) ? y.cell * terrain->width + x.cell
                                                              : NO_CELL};
}
