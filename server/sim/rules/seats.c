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

/* A slot, or 0 when only players ride. */
static int find_bot_passenger(const World *world, const Entity *vehicle)
{
    int slot = world->gear[world_slot_of(world, vehicle)].next_passenger;
    while (slot != 0 && world->entities[slot].player != NO_PLAYER)
        slot = world->gear[slot].next_passenger;
    return slot;
}

/* A player outranks bots, whether they have reserved the seat or sit in it. */
static bool may_drive(const Entity *vehicle, const Entity *soldier)
{
    if (soldier->player != NO_PLAYER)
        return vehicle->player == NO_PLAYER;
    return vehicle->seat == NO_ENTITY &&
           (vehicle->reservation == NO_ENTITY || vehicle->reservation == soldier->id);
}

static bool may_ride(const World *world, const Entity *vehicle, const Entity *soldier)
{
    return seats_free_for_passengers(world, vehicle) > 0 ||
           (soldier->player != NO_PLAYER && find_bot_passenger(world, vehicle) != 0);
}

/* The seat that the soldier would get, or ANY_SEAT for none. A free seat comes before a bot's. */
static SeatChoice seat_for(const World *world, const Entity *vehicle, const Entity *soldier,
                           SeatChoice wanted)
{
    if (!entity_is_alive(vehicle) || vehicle->camp != soldier->camp)
        return ANY_SEAT;
    bool drives = wanted != PASSENGER_SEAT && may_drive(vehicle, soldier);
    bool rides = wanted != DRIVER_SEAT && may_ride(world, vehicle, soldier);
    if (drives &&
        !(rides && vehicle->seat != NO_ENTITY && seats_free_for_passengers(world, vehicle) > 0))
        return DRIVER_SEAT;
    return rides ? PASSENGER_SEAT : ANY_SEAT;
}

static Entity *nearest_available(const World *world, const Entity *soldier, SeatChoice wanted,
                                 float radius_m)
{
    Entity *nearest = NULL;
    float nearest_m = INFINITY;
    GridQuery query = grid_near(&world->hulls, soldier->position, radius_m);
    for (const GridEntry *hull = grid_next(&query); hull; hull = grid_next(&query)) {
        float distance_m = vec2_distance(hull->position, soldier->position);
        if (distance_m < nearest_m &&
            seat_for(world, &world->entities[hull->slot], soldier, wanted) != ANY_SEAT) {
            nearest = &world->entities[hull->slot];
            nearest_m = distance_m;
        }
    }
    return nearest;
}

const Entity *seats_find_unreserved(const World *world, const Entity *soldier)
{
    return nearest_available(world, soldier, DRIVER_SEAT,
                             world_type(world, soldier)->board_search_m);
}

void seats_reserve_nearest(World *world, Entity *soldier)
{
    seats_cancel_reservation(world, soldier);
    Entity *vehicle =
        nearest_available(world, soldier, DRIVER_SEAT, world_type(world, soldier)->board_search_m);
    if (vehicle) {
        vehicle->reservation = soldier->id;
        soldier->reservation = vehicle->id;
    }
}

bool seats_within_reach(const World *world, const Entity *soldier, const Entity *vehicle)
{
    return vec2_within(soldier->position, vehicle->position,
                       world_type(world, soldier)->board_reach_m +
                           world_type(world, vehicle)->radius_m) &&
           world_line_of_sight(world, soldier->position, vehicle->position);
}

static void settle(World *world, const Entity *unit)
{
    int slot = world_slot_of(world, unit);
    world->intents[slot] = (Intent){.aim = unit->turret};
    world->goals[slot] = (Goal){0};
    world->gear[slot].seat_ready_tick = world->tick + SETTLE_TICKS;
}

static void unlist_passenger(World *world, Entity *vehicle, int slot)
{
    int32_t *link = &world->gear[world_slot_of(world, vehicle)].next_passenger;
    while (*link != slot)
        link = &world->gear[*link].next_passenger;
    *link = world->gear[slot].next_passenger;
    world->gear[slot].next_passenger = 0;
    vehicle->passengers--;
}

/* A rider climbs out where it sat, so there is always room. */
static void get_out(World *world, Entity *rider, Entity *vehicle)
{
    if (vehicle->seat == rider->id) {
        vehicle->seat = NO_ENTITY;
        vehicle->state = STATE_PARKED;
        vehicle->team = NO_TEAM;
        vehicle->player = NO_PLAYER;
        vehicle->enemy_in_sight = false;
        settle(world, vehicle);
    } else {
        unlist_passenger(world, vehicle, world_slot_of(world, rider));
    }
    rider->seat = NO_ENTITY;
    rider->state = STATE_HOLD;
    settle(world, rider);
}

static void climb_in(World *world, Entity *soldier, const Entity *vehicle)
{
    seats_cancel_reservation(world, soldier);
    soldier->seat = vehicle->id;
    soldier->state = STATE_RIDE;
    soldier->drive = (Vec2){0};
    soldier->turn_rate = 0.0f;
    soldier->enemy_in_sight = false;
    /* A rider who stayed exposed would show the enemy where the vehicle goes in the fog. */
    soldier->exposed_until_tick = 0;
    settle(world, soldier);
}

static void take_passenger_seat(World *world, Entity *soldier, Entity *vehicle)
{
    if (seats_free_for_passengers(world, vehicle) == 0)
        get_out(world, &world->entities[find_bot_passenger(world, vehicle)], vehicle);
    climb_in(world, soldier, vehicle);
    int32_t *first = &world->gear[world_slot_of(world, vehicle)].next_passenger;
    world->gear[world_slot_of(world, soldier)].next_passenger = *first;
    *first = world_slot_of(world, soldier);
    vehicle->passengers++;
}

/* A bot who was driving rides on, if there is room. */
static void take_driver_seat(World *world, Entity *soldier, Entity *vehicle)
{
    Entity *relieved = world_living(world, vehicle->seat);
    if (relieved)
        get_out(world, relieved, vehicle);
    if (relieved && seats_free_for_passengers(world, vehicle) > 0)
        take_passenger_seat(world, relieved, vehicle);
    climb_in(world, soldier, vehicle);
    seats_cancel_reservation(world, vehicle);
    vehicle->seat = soldier->id;
    vehicle->state = STATE_HOLD;
    vehicle->team = soldier->team;
    vehicle->player = soldier->player;
    settle(world, vehicle);
}

static void try_to_board(World *world, Entity *soldier, SeatChoice wanted)
{
    Entity *vehicle = world_living(world, soldier->reservation);
    if (vehicle)
        wanted = DRIVER_SEAT;
    else
        vehicle = nearest_available(world, soldier, wanted,
                                    world_type(world, soldier)->board_reach_m +
                                        world->profiles.widest_hull_m);
    if (!vehicle || world_is_doomed(world, vehicle) || !seats_within_reach(world, soldier, vehicle))
        return;
    if (seat_for(world, vehicle, soldier, wanted) == PASSENGER_SEAT)
        take_passenger_seat(world, soldier, vehicle);
    else
        take_driver_seat(world, soldier, vehicle);
    world->counts.boardings++;
}

/* Asking for the other kind of seat changes to it if it can be had. Anything else gets out. */
static void change_seat(World *world, Entity *rider, Entity *vehicle, SeatChoice wanted)
{
    bool drives = vehicle->seat == rider->id;
    bool grounded = world->gear[world_slot_of(world, vehicle)].flight_phase == FLIGHT_GROUNDED;
    if (!drives && wanted == DRIVER_SEAT) {
        if (!may_drive(vehicle, rider))
            return;
        get_out(world, rider, vehicle);
        take_driver_seat(world, rider, vehicle);
    } else if (drives && wanted == PASSENGER_SEAT) {
        if (!grounded || !may_ride(world, vehicle, rider))
            return;
        get_out(world, rider, vehicle);
        take_passenger_seat(world, rider, vehicle);
    } else if (grounded) {
        get_out(world, rider, vehicle);
    }
}

void seats_use(World *world)
{
    for (int slot = 0; (slot = slot_set_next(&world->using_seats, slot)) != 0;) {
        Entity *unit = &world->entities[slot];
        if (!world->intents[slot].use || !entity_is_active(unit) || world_is_doomed(world, unit) ||
            world->tick < world->gear[slot].seat_ready_tick)
            continue;
        SeatChoice wanted = (SeatChoice)world->intents[slot].seat;
        Entity *other = world_living(world, unit->seat);
        if (kind_is_vehicle(unit->kind))
            change_seat(world, other, unit, wanted);
        else if (other && !world_is_doomed(world, other))
            change_seat(world, unit, other, wanted);
        else if (!other && unit->kind == KIND_SOLDIER)
            try_to_board(world, unit, wanted);
    }
}

bool seats_board_now(World *world, Entity *soldier, Entity *vehicle)
{
    bool drives = vehicle->seat == NO_ENTITY;
    if (soldier->kind != KIND_SOLDIER || soldier->seat != NO_ENTITY ||
        !kind_is_vehicle(vehicle->kind) || vehicle->camp != soldier->camp ||
        world_is_doomed(world, soldier) ||
        (!drives && seats_free_for_passengers(world, vehicle) == 0))
        return false;
    (drives ? take_driver_seat : take_passenger_seat)(world, soldier, vehicle);
    soldier->position = vehicle->position;
    world->index_is_stale = true;
    world->counts.boardings++;
    return true;
}

void seats_get_out_now(World *world, Entity *rider)
{
    get_out(world, rider, &world->entities[entity_slot(rider->seat)]);
}
