#include "field.h"

TestSuite(tank, .fini = field_end);

static Entity *start_driven(float x, float y, float heading_deg)
{
    field_vehicle(TYPE_TANK, CAMP_RED, x, y, heading_deg);
    field_start();
    seat(soldier(CAMP_RED, 0), post(TYPE_TANK, 0));
    return post(TYPE_TANK, 0);
}

Test(tank, does_nothing_without_a_driver)
{
    field_open(60, 20);
    field_soldiers(0, 1);
    field_vehicle(TYPE_TANK, CAMP_RED, 10, 10, 0);
    field_start();
    puppet(put(soldier(CAMP_BLUE, 0), 20, 15, 0));
    const Entity *tank = post(TYPE_TANK, 0);
    HOLDS_FOR(tank->shots == 0 && tank->turret == 0 && speed_of(tank) == 0 && !tank->enemy_in_sight,
              5);
}

Test(tank, driving_east_it_fires_on_an_enemy_due_north_without_turning_its_hull)
{
    field_open(200, 60);
    field_soldiers(1, 1);
    field_point(190.5f, 50.5f, 6, CAMP_NONE);
    const Entity *tank = start_driven(10.5f, 50.5f, 0);
    const Entity *enemy = puppet(put(soldier(CAMP_BLUE, 0), 199, 1, 0));
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    run_for(2);
    put(soldier(CAMP_BLUE, 0), tank->position.x + 7, 20, 270);
    int before = enemy->hp;
    for (; tank->shots == 0 && now_s() < 6; step())
        cr_assert(degrees_off(tank->heading, 0) < 2 && speed_of(tank) > 5.9f);
    cr_assert_eq(tank->shots, 1);
    ASSERT_NEAR(degrees_off(tank->turret, 270), 0, 10);
    cr_assert_eq(enemy->hp, before, "a shell takes time to arrive");
    RUN_UNTIL(enemy->hp < before, 1);
}

Test(tank, scans_50_metres_all_round_but_not_through_walls)
{
    field_open(120, 20);
    field_wall(65, 0, 66, 20);
    field_soldiers(1, 1);
    const Entity *tank = start_driven(60, 10, 0);
    Entity *enemy = puppet(put(soldier(CAMP_BLUE, 0), 9, 10, 180));
    HOLDS_FOR(!tank->enemy_in_sight, 1);
    put(enemy, 70, 10, 0);
    HOLDS_FOR(!tank->enemy_in_sight, 1);
    put(enemy, 11, 10, 180);
    RUN_UNTIL(tank->shots == 1, 4);
}

Test(tank, ignores_scenery_and_friends)
{
    field_draw("...................\n"
               "...................\n"
               "..........x........\n"
               "...................\n");
    field_soldiers(2, 0);
    const Entity *tank = start_driven(2.5f, 2, 0);
    put(soldier(CAMP_RED, 1), 8, 0.5f, 0);
    HOLDS_FOR(tank->shots == 0 && !tank->enemy_in_sight && soldier(CAMP_RED, 1)->shots == 0, 5);
}

Test(tank, picks_the_most_dangerous_enemy)
{
    field_open(100, 100);
    field_soldiers(1, 2);
    field_vehicle(TYPE_TANK, CAMP_BLUE, 50, 90, 90);
    field_vehicle(TYPE_TANK, CAMP_RED, 50, 50, 0);
    field_start();
    const Entity *tank = post(TYPE_TANK, 1);
    puppet(put(soldier(CAMP_BLUE, 1), 60, 50, 0));
    seat(soldier(CAMP_BLUE, 0), post(TYPE_TANK, 0));
    puppet(post(TYPE_TANK, 0));
    seat(soldier(CAMP_RED, 0), post(TYPE_TANK, 1));
    RUN_UNTIL(tank->shots == 1, 3);
    ASSERT_NEAR(degrees_off(tank->turret, 90), 0, 5);
}

Test(tank, with_no_enemy_the_turret_faces_the_target_point_while_the_hull_goes_round_a_wall)
{
    field_open(60, 60);
    field_wall(12, 0, 13, 50);
    field_soldiers(1, 0);
    field_point(50, 5, 6, CAMP_NONE);
    const Entity *tank = start_driven(6, 5, 90);
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    run_for(2);
    HOLDS_FOR(degrees_off(tank->turret,
                          degrees_from_radians(vec2_bearing(tank->position, (Vec2){50, 5}))) < 1 &&
                  degrees_off(tank->heading, 90) < 30,
              4);
    RUN_UNTIL(tank->state == STATE_HOLD && vec2_within(tank->position, (Vec2){50, 5}, 6), 30);
}

Test(tank, turns_round_in_a_dead_end)
{
    field_draw("......#####################\n"
               "..........................#\n"
               "..........................#\n"
               "..........................#\n"
               "......#####################\n");
    field_soldiers(1, 0);
    field_point(2.5f, 2.5f, 2, CAMP_NONE);
    const Entity *tank = start_driven(24.5f, 2.5f, 0);
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    RUN_UNTIL(tank->position.x < 7, 10);
}

Test(tank, takes_no_alley_and_stops_as_close_as_it_can_get)
{
    field_open(60, 30);
    field_wall(30, 0, 40, 14);
    field_wall(30, 16, 40, 30);
    field_soldiers(1, 0);
    field_point(50, 15, 3, CAMP_NONE);
    const Entity *tank = start_driven(5, 5, 0);
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    run_for(12);
    HOLDS_FOR(tank->state == STATE_HOLD && vec2_within(tank->position, (Vec2){28.5f, 15}, 4.5f), 5);
}

Test(tank, shoves_a_wreck_that_seals_its_street)
{
    field_open(70, 3);
    field_soldiers(1, 0);
    field_point(60, 1.5f, 6, CAMP_NONE);
    field_vehicle(TYPE_TANK, CAMP_RED, 3, 1.5f, 0);
    field_vehicle(TYPE_TANK, CAMP_BLUE, 15, 1.5f, 0);
    field_start();
    seat(soldier(CAMP_RED, 0), post(TYPE_TANK, 0));
    kill_now(post(TYPE_TANK, 1));
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    RUN_UNTIL(post(TYPE_TANK, 0)->position.x > 30, 20);
    cr_assert_gt(post(TYPE_TANK, 1)->position.x, 30);
}

Test(tank, a_shell_splashes_those_near_where_it_lands)
{
    field_open(80, 40);
    field_soldiers(1, 3);
    field.def.rules.skills[SKILL_NORMAL].aim_error_deg = 0;
    const Entity *tank = start_driven(5, 20, 0);
    for (int i = 0; i < 3; i++)
        puppet(put(soldier(CAMP_BLUE, i), 35 + 0.5f * i, 20.0f + 2 * i * i, 0));
    int before = soldier(CAMP_BLUE, 0)->hp;
    RUN_UNTIL(tank->shots == 1, 2);
    run_for(1);
    cr_assert(soldier(CAMP_BLUE, 0)->hp < soldier(CAMP_BLUE, 1)->hp &&
              soldier(CAMP_BLUE, 1)->hp < before);
    cr_assert_eq(soldier(CAMP_BLUE, 2)->hp, before);
}

Test(tank, reverses_without_turning_and_more_slowly_than_it_drives)
{
    field_open(100, 20);
    field_soldiers(1, 0);
    const Entity *tank = start_driven(80, 10, 0);
    join_as(1, CAMP_RED);
    press(1, (Intent){.move = {-1, 0}, .reverse = true});
    run_for(1);
    HOLDS_FOR(degrees_off(tank->heading, 0) < 1 && tank->velocity.x < -4 && speed_of(tank) < 5, 3);
}

Test(tank, that_keeps_backing_away_drives_on_in_the_end_even_where_no_soldier_has_walked)
{
    field_open(200, 12);
    field_soldiers(1, 1);
    field.def.rules.weapons[WEAPON_CANNON].range_m = 1;
    match_def_add_base(&field.def, (BaseDef){CAMP_RED, {170, 6}});
    match_def_add_base(&field.def, (BaseDef){CAMP_BLUE, {175, 6}});
    field_point(190, 6, 6, CAMP_NONE);
    const Entity *tank = start_driven(20, 6, 0);
    puppet(put(soldier(CAMP_BLUE, 0), 50, 1, 0));
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    RUN_UNTIL(tank->state == STATE_EVADE, 10);
    RUN_UNTIL(tank->position.x > 70, 50);
}

/* An enemy tank that has been shelling stands 140 m east, behind a wall that ends at `wall_end`.
 * Our tank's point is to the west. */
static const Entity *hear_of_a_tank_behind_a_wall(int wall_end)
{
    field_open(250, 100);
    field_wall(150, 0, 152, wall_end);
    field_soldiers(1, 1);
    field_point(10.5f, 10.5f, 6, CAMP_NONE);
    field_vehicle(TYPE_TANK, CAMP_RED, 80, 10, 0);
    field_vehicle(TYPE_TANK, CAMP_BLUE, 220, 10, 0);
    field_start();
    seat(soldier(CAMP_RED, 0), post(TYPE_TANK, 0));
    seat(soldier(CAMP_BLUE, 0), post(TYPE_TANK, 1));
    const Entity *enemy = puppet(post(TYPE_TANK, 1));
    menaces_note(&field.match->minds.menaces, field.world, enemy, enemy->position, false);
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    return post(TYPE_TANK, 0);
}

Test(tank, hunts_armour_by_a_way_that_is_much_longer_than_the_straight_line)
{
    const Entity *tank = hear_of_a_tank_behind_a_wall(80);
    RUN_UNTIL(tank->position.y > 30, 10);
}

Test(tank, goes_on_with_its_order_when_there_is_no_way_to_the_armour)
{
    const Entity *tank = hear_of_a_tank_behind_a_wall(100);
    RUN_UNTIL(tank->position.x < 60, 10);
}
