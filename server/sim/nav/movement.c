#include "movement.h"

#include "flight.h"
#include "locomotion.h"

#define CROWD_PUSH_MPS 1.5f
#define MAX_HOLD_BACK_SHARE 0.6f
#define STEP_OFF_MPS 0.8f
#define AT_GOAL_M 2.0f
#define LONGEST_TURN_AT_GOAL_S 1.0f

/* Two units on the very same spot still need different ways out. */
static Vec2 away_from(const GridEntry *other, const Entity *unit)
{
    Vec2 away = vec2_direction(other->position, unit->position);
    return vec2_is_zero(away) ? vec2_from_angle((float)(entity_slot(unit->id) % 64) * 2.4f) : away;
}

static Vec2 crowd_push(const World *world, const Entity *person)
{
    float touching_m = 2.0f * world->rules->soldier.body.radius_m;
    int slot = world_slot_of(world, person);
    Vec2 push = {0};
    GridQuery query = grid_near(&world->feet, person->position, touching_m);
    for (const GridEntry *other = grid_next(&query); other; other = grid_next(&query)) {
        if (other->slot == slot)
            continue;
        float overlap_m = touching_m - vec2_distance(other->position, person->position);
        push = vec2_mul_add(push, away_from(other, person), 0.5f * overlap_m * TICKS_PER_SECOND);
    }
    /* However slowly it walks, a crowd never takes all of its speed. */
    float walk_mps = vec2_length(person->drive);
    return vec2_limit(push, walk_mps > 0.0f
                                ? float_min(MAX_HOLD_BACK_SHARE * walk_mps, CROWD_PUSH_MPS)
                                : CROWD_PUSH_MPS);
}

static GridQuery hulls_touching(const World *world, const Entity *unit)
{
    const Rules *rules = world->rules;
    float widest_m = float_max(rules->tank.body.radius_m, rules->aircraft.body.radius_m);
    return grid_near(&world->hulls, unit->position,
                     rules_body(rules, unit->kind)->radius_m + widest_m);
}

static float overlap_m(const World *world, const Entity *unit, const GridEntry *hull)
{
    if (hull->slot == world_slot_of(world, unit))
        return 0.0f;
    float touching_m = rules_body(world->rules, unit->kind)->radius_m +
                       rules_body(world->rules, hull->kind)->radius_m;
    return touching_m - vec2_distance(hull->position, unit->position);
}

/* A person climbs slowly over a standing vehicle, and is swept aside by a moving one. */
static Vec2 person_velocity(const Navigator *nav, const Entity *person)
{
    const World *world = nav->world;
    Vec2 drive = person->drive;
    Vec2 push = navigator_is_impatient(nav, person) ? (Vec2){0} : crowd_push(world, person);
    GridQuery query = hulls_touching(world, person);
    for (const GridEntry *hull = grid_next(&query); hull; hull = grid_next(&query)) {
        if (overlap_m(world, person, hull) <= 0.0f)
            continue;
        drive = vec2_limit(drive, world->rules->soldier.climb_speed_mps);
        if (entity_is_moving(&world->entities[hull->slot]))
            push = vec2_mul_add(push, away_from(hull, person), MAX_PUSH_MPS);
        else if (vec2_is_zero(drive))
            push = vec2_mul_add(push, away_from(hull, person), STEP_OFF_MPS);
    }
    return vec2_add(drive, vec2_limit(push, MAX_PUSH_MPS));
}

/* A driven tank slows against another hull and gives way a little. An idle one is shoved along. */
static Vec2 tank_velocity(const World *world, const Entity *tank)
{
    float shove_mps = float_min(world->rules->tank.shove_speed_mps, MAX_PUSH_MPS);
    Vec2 drive = tank->drive;
    Vec2 push = {0};
    GridQuery query = hulls_touching(world, tank);
    for (const GridEntry *hull = grid_next(&query); hull; hull = grid_next(&query)) {
        float depth_m = overlap_m(world, tank, hull);
        if (depth_m <= 0.0f)
            continue;
        Vec2 away = away_from(hull, tank);
        push = vec2_mul_add(push, away, depth_m * 0.25f * TICKS_PER_SECOND);
        if (vec2_dot(tank->drive, away) < 0.0f)
            drive = vec2_limit(drive, shove_mps);
    }
    float give_mps =
        vec2_is_zero(drive) ? shove_mps : 0.5f * float_min(shove_mps, vec2_length(drive));
    return vec2_add(drive, vec2_limit(push, give_mps));
}

static inline void slide(const Navigator *nav, Entity *unit, Vec2 velocity)
{
    if (!vec2_is_zero(velocity))
        unit->position = clearance_slide(navigator_clearance(nav, unit->kind), unit->position,
                                         vec2_scale(velocity, TICK_S));
}

/* One that turns slowly would circle its goal for ever, so there it stops to turn. */
static bool must_turn_first(const World *world, const Entity *person, Vec2 wanted)
{
    float most_deg = LONGEST_TURN_AT_GOAL_S * world->rules->soldier.body.turn_dps;
    return most_deg < 90.0f && !vec2_is_zero(wanted) &&
           vec2_within(person->position, world->goals[entity_slot(person->id)].position,
                       AT_GOAL_M) &&
           fabsf(angle_wrap(vec2_angle(wanted) - person->heading)) > radians_from_degrees(most_deg);
}

static void move_person(const Navigator *nav, Entity *person, const Intent *intent,
                        float top_speed_mps, float ease)
{
    const Rules *rules = nav->world->rules;
    Vec2 wanted = vec2_limit(intent->move, top_speed_mps);
    if (intent->face_aim)
        locomotion_strafe(person, wanted, intent->aim, rules->soldier.body.turn_dps, ease);
    else if (must_turn_first(nav->world, person, wanted))
        locomotion_strafe(person, (Vec2){0}, vec2_angle(wanted), rules->soldier.body.turn_dps,
                          ease);
    else
        locomotion_march(person, wanted, rules->soldier.body.turn_dps, ease);
    bool untouched = nav->world->untouched[entity_slot(person->id)];
    slide(nav, person, untouched ? person->drive : person_velocity(nav, person));
}

static void move_tank(const Navigator *nav, Entity *tank, const Intent *intent, float ease)
{
    const TankDef *def = &nav->world->rules->tank;
    locomotion_march(tank, vec2_limit(intent->move, def->body.speed_mps), def->body.turn_dps, ease);
    if (entity_is_active(tank))
        tank->turret = angle_approach(tank->turret, intent->aim,
                                      radians_from_degrees(def->turret_dps) * TICK_S);
    slide(nav, tank, tank_velocity(nav->world, tank));
}

static void move_drone(const World *world, Entity *drone, const Intent *intent, float ease)
{
    const BodyDef *body = &world->rules->drone.body;
    float facing = vec2_is_zero(intent->move) ? drone->heading : vec2_angle(intent->move);
    locomotion_strafe(drone, vec2_limit(intent->move, body->speed_mps), facing, body->turn_dps,
                      ease);
    Rect over_map = rect_inset(terrain_bounds(&world->terrain), 0.01f);
    drone->position = rect_clamp(over_map, vec2_mul_add(drone->position, drone->drive, TICK_S));
}

/* What is the same for everyone in a tick. */
typedef struct Pace {
    float ease;
    float person_mps[KIND_GUARD + 1];
} Pace;

static void move_unit(const Navigator *nav, Entity *unit, const Intent *intent, const Pace *pace)
{
    float ease = pace->ease;
    if (unit->kind == KIND_TANK)
        move_tank(nav, unit, intent, ease);
    else if (!entity_is_alive(unit) || unit->state == STATE_RIDE)
        return;
    else if (kind_is_person(unit->kind))
        move_person(nav, unit, intent, pace->person_mps[unit->kind], ease);
    else if (unit->kind == KIND_DRONE)
        move_drone(nav->world, unit, intent, ease);
    else
        flight_move(nav->world, unit, intent);
}

static void carry_driver(const World *world, const Entity *vehicle)
{
    Entity *driver = &world->entities[entity_slot(vehicle->seat)];
    driver->position = vehicle->position;
    driver->velocity = vehicle->velocity;
    driver->heading = vehicle->heading;
    driver->altitude = vehicle->altitude;
}

void movement_step(const Navigator *nav)
{
    World *world = nav->world;
    Pace pace = {locomotion_ease(world->rules->ease_s)};
    for (Kind kind = KIND_SOLDIER; kind <= KIND_GUARD; kind++)
        pace.person_mps[kind] = rules_top_speed_mps(world->rules, kind) - MAX_PUSH_MPS;
    for (int slot = 1; slot < world->unit_end; slot++) {
        Entity *unit = &world->entities[slot];
        if (unit->id == NO_ENTITY)
            continue;
        Vec2 before = unit->position;
        move_unit(nav, unit, &world->intents[slot], &pace);
        unit->velocity = vec2_scale(vec2_sub(unit->position, before), TICKS_PER_SECOND);
        if (kind_is_vehicle(unit->kind) && unit->seat != NO_ENTITY)
            carry_driver(world, unit);
    }
}
