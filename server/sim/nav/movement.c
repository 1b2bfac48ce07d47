#include "movement.h"

#include "body.h"
#include "flight.h"
#include "hovering.h"
#include "locomotion.h"
#include "walking.h"

/* Of a ground vehicle's top speed. */
#define REVERSE_SHARE 0.7f

/* A driven vehicle slows against another hull and gives way a little. An idle one is shoved along.
 */
static Vec2 driving_velocity(const World *world, const Entity *vehicle)
{
    float shove_mps = float_min(world_type(world, vehicle)->shove_speed_mps, MAX_PUSH_MPS);
    Vec2 drive = vehicle->drive;
    Vec2 push = {0};
    GridQuery query = body_hulls_near(world, vehicle);
    for (const GridEntry *hull = grid_next(&query); hull; hull = grid_next(&query)) {
        float depth_m = body_overlap_m(world, vehicle, hull);
        if (depth_m <= 0.0f)
            continue;
        Vec2 away = body_away_from(hull, vehicle);
        push = vec2_mul_add(push, away, depth_m * 0.25f * TICKS_PER_SECOND);
        if (vec2_dot(vehicle->drive, away) < 0.0f)
            drive = vec2_limit(drive, shove_mps);
    }
    float give_mps =
        vec2_is_zero(drive) ? shove_mps : 0.5f * float_min(shove_mps, vec2_length(drive));
    return vec2_add(drive, vec2_limit(push, give_mps));
}

/* Backing is driving forward with the hull turned about, and slower. */
static void back_up(Entity *vehicle, const TypeDef *type, Vec2 wanted, float ease)
{
    vehicle->heading = angle_wrap(vehicle->heading + PI);
    locomotion_march(vehicle, vec2_limit(wanted, REVERSE_SHARE * type->speed_mps), type->turn_dps,
                     ease);
    vehicle->heading = angle_wrap(vehicle->heading + PI);
}

/* A wreck is still shoved about. */
static void drive(const Navigator *nav, Entity *vehicle, const Intent *intent)
{
    const TypeDef *type = world_type(nav->world, vehicle);
    float ease = locomotion_ease(nav->world->rules->ease_s);
    if (intent->reverse && !vec2_is_zero(intent->move))
        back_up(vehicle, type, intent->move, ease);
    else
        locomotion_march(vehicle, vec2_limit(intent->move, type->speed_mps), type->turn_dps, ease);
    if (entity_is_active(vehicle))
        vehicle->turret = angle_approach(vehicle->turret, intent->aim,
                                         radians_from_degrees(type->turret_dps) * TICK_S);
    body_slide(nav, vehicle, driving_velocity(nav->world, vehicle));
}

static void float_about(const Navigator *nav, Entity *drone, const Intent *intent)
{
    const World *world = nav->world;
    const TypeDef *type = world_type(world, drone);
    float facing = vec2_is_zero(intent->move) ? drone->heading : vec2_angle(intent->move);
    locomotion_strafe(drone, vec2_limit(intent->move, type->speed_mps), facing, type->turn_dps,
                      locomotion_ease(world->rules->ease_s));
    flight_drift(world, drone);
}

/* People have none, as they move in batches. */
static void (*const MOVE[LOCOMOTION_COUNT])(const Navigator *, Entity *, const Intent *) = {
    [LOCOMOTION_DRIVE] = drive,
    [LOCOMOTION_FLOAT] = float_about,
    [LOCOMOTION_FLY] = flight_move,
    [LOCOMOTION_HOVER] = hovering_move,
};

static void carry(const Entity *vehicle, Entity *rider)
{
    rider->position = vehicle->position;
    rider->velocity = vehicle->velocity;
    rider->heading = vehicle->heading;
    rider->altitude = vehicle->altitude;
}

static void move_machine(const Navigator *nav, int slot)
{
    World *world = nav->world;
    Entity *unit = &world->entities[slot];
    Locomotion locomotion = world_profile(world, unit)->locomotion;
    Vec2 before = unit->position;
    if (entity_is_alive(unit) || locomotion == LOCOMOTION_DRIVE)
        MOVE[locomotion](nav, unit, &world->intents[slot]);
    unit->velocity = vec2_scale(vec2_sub(unit->position, before), TICKS_PER_SECOND);
    if (unit->seat != NO_ENTITY)
        carry(unit, &world->entities[entity_slot(unit->seat)]);
    for (int i = 0; i < unit->passengers; i++) {
        slot = world->gear[slot].next_passenger;
        carry(unit, &world->entities[slot]);
    }
}

static void move_people(void *context, Part part)
{
    const Navigator *nav = context;
    walking_step(nav, part.first, part.end);
    part.end = int_clamp(nav->world->soldier_end, part.first, part.end);
    world_list_units(nav->world, part);
}

static void move_machines(void *context, Part part)
{
    const Navigator *nav = context;
    World *world = nav->world;
    part.first = int_clamp(world->soldier_end, part.first, part.end);
    for (const Entity *unit = world->entities + part.first; unit < world->entities + part.end;
         unit++)
        if (unit->id != NO_ENTITY && !entity_is_airborne(unit))
            clearance_prefetch(navigator_clearance(nav, unit), unit->position);
    for (int slot = part.first; slot < part.end; slot++)
        if (world->entities[slot].id != NO_ENTITY && !kind_is_person(world->entities[slot].kind))
            move_machine(nav, slot);
    if (part.first < part.end)
        world_list_units(world, part);
}

/* People go first, as they are swept aside by how a vehicle has been moving. */
void movement_step(Navigator *nav)
{
    parallel_for_parts(nav->world->threads, move_people, nav, nav->world->unit_end);
    parallel_for_parts(nav->world->threads, move_machines, nav, nav->world->unit_end);
}
