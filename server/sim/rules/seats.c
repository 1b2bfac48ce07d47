#include "seats.h"

/* The wait between changes of seat, so that one press of a key is one change. */
#define SETTLE_TICKS (TICKS_PER_SECOND / 2)

void seats_cancel_reservation(World *world, Entity *holder)
{
    if (holder->reservation == NO_ENTITY)
        return;
    world->entities[entity_slot(holder->reservation)].reservation = NO_ENTITY;
    holder->reservation = NO_ENTITY;
}

/* A player outranks bots, whether they have reserved the seat or sit in it. */
static bool is_available_to(const Entity *vehicle, const Entity *soldier)
{
    if (!entity_is_alive(vehicle) || vehicle->camp != soldier->camp)
        return false;
    if (soldier->player != NO_PLAYER)
        return vehicle->player == NO_PLAYER;
    return vehicle->seat == NO_ENTITY &&
           (vehicle->reservation == NO_ENTITY || vehicle->reservation == soldier->id);
}

static Entity *nearest_available(const World *world, const Entity *soldier, float radius_m)
{
    Entity *nearest = NULL;
    float nearest_m = INFINITY;
    GridQuery query = grid_near(&world->hulls, soldier->position, radius_m);
    for (const GridEntry *hull = grid_next(&query); hull; hull = grid_next(&query)) {
        float distance_m = vec2_distance(hull->position, soldier->position);
        if (distance_m < nearest_m && is_available_to(&world->entities[hull->slot], soldier)) {
            nearest = &world->entities[hull->slot];
            nearest_m = distance_m;
        }
    }
    return nearest;
}

Entity *seats_reserve_nearest(World *world, Entity *soldier, float radius_m)
{
    seats_cancel_reservation(world, soldier);
    Entity *vehicle = nearest_available(world, soldier, radius_m);
    if (vehicle) {
        vehicle->reservation = soldier->id;
        soldier->reservation = vehicle->id;
    }
    return vehicle;
}

static float reach_m(const Rules *rules, Kind vehicle_kind)
{
    return rules->soldier.board_reach_m + rules_body(rules, vehicle_kind)->radius_m;
}

bool seats_within_reach(const World *world, const Entity *soldier, const Entity *vehicle)
{
    return vec2_within(soldier->position, vehicle->position,
                       reach_m(world->rules, vehicle->kind)) &&
           world_line_of_sight(world, soldier->position, vehicle->position);
}

static void settle(World *world, const Entity *unit)
{
    int slot = world_slot_of(world, unit);
    world->intents[slot] = (Intent){.aim = unit->turret};
    world->goals[slot] = (Goal){0};
    world->gear[slot].seat_ready_tick = world->tick + SETTLE_TICKS;
}

/* The driver climbs out where it sat, so there is always room. */
static void get_out(World *world, Entity *vehicle)
{
    Entity *driver = &world->entities[entity_slot(vehicle->seat)];
    driver->seat = vehicle->seat = NO_ENTITY;
    driver->state = STATE_HOLD;
    vehicle->state = STATE_PARKED;
    vehicle->team = NO_TEAM;
    vehicle->player = NO_PLAYER;
    vehicle->enemy_in_sight = false;
    settle(world, driver);
    settle(world, vehicle);
}

static void board(World *world, Entity *soldier, Entity *vehicle)
{
    if (vehicle->seat != NO_ENTITY)
        get_out(world, vehicle);
    seats_cancel_reservation(world, soldier);
    seats_cancel_reservation(world, vehicle);
    soldier->seat = vehicle->id;
    soldier->state = STATE_RIDE;
    soldier->drive = (Vec2){0};
    soldier->turn_rate = 0.0f;
    soldier->enemy_in_sight = false;
    /* A rider who stayed exposed would show the enemy where the vehicle goes in the fog. */
    soldier->exposed_until_tick = 0;
    vehicle->seat = soldier->id;
    vehicle->state = STATE_HOLD;
    vehicle->team = soldier->team;
    vehicle->player = soldier->player;
    settle(world, soldier);
    settle(world, vehicle);
    world->counts.boardings++;
}

static void try_to_board(World *world, Entity *soldier)
{
    Entity *vehicle = world_living(world, soldier->reservation);
    if (!vehicle)
        vehicle = nearest_available(
            world, soldier,
            float_max(reach_m(world->rules, KIND_TANK), reach_m(world->rules, KIND_AIRCRAFT)));
    if (vehicle && !world_is_doomed(world, vehicle) && seats_within_reach(world, soldier, vehicle))
        board(world, soldier, vehicle);
}

void seats_use(World *world)
{
    for (int slot = 1; slot < world->unit_end; slot++) {
        Entity *unit = &world->entities[slot];
        if (!world->intents[slot].use || !entity_is_active(unit) || world_is_doomed(world, unit) ||
            world->tick < world->gear[slot].seat_ready_tick)
            continue;
        if (unit->kind == KIND_SOLDIER && unit->seat == NO_ENTITY)
            try_to_board(world, unit);
        else if (kind_is_vehicle(unit->kind) && world->gear[slot].flight_phase == FLIGHT_GROUNDED)
            get_out(world, unit);
    }
}
