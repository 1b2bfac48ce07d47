#include "field.h"

#include "damage.h"
#include "seats.h"

TestSuite(passengers, .fini = field_end);

static TypeDef *carrier;

static void open_with(int parent, int seats, int soldiers)
{
    field_open(260, 60);
    field_soldiers(soldiers, 1);
    field_point(220.5f, 30.5f, 6, CAMP_NONE);
    carrier = field_type("carrier", parent);
    carrier->seats = seats;
    carrier->speed_mps = 10;
    carrier->min_speed_mps = 0;
    field_vehicle(type_id(carrier), CAMP_RED, 20.5f, 30.5f, 0);
}

/* The first soldier drives, and the others stand round the vehicle. */
static Entity *start(void)
{
    field_start();
    Entity *vehicle = post(type_id(carrier), 0);
    seat(soldier(CAMP_RED, 0), vehicle);
    for (int i = 1; i < field.def.rules.camps[CAMP_RED].soldiers; i++)
        put(soldier(CAMP_RED, i), 14, 25 + 2 * i, 0);
    return vehicle;
}

static void use(int player, SeatChoice choice)
{
    run_for(0.6f);
    press(player, (Intent){.seat = choice, .use = true});
    press(player, (Intent){0});
}

static Entity *join_beside(int player, const Entity *vehicle)
{
    return put(join_as(player, CAMP_RED), vehicle->position.x - 1.5f, vehicle->position.y, 0);
}

static void assert_carries_three_to_the_point(void)
{
    const Entity *vehicle = start();
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    RUN_UNTIL(vehicle->passengers == 3, 6);
    RUN_UNTIL(vehicle->position.x > 150, 25);
    int riding = 0;
    for (int i = 0; i < 6; i++)
        riding += vec2_within(soldier(CAMP_RED, i)->position, vehicle->position, 0);
    cr_assert(riding == 4 && vehicle->passengers == 3);
    RUN_UNTIL(vehicle->passengers == 0, 25);
    cr_assert(!entity_is_airborne(vehicle) && vehicle->position.x > 195 &&
              vehicle->position.x < 214);
    RUN_UNTIL(field.world->points[0].owner == CAMP_RED, 20);
}

Test(passengers, bots_ride_a_long_way_as_far_as_there_are_seats_and_get_out_short_of_the_point)
{
    open_with(TYPE_TANK, 4, 6);
    assert_carries_three_to_the_point();
}

Test(passengers, an_aircraft_that_hovers_lands_to_set_them_down_and_takes_off_again)
{
    open_with(TYPE_AIRCRAFT, 4, 6);
    assert_carries_three_to_the_point();
    cr_assert_eq(post(type_id(carrier), 0)->altitude, 1);
}

Test(passengers, bots_walk_a_short_way)
{
    open_with(TYPE_TANK, 4, 4);
    field.def.points[0].position.x = 60;
    const Entity *vehicle = start();
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    HOLDS_FOR(vehicle->passengers == 0 && vehicle->state != STATE_BOARD, 15);
}

Test(passengers, bots_do_not_board_a_vehicle_that_is_walled_in)
{
    open_with(TYPE_TANK, 4, 4);
    field_wall(40, 0, 41, 30);
    field_wall(40, 31, 41, 60);
    const Entity *vehicle = start();
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    HOLDS_FOR(vehicle->passengers == 0 && vehicle->state != STATE_BOARD, 15);
}

Test(passengers, bots_leave_a_vehicle_that_is_half_destroyed)
{
    open_with(TYPE_TANK, 4, 4);
    Entity *vehicle = start();
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    RUN_UNTIL(vehicle->passengers == 3, 6);
    damage_deal(field.world, vehicle, 500, (Party){0}, WEAPON_CANNON, (Vec2){0});
    RUN_UNTIL(vehicle->passengers == 0, 1);
}

Test(passengers, nor_do_they_board_one)
{
    open_with(TYPE_TANK, 4, 4);
    Entity *vehicle = start();
    vehicle->hp = 400;
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    HOLDS_FOR(vehicle->passengers == 0 && vehicle->state != STATE_BOARD, 10);
}

Test(passengers, are_hidden_and_die_with_the_vehicle)
{
    open_with(TYPE_TANK, 4, 4);
    carrier->weapons.count = 0;
    Entity *vehicle = start();
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    RUN_UNTIL(vehicle->passengers == 3, 6);
    puppet(put(soldier(CAMP_BLUE, 0), 50, 30, 180));
    RUN_UNTIL(entity_is_seen_by(vehicle, CAMP_BLUE, field.world->tick), 1);
    for (int i = 0; i < 4; i++)
        cr_assert(!entity_is_seen_by(soldier(CAMP_RED, i), CAMP_BLUE, field.world->tick));
    int tickets = field.world->tickets[CAMP_RED];
    kill_now(vehicle);
    for (int i = 0; i < 4; i++)
        cr_assert(soldier(CAMP_RED, i)->state == STATE_DEAD &&
                  soldier(CAMP_RED, i)->seat == NO_ENTITY);
    cr_assert(vehicle->passengers == 0 && field.world->tickets[CAMP_RED] == tickets - 4);
}

Test(passengers, a_player_takes_a_free_seat_and_steers_nothing_from_it)
{
    open_with(TYPE_TANK, 2, 2);
    const Entity *vehicle = start();
    const Entity *me = join_beside(1, vehicle);
    use(1, ANY_SEAT);
    cr_assert(entity_is_passenger(field.world->entities, me) && vehicle->player == NO_PLAYER);
    press(1, (Intent){.move = {1, 0}, .fire = true});
    HOLDS_FOR(me->state == STATE_RIDE && speed_of(vehicle) == 0 && me->shots + vehicle->shots == 0,
              2);
    use(1, ANY_SEAT);
    cr_assert(me->seat == NO_ENTITY && vehicle->passengers == 0);
}

Test(passengers, a_player_changes_seats_with_a_bot_but_not_with_a_player)
{
    open_with(TYPE_TANK, 2, 3);
    const Entity *vehicle = start();
    const Entity *bot = soldier(CAMP_RED, 0);
    const Entity *first = join_beside(1, vehicle);
    use(1, PASSENGER_SEAT);
    use(1, DRIVER_SEAT);
    cr_assert(vehicle->seat == first->id && vehicle->player == 1 && bot->seat == vehicle->id);

    const Entity *second = join_beside(2, vehicle);
    use(2, ANY_SEAT);
    cr_assert(second->seat == vehicle->id && bot->seat == NO_ENTITY && vehicle->passengers == 1);
    use(2, DRIVER_SEAT);
    use(1, PASSENGER_SEAT);
    cr_assert(vehicle->seat == first->id && second->seat == vehicle->id);
    command((Command){.kind = COMMAND_LEAVE, .player = 2});
    cr_assert_eq(vehicle->player, 1);
}

Test(passengers, a_player_hovers_and_lands_anywhere_but_is_rearmed_only_on_the_pad)
{
    open_with(TYPE_AIRCRAFT, 1, 1);
    field_wall(50, 25, 56, 36);
    carrier->rearm_s = 1;
    Entity *aircraft = start();
    const Entity *me = join_as(1, CAMP_RED);
    press(1, (Intent){.move = {0.3f, 0}, .aim = PI / 2});
    RUN_UNTIL(aircraft->position.x > 51, 20);
    press(1, (Intent){.aim = PI / 2});
    run_for(3);
    HOLDS_FOR(speed_of(aircraft) == 0 && aircraft->altitude == 1 &&
                  degrees_off(aircraft->heading, 90) < 1,
              3);
    cr_assert(!terrain_is_open(&field.world->terrain, aircraft->position));
    aircraft->hp = 1;
    use(1, ANY_SEAT);
    RUN_UNTIL(!entity_is_airborne(aircraft), 8);
    HOLDS_FOR(aircraft->hp == 1 && terrain_is_open(&field.world->terrain, aircraft->position), 3);
    use(1, ANY_SEAT);
    cr_assert_eq(me->seat, NO_ENTITY);
}

Test(passengers, one_whom_a_script_seats_while_it_stands_idle_gets_out_when_the_ride_goes_nowhere)
{
    open_with(TYPE_TANK, 4, 2);
    Entity *vehicle = start();
    Entity *idler = soldier(CAMP_RED, 1);
    run_for(2);
    cr_assert(seats_board_now(field.world, idler, vehicle));
    RUN_UNTIL(idler->seat == NO_ENTITY, 20);
}
