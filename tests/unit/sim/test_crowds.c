/* Ways in which bots jam. */
#include "field.h"

TestSuite(crowds, .fini = field_end);

static int count_between(int first, int end, float min_x, float max_x)
{
    int count = 0;
    for (int i = first; i < end; i++)
        count +=
            soldier(CAMP_RED, i)->position.x > min_x && soldier(CAMP_RED, i)->position.x < max_x;
    return count;
}

Test(crowds, a_hundred_soldiers_pass_a_two_metre_door_within_90_seconds)
{
    field_open(70, 30);
    field_wall(30, 0, 31, 14);
    field_wall(30, 16, 31, 30);
    field_soldiers(100, 0);
    field_point(55, 15, 10, CAMP_NONE);
    field_start();
    order_point(CAMP_RED, 0, ORDER_DEFEND, 0);
    cr_assert_eq(count_between(0, 100, 30, 70), 0);
    RUN_UNTIL(count_between(0, 100, 31, 70) == 100, 90);
    cr_log_info("through after %.1f s", now_s());
}

Test(crowds, two_groups_of_ten_pass_each_other_in_a_one_metre_aisle_within_60_seconds)
{
    field_draw("..........##########..........\n"
               "..........##########..........\n"
               "..........##########..........\n"
               "..............................\n"
               "..........##########..........\n"
               "..........##########..........\n"
               "..........##########..........\n");
    field_soldiers(20, 0);
    field.def.rules.camps[CAMP_RED].teams = 2;
    field_point(26, 3.5f, 3, CAMP_NONE);
    field_point(4, 3.5f, 3, CAMP_NONE);
    field_start();
    for (int i = 0; i < 10; i++) {
        put(soldier(CAMP_RED, i), 8.5f - i % 5, i < 5 ? 3 : 4, 0);
        put(soldier(CAMP_RED, 10 + i), 21.5f + i % 5, i < 5 ? 3 : 4, 180);
    }
    order_point(CAMP_RED, 0, ORDER_DEFEND, 0);
    order_point(CAMP_RED, 1, ORDER_DEFEND, 1);
    RUN_UNTIL(count_between(0, 10, 20, 30) == 10 && count_between(10, 20, 0, 10) == 10, 60);
    cr_log_info("past after %.1f s", now_s());
}

Test(crowds, a_soldier_pressed_between_a_wall_and_idle_allies_gets_free)
{
    field_draw("####........\n"
               "............\n"
               "####........\n");
    field_soldiers(4, 0);
    field_point(10, 1.5f, 1.5f, CAMP_NONE);
    match_def_add_base(&field.def, (BaseDef){CAMP_RED, {8, 1}});
    field_start();
    const Entity *pressed = put(soldier(CAMP_RED, 0), 0.25f, 1.25f, 180);
    for (int i = 1; i < 4; i++)
        puppet(put(soldier(CAMP_RED, i), 0.25f + 0.2f * i, i % 2 ? 1.7f : 1.3f, 0));
    order_point(CAMP_RED, 0, ORDER_DEFEND, 0);
    RUN_UNTIL(pressed->position.x > 8, 15);
}

Test(crowds, a_soldier_beside_a_tank_that_becomes_a_wreck_gets_free)
{
    field_draw("####################\n"
               "....................\n"
               "....................\n"
               "....................\n"
               "####################\n");
    field_soldiers(2, 0);
    field_point(17, 2.5f, 2, CAMP_NONE);
    field_vehicle(TYPE_TANK, CAMP_RED, 1.9f, 2.5f, 0);
    field_start();
    Entity *tank = post(TYPE_TANK, 0);
    seat(soldier(CAMP_RED, 1), tank);
    const Entity *cornered = put(soldier(CAMP_RED, 0), 0.25f, 1.25f, 0);
    kill_now(tank);
    order_point(CAMP_RED, 0, ORDER_DEFEND, 0);
    RUN_UNTIL(cornered->position.x > 15, 15);
    cr_assert_eq(tank->state, STATE_DEAD);
}

/* Walks past an empty enemy tank in a street this wide. Gives the closest approach, and the time.
 */
static float walk_past_a_parked_tank(int width, float *closest_m)
{
    field_open(30, width);
    field_soldiers(1, 0);
    field_point(27, 0.5f * width, 2, CAMP_NONE);
    field_vehicle(TYPE_TANK, CAMP_BLUE, 14, 0.5f * width, 0);
    field_start();
    const Entity *walker = put(soldier(CAMP_RED, 0), 2, 0.5f * width, 0);
    order_route(CAMP_RED, &(Vec2){29, 0.5f * width}, 1, false, false);
    for (*closest_m = INFINITY; walker->position.x < 22 && now_s() < 20; step())
        *closest_m =
            float_min(*closest_m, vec2_distance(walker->position, post(TYPE_TANK, 0)->position));
    float time_s = now_s();
    field_end();
    return time_s;
}

Test(crowds, a_parked_vehicle_is_an_obstacle_to_steer_round_or_else_to_climb_over_slowly)
{
    float closest_m = 0;
    float round_s = walk_past_a_parked_tank(11, &closest_m);
    cr_assert_gt(closest_m, 1.55f);
    float over_s = walk_past_a_parked_tank(3, &closest_m);
    cr_assert_lt(closest_m, 1.4f);
    cr_assert(over_s > round_s + 1 && over_s < 12, "%g s round and %g s over", round_s, over_s);
}

Test(crowds, a_team_spreads_out_on_its_point)
{
    field_open(80, 40);
    field_soldiers(16, 0);
    field_point(60, 20, 10, CAMP_NONE);
    field_start();
    order_point(CAMP_RED, 0, ORDER_DEFEND, 0);
    run_for(30);
    float total_gap_m = 0;
    for (int i = 0; i < 16; i++) {
        const Entity *one = soldier(CAMP_RED, i);
        cr_assert(one->state == STATE_HOLD && vec2_within(one->position, (Vec2){60, 20}, 10));
        float gap_m = INFINITY;
        for (int j = 0; j < 16; j++)
            gap_m = j == i ? gap_m
                           : float_min(gap_m, vec2_distance(one->position,
                                                            soldier(CAMP_RED, j)->position));
        total_gap_m += gap_m;
    }
    cr_assert_gt(total_gap_m / 16, 1.5f);
}

Test(crowds, a_team_uses_side_streets_as_well_as_the_shortest)
{
    field_open(130, 70);
    field_wall(50, 8, 85, 32);
    field_wall(50, 38, 85, 62);
    field_soldiers(32, 0);
    field_point(120, 35, 8, CAMP_NONE);
    match_def_add_base(&field.def, (BaseDef){CAMP_RED, {10, 35}});
    field_start();
    order_point(CAMP_RED, 0, ORDER_DEFEND, 0);
    bool used[3] = {0};
    for (; now_s() < 50; step())
        for (int i = 0; i < 32; i++)
            if (fabsf(soldier(CAMP_RED, i)->position.x - 65) < 1)
                used[(soldier(CAMP_RED, i)->position.y > 20) +
                     (soldier(CAMP_RED, i)->position.y > 50)] = true;
    cr_assert(used[0] && used[1] && used[2]);
    cr_assert_eq(count_between(0, 32, 110, 130), 32);
}

Test(crowds, two_slow_guards_that_meet_along_one_wall_of_an_aisle_get_past)
{
    field_open(12, 1);
    field_guard(CAMP_RED, (Vec2[]){{2, 0.75f}, {10, 0.75f}}, 2);
    field_guard(CAMP_RED, (Vec2[]){{10, 0.75f}, {2, 0.75f}}, 2);
    field.def.rules.types[TYPE_SOLDIER].spacing_m = 0.5f;
    field_start();
    RUN_UNTIL(post(TYPE_GUARD, 0)->position.x > 9 && post(TYPE_GUARD, 1)->position.x < 3, 25);
}

Test(crowds, slow_guards_that_meet_at_a_corner_get_round_it_however_they_are_timed)
{
    for (int lag = 0; lag < 40; lag++) {
        field_draw(".....#...\n"
                   ".....#...\n"
                   ".....#...\n"
                   ".....#...\n"
                   ".........\n");
        field_guard(CAMP_RED, (Vec2[]){{4.5f, 0.5f + 0.08f * lag}, {6.5f, 0.5f}}, 2);
        field_guard(CAMP_RED, (Vec2[]){{6.5f, 2}, {4.5f, 0.5f}}, 2);
        field.def.rules.types[TYPE_GUARD].rest_s = 0;
        field_start();
        RUN_UNTIL(post(TYPE_GUARD, 0)->position.x > 6 && post(TYPE_GUARD, 1)->position.x < 5, 28);
        field_end();
    }
}
