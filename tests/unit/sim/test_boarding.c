#include "field.h"

TestSuite(boarding, .fini = field_end);

static Entity *start_with_a_tank_at(float x, float y, int soldiers)
{
    field_soldiers(soldiers, 0);
    field_vehicle(TYPE_TANK, CAMP_RED, x, y, 0);
    field_start();
    return post(TYPE_TANK, 0);
}

Test(boarding, looks_once_a_second_within_its_radius)
{
    field_open(80, 10);
    Entity *tank = start_with_a_tank_at(70, 5, 1);
    const Entity *looker = put(soldier(CAMP_RED, 0), 39, 5, 0);
    HOLDS_FOR(looker->reservation == NO_ENTITY, 3);
    put(tank, 68, 5, 0);
    RUN_UNTIL(looker->reservation == tank->id, 1.1f);

    /* It has just looked, so a second chance takes a second to notice. */
    float looked_s = now_s();
    tank->reservation = soldier(CAMP_RED, 0)->reservation = NO_ENTITY;
    RUN_UNTIL(looker->reservation == tank->id, 1.1f);
    ASSERT_NEAR(now_s() - looked_s, 1, 0.05);
}

Test(boarding, walks_straight_there_and_the_vehicle_is_then_in_use_for_its_team)
{
    field_open(40, 30);
    const Entity *tank = start_with_a_tank_at(25, 13, 1);
    const Entity *driver = put(soldier(CAMP_RED, 0), 5, 5, 21.8f);
    cr_assert(tank->state == STATE_PARKED && tank->team == NO_TEAM);
    RUN_UNTIL(driver->state == STATE_BOARD, 1.1f);
    for (Vec2 path[8]; driver->state == STATE_BOARD; step()) {
        cr_assert_eq(match_unit_path(field.match, driver->id, path, 8), 1);
        ASSERT_NEAR(
            vec2_cross(vec2_normalize((Vec2){20, 8}), vec2_sub(driver->position, (Vec2){5, 5})), 0,
            0.05);
        cr_assert_gt(vec2_distance(driver->position, tank->position), 1.8f);
    }
    cr_assert_gt(now_s(), 4.7f, "it boarded from too far away");
    cr_assert(driver->state == STATE_RIDE && driver->seat == tank->id && tank->seat == driver->id);
    cr_assert(tank->state != STATE_PARKED && tank->team == driver->team);
}

Test(boarding, takes_a_path_when_the_line_is_blocked)
{
    field_draw("...#......\n"
               "...#......\n"
               "...#......\n"
               "...#......\n"
               "...######.\n"
               "..........\n");
    const Entity *tank = start_with_a_tank_at(5.5f, 1.5f, 1);
    const Entity *driver = put(soldier(CAMP_RED, 0), 2.7f, 1.5f, 0);
    HOLDS_FOR(tank->seat == NO_ENTITY, 2);
    RUN_UNTIL(tank->seat == driver->id, 8);
}

Test(boarding, one_soldier_goes_and_no_vehicle_has_two_drivers)
{
    field_open(40, 30);
    const Entity *tank = start_with_a_tank_at(20, 15, 12);
    for (; now_s() < 15; step()) {
        int involved = 0;
        for (int i = 0; i < 12; i++)
            involved += soldier(CAMP_RED, i)->state == STATE_BOARD ||
                        soldier(CAMP_RED, i)->seat != NO_ENTITY;
        cr_assert_leq(involved, 1);
    }
    cr_assert(tank->seat != NO_ENTITY && field.world->counts.boardings == 1);
}

Test(boarding, nobody_boards_an_enemys_vehicle)
{
    field_open(20, 20);
    field_soldiers(2, 0);
    field_vehicle(TYPE_TANK, CAMP_BLUE, 10, 10, 0);
    field_start();
    const Entity *bot = put(soldier(CAMP_RED, 0), 8, 10, 0);
    const Entity *player = puppet(put(soldier(CAMP_RED, 1), 12, 10, 0));
    puppet_press(player, BUTTON_USE);
    HOLDS_FOR(post(TYPE_TANK, 0)->seat == NO_ENTITY && bot->reservation == NO_ENTITY, 5);
}

static Entity *start_walking_to_a_tank(void)
{
    field_open(60, 60);
    field_point(5, 55, 3, CAMP_NONE);
    Entity *tank = start_with_a_tank_at(30, 5, 2);
    puppet(put(soldier(CAMP_RED, 1), 55, 55, 0));
    put(soldier(CAMP_RED, 0), 5, 5, 0);
    order_point(CAMP_RED, 0, ORDER_DEFEND, 0);
    RUN_UNTIL(soldier(CAMP_RED, 0)->state == STATE_BOARD, 1.2f);
    return tank;
}

static void assert_it_goes_back_to_its_team(void)
{
    const Entity *walker = soldier(CAMP_RED, 0);
    cr_assert_eq(walker->reservation, NO_ENTITY);
    RUN_UNTIL(walker->state == STATE_ADVANCE, 0.2f);
    RUN_UNTIL(vec2_within(walker->position, (Vec2){5, 55}, 3), 20);
}

Test(boarding, a_soldier_whose_reserved_tank_is_destroyed_goes_back_to_its_team)
{
    kill_now(start_walking_to_a_tank());
    assert_it_goes_back_to_its_team();
}

Test(boarding, a_soldier_whose_reserved_tank_is_taken_goes_back_to_its_team)
{
    Entity *tank = start_walking_to_a_tank();
    seat(soldier(CAMP_RED, 1), tank);
    assert_it_goes_back_to_its_team();
}

Test(boarding, a_reservation_lapses_when_its_soldier_dies)
{
    const Entity *tank = start_walking_to_a_tank();
    kill_now(soldier(CAMP_RED, 0));
    cr_assert_eq(tank->reservation, NO_ENTITY);
}

Test(boarding, a_driver_dies_with_the_vehicle_whose_wreck_lasts_30_seconds_and_which_returns_later)
{
    field_open(60, 60);
    Entity *tank = start_with_a_tank_at(50, 50, 1);
    EntityId first_id = tank->id;
    seat(soldier(CAMP_RED, 0), tank);
    kill_now(tank);
    cr_assert_eq(soldier(CAMP_RED, 0)->state, STATE_DEAD);
    HOLDS_FOR(tank->id == first_id && tank->state == STATE_DEAD, 29.9f);
    RUN_UNTIL(tank->id == NO_ENTITY, 0.2f);
    RUN_UNTIL(tank->state == STATE_PARKED, 15.1f);
    cr_assert_neq(tank->id, first_id);
}

Test(boarding, the_slowest_soldier_does_not_turn_back_short_of_the_vehicle)
{
    field_open(60, 10);
    field.def.rules.types[TYPE_SOLDIER].speed_mps = 0.5f;
    const Entity *tank = start_with_a_tank_at(35, 5, 1);
    const Entity *driver = put(soldier(CAMP_RED, 0), 8, 5, 0);
    RUN_UNTIL(driver->seat == tank->id, 55);
}
