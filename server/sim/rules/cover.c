#include "cover.h"

/* A person with a wall ahead of a place this far to one side shows only part of itself. */
#define SHOULDER_M 0.55f

/* A shooter within this many reaches fires over the cover, or round it. */
#define POINT_BLANK_REACHES 2.0f

static int low_cover_ahead(const World *world, Vec2 position, Vec2 ahead)
{
    const Terrain *terrain = &world->terrain;
    if (!world_may_have_low_cover(world, position))
        return NO_CELL;
    int steps = 1 + (int)(vec2_length(ahead) / (0.4f * float_min(terrain->cell_m, 1.0f)));
    for (int step = 1; step <= steps; step++) {
        int cell =
            terrain_cell_at(terrain, vec2_mul_add(position, ahead, (float)step / (float)steps));
        if (cell != NO_CELL && terrain->cells[cell] == GROUND_LOW_CRATE)
            return cell;
    }
    return NO_CELL;
}

/* A shoulder that is itself in the wall means that the wall runs along the line of fire. */
static int corner_ahead(const World *world, Vec2 shoulder, Vec2 ahead)
{
    RayHit hit = bit_grid_cast(&world->opaque, shoulder, vec2_add(shoulder, ahead));
    return hit.fraction > 0.0f ? hit.cell : NO_CELL;
}

Cover cover_against(const World *world, Vec2 position, Vec2 shooter)
{
    const CoverDef *def = &world->rules->cover;
    if (vec2_within(position, shooter, POINT_BLANK_REACHES * def->reach_m))
        return (Cover){0.0f, NO_CELL};
    Vec2 direction = vec2_direction(position, shooter);
    Vec2 ahead = vec2_scale(direction, def->reach_m);
    int cell = low_cover_ahead(world, position, ahead);
    if (cell != NO_CELL)
        return (Cover){def->low_share, cell};
    cell = corner_ahead(world, vec2_mul_add(position, vec2_right(direction), SHOULDER_M), ahead);
    if (cell == NO_CELL)
        cell =
            corner_ahead(world, vec2_mul_add(position, vec2_right(direction), -SHOULDER_M), ahead);
    return (Cover){cell == NO_CELL ? 0.0f : def->corner_share, cell};
}
