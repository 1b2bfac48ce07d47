/* What people and ground vehicles share as they move: both meet hulls, and slide along walls. */
#pragma once

#include "navigator.h"

static inline GridQuery body_hulls_near(const World *world, const Entity *unit)
{
    return grid_near(&world->hulls, unit->position,
                     world_type(world, unit)->radius_m + world->profiles.widest_hull_m);
}

static inline float body_overlap_m(const World *world, const Entity *unit, const GridEntry *hull)
{
    if (hull->slot == world_slot_of(world, unit))
        return 0.0f;
    float touching_m = world_type(world, unit)->radius_m + world->rules->types[hull->type].radius_m;
    return touching_m - vec2_distance(hull->position, unit->position);
}

static inline Vec2 body_away_from(const GridEntry *hull, const Entity *unit)
{
    return crowd_way_out(hull->position, unit->position, entity_slot(unit->id));
}

static inline void body_step_to(Entity *unit, Vec2 position)
{
    unit->velocity = vec2_scale(vec2_sub(position, unit->position), TICKS_PER_SECOND);
    unit->position = position;
}

static inline void body_slide(const Navigator *nav, Entity *unit, Vec2 velocity)
{
    body_step_to(unit, vec2_is_zero(velocity)
                           ? unit->position
                           : clearance_slide(navigator_clearance(nav, unit), unit->position,
                                             vec2_scale(velocity, TICK_S)));
}
