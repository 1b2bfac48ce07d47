#include "flight.h"

#include "locomotion.h"

#define LINED_UP 0.15f
#define TOUCHDOWN_MPS 2.0f

float flight_approach_m(const TypeDef *def)
{
    return 2.5f * def->turn_radius_m;
}

/* How far the better of its two tightest circles sticks out of the map. `*side` says which. */
static float circle_overhang_m(const World *world, const TypeDef *def, Vec2 position, float heading,
                               float *side)
{
    float radius_m = def->turn_radius_m;
    Rect centres = rect_inset(terrain_bounds(&world->terrain), radius_m + def->radius_m);
    Vec2 right = vec2_mul_add(position, vec2_right(vec2_from_angle(heading)), radius_m);
    Vec2 left = vec2_sub(vec2_scale(position, 2.0f), right);
    float right_m = vec2_distance(right, rect_clamp(centres, right));
    float left_m = vec2_distance(left, rect_clamp(centres, left));
    *side = right_m <= left_m ? 1.0f : -1.0f;
    return float_min(right_m, left_m);
}

/* While one whole circle lies over the map, the aircraft can always stay over it. */
static float turn_over_map(const World *world, const Entity *aircraft, float wanted_turn,
                           float max_turn, float step_m)
{
    float heading = aircraft->heading + wanted_turn;
    Vec2 next = vec2_mul_add(aircraft->position, vec2_from_angle(heading), step_m);
    float side = 0.0f;
    float next_m = circle_overhang_m(world, world_type(world, aircraft), next, heading, &side);
    float present_m = circle_overhang_m(world, world_type(world, aircraft), aircraft->position,
                                        aircraft->heading, &side);
    return next_m == 0.0f || next_m < present_m ? wanted_turn : side * max_turn;
}

void flight_drift(const World *world, Entity *aircraft)
{
    Vec2 next = vec2_mul_add(aircraft->position, aircraft->drive, TICK_S);
    aircraft->position = rect_clamp(rect_inset(terrain_bounds(&world->terrain), 0.01f), next);
}

static void fly(World *world, Entity *aircraft, Vec2 wanted, float speed_mps)
{
    float step_m = speed_mps * TICK_S;
    float max_turn = step_m / world_type(world, aircraft)->turn_radius_m;
    float off = vec2_is_zero(wanted) ? 0.0f : angle_wrap(vec2_angle(wanted) - aircraft->heading);
    float turn =
        turn_over_map(world, aircraft, float_clamp(off, -max_turn, max_turn), max_turn, step_m);
    aircraft->heading = angle_wrap(aircraft->heading + turn);
    aircraft->turn_rate = turn * TICKS_PER_SECOND;
    aircraft->drive = vec2_scale(vec2_from_angle(aircraft->heading), speed_mps);
    flight_drift(world, aircraft);
}

/* It leaves its pad toward the middle of the map, where there is room to turn. */
static FlightPhase line_up(const World *world, Entity *aircraft, const Intent *intent)
{
    aircraft->turn_rate = 0.0f;
    if (vec2_is_zero(intent->move))
        return FLIGHT_GROUNDED;
    float runway =
        vec2_bearing(aircraft->position, vec2_scale(terrain_bounds(&world->terrain).max, 0.5f));
    aircraft->heading =
        angle_approach(aircraft->heading, runway,
                       radians_from_degrees(world_type(world, aircraft)->turn_dps) * TICK_S);
    return fabsf(angle_wrap(runway - aircraft->heading)) < LINED_UP ? FLIGHT_TAKING_OFF
                                                                    : FLIGHT_GROUNDED;
}

static FlightPhase take_off(World *world, Entity *aircraft)
{
    const TypeDef *def = world_type(world, aircraft);
    aircraft->altitude = float_min(aircraft->altitude + TICK_S / def->takeoff_s, 1.0f);
    fly(world, aircraft, (Vec2){0}, aircraft->altitude * def->min_speed_mps);
    return aircraft->altitude < 1.0f ? FLIGHT_TAKING_OFF : FLIGHT_CRUISING;
}

static FlightPhase cruise(World *world, Entity *aircraft, const Intent *intent, Vec2 pad)
{
    const TypeDef *def = world_type(world, aircraft);
    float wanted_mps = float_clamp(vec2_length(intent->move), def->min_speed_mps, def->speed_mps);
    float speed_mps = vec2_length(aircraft->drive);
    fly(world, aircraft, intent->move,
        speed_mps + (wanted_mps - speed_mps) * locomotion_ease(def->takeoff_s));
    bool on_approach = vec2_within(aircraft->position, pad, flight_approach_m(def));
    return intent->use && on_approach ? FLIGHT_LANDING : FLIGHT_CRUISING;
}

/* It brakes into a hover, so it can come down from any direction: near a corner of the map there
 * may be no way to line up with the pad. */
static FlightPhase land(const World *world, Entity *aircraft, Vec2 pad)
{
    const TypeDef *def = world_type(world, aircraft);
    float distance_m = vec2_distance(aircraft->position, pad);
    aircraft->turn_rate = 0.0f;
    if (distance_m <= 1.5f * TOUCHDOWN_MPS * TICK_S) {
        aircraft->position = pad;
        aircraft->drive = (Vec2){0};
        aircraft->altitude = 0.0f;
        return FLIGHT_GROUNDED;
    }
    float speed_mps = float_min(def->min_speed_mps, TOUCHDOWN_MPS + distance_m);
    float ease = locomotion_ease(float_min(distance_m / speed_mps, 1.0f));
    aircraft->drive = vec2_lerp(
        aircraft->drive, vec2_scale(vec2_direction(aircraft->position, pad), speed_mps), ease);
    flight_drift(world, aircraft);
    aircraft->heading = angle_approach(aircraft->heading, vec2_angle(aircraft->drive),
                                       radians_from_degrees(def->turn_dps) * TICK_S);
    aircraft->altitude = float_clamp(distance_m / flight_approach_m(def), 0.05f,
                                     float_min(aircraft->altitude, 0.99f));
    return FLIGHT_LANDING;
}

void flight_move(const Navigator *nav, Entity *aircraft, const Intent *intent)
{
    World *world = nav->world;
    int slot = world_slot_of(world, aircraft);
    Vec2 pad = world->slots[slot].post->position;
    uint8_t *phase = &world->gear[slot].flight_phase;
    if (*phase == FLIGHT_GROUNDED)
        *phase = (uint8_t)line_up(world, aircraft, intent);
    else if (*phase == FLIGHT_TAKING_OFF)
        *phase = (uint8_t)take_off(world, aircraft);
    else if (*phase == FLIGHT_CRUISING)
        *phase = (uint8_t)cruise(world, aircraft, intent, pad);
    else
        *phase = (uint8_t)land(world, aircraft, pad);
}
