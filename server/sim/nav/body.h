/* What people and tanks share as they move: both meet hulls, and slide along walls. */
#pragma once

#include "navigator.h"

static inline GridQuery body_hulls_near(const World *world, const Entity *unit)
{
    const Rules *rules = world->rules;
    float widest_m = float_max(rules->tank.body.radius_m, rules->aircraft.body.radius_m);
    return grid_near(&world->hulls, unit->position,
                     rules_body(rules, unit->kind)->radius_m + widest_m);
}

static inline float body_overlap_m(const World *world, const Entity *unit, const GridEntry *hull)
{
    if (hull->slot == world_slot_of(world, unit))
        return 0.0f;
    float touching_m = rules_body(world->rules, unit->kind)->radius_m +
                       rules_body(world->rules, hull->kind)->radius_m;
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
                           : clearance_slide(navigator_clearance(nav, unit->kind), unit->position,
                                             vec2_scale(velocity, TICK_S)));
}
