#include "movement.h"

#include "body.h"
#include "flight.h"
#include "locomotion.h"
#include "walking.h"

/* A driven tank slows against another hull and gives way a little. An idle one is shoved along. */
static Vec2 tank_velocity(const World *world, const Entity *tank)
{
    float shove_mps = float_min(world->rules->tank.shove_speed_mps, MAX_PUSH_MPS);
    Vec2 drive = tank->drive;
    Vec2 push = {0};
    GridQuery query = body_hulls_near(world, tank);
    for (const GridEntry *hull = grid_next(&query); hull; hull = grid_next(&query)) {
        float depth_m = body_overlap_m(world, tank, hull);
        if (depth_m <= 0.0f)
            continue;
        Vec2 away = body_away_from(hull, tank);
        push = vec2_mul_add(push, away, depth_m * 0.25f * TICKS_PER_SECOND);
        if (vec2_dot(tank->drive, away) < 0.0f)
            drive = vec2_limit(drive, shove_mps);
    }
    float give_mps =
        vec2_is_zero(drive) ? shove_mps : 0.5f * float_min(shove_mps, vec2_length(drive));
    return vec2_add(drive, vec2_limit(push, give_mps));
}

static void move_tank(const Navigator *nav, Entity *tank, const Intent *intent, float ease)
{
    const TankDef *def = &nav->world->rules->tank;
    locomotion_march(tank, vec2_limit(intent->move, def->body.speed_mps), def->body.turn_dps, ease);
    if (entity_is_active(tank))
        tank->turret = angle_approach(tank->turret, intent->aim,
                                      radians_from_degrees(def->turret_dps) * TICK_S);
    body_slide(nav, tank, tank_velocity(nav->world, tank));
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

static void carry_driver(const World *world, const Entity *vehicle)
{
    Entity *driver = &world->entities[entity_slot(vehicle->seat)];
    driver->position = vehicle->position;
    driver->velocity = vehicle->velocity;
    driver->heading = vehicle->heading;
    driver->altitude = vehicle->altitude;
}

static void move_machine(const Navigator *nav, Entity *unit, const Intent *intent, float ease)
{
    Vec2 before = unit->position;
    if (unit->kind == KIND_TANK)
        move_tank(nav, unit, intent, ease);
    else if (unit->kind == KIND_DRONE && entity_is_alive(unit))
        move_drone(nav->world, unit, intent, ease);
    else if (entity_is_alive(unit))
        flight_move(nav->world, unit, intent);
    unit->velocity = vec2_scale(vec2_sub(unit->position, before), TICKS_PER_SECOND);
    if (unit->seat != NO_ENTITY)
        carry_driver(nav->world, unit);
}

void movement_step(const Navigator *nav)
{
    World *world = nav->world;
    float ease = locomotion_ease(world->rules->ease_s);
    walking_step(nav, ease);
    for (int slot = world->soldier_end; slot < world->unit_end; slot++) {
        Entity *unit = &world->entities[slot];
        if (unit->id != NO_ENTITY && !kind_is_person(unit->kind))
            move_machine(nav, unit, &world->intents[slot], ease);
    }
}
