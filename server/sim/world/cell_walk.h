/* Visits each cell that a line crosses, one edge at a time, so nothing slips between two corners.
 */
#pragma once

#include "sim/terrain.h"

#include <stdlib.h>

typedef struct CellWalk {
    int x, y;
    float fraction; /* of the line, where it entered this cell */
    int step_x, step_y;
    int left_x, left_y;
    float next_x, next_y; /* the fraction at the next edge on each axis */
    float span_x, span_y; /* and between two edges */
} CellWalk;

static inline CellWalk cell_walk_begin(const Terrain *terrain, Vec2 from_m, Vec2 to_m)
{
    Vec2 from = terrain_in_cells(terrain, from_m);
    Vec2 to = terrain_in_cells(terrain, to_m);
    CellWalk walk = {.x = int_floor(from.x), .y = int_floor(from.y)};
    walk.step_x = to.x < from.x ? -1 : 1;
    walk.step_y = to.y < from.y ? -1 : 1;
    walk.left_x = abs(int_floor(to.x) - walk.x);
    walk.left_y = abs(int_floor(to.y) - walk.y);
    walk.span_x = 1.0f / float_max(fabsf(to.x - from.x), 1e-9f);
    walk.span_y = 1.0f / float_max(fabsf(to.y - from.y), 1e-9f);
    walk.next_x = fabsf((float)(walk.x + (walk.step_x > 0)) - from.x) * walk.span_x;
    walk.next_y = fabsf((float)(walk.y + (walk.step_y > 0)) - from.y) * walk.span_y;
    return walk;
}

/* Returns false after the line's last cell. */
static inline bool cell_walk_next(CellWalk *walk)
{
    if (walk->left_x > 0 && (walk->left_y == 0 || walk->next_x < walk->next_y)) {
        walk->x += walk->step_x;
        walk->fraction = walk->next_x;
        walk->next_x += walk->span_x;
        walk->left_x--;
        return true;
    }
    if (walk->left_y == 0)
        return false;
    walk->y += walk->step_y;
    walk->fraction = walk->next_y;
    walk->next_y += walk->span_y;
    walk->left_y--;
    return true;
}

/* For a walk that its present cell stops. */
static inline RayHit cell_walk_hit(const CellWalk *walk, const Terrain *terrain)
{
    bool on_map = terrain_contains(terrain, walk->x, walk->y);
    return (RayHit){float_min(walk->fraction, 0.99999f),
                    on_map ? walk->y * terrain->width + walk->x : NO_CELL};
}
