#include "field.h"

#include "locomotion.h"
#include "path.h"
#include "steering.h"

TestSuite(steering, .fini = field_end);

static void march(Entity *unit, Vec2 wanted, float turn_dps)
{
    locomotion_march(unit, wanted, turn_dps, locomotion_ease(rules_defaults().ease_s));
    unit->position = vec2_mul_add(unit->position, unit->drive, TICK_S);
}

Test(steering, seek_goes_at_full_speed_and_arrive_slows_down)
{
    ASSERT_NEAR(steer_seek((Vec2){1, 1}, (Vec2){1, 1.5f}, 4).y, 4, 1e-5);
    ASSERT_NEAR(steer_arrive((Vec2){1, 1}, (Vec2){1, 30}, 4).y, 4, 1e-5);
    cr_assert_lt(steer_arrive((Vec2){1, 1}, (Vec2){1, 1.5f}, 4).y, 1);
    ASSERT_NEAR(steer_flee((Vec2){1, 1}, (Vec2){1, 2}, 4).y, -4, 1e-5);
    cr_assert_gt(steer_pursue((Vec2){0, 0}, &(Entity){.position = {4, 0}, .velocity = {0, 2}}, 4).y,
                 1);
}

Test(steering, turns_on_the_spot_when_the_way_is_more_than_90_degrees_off)
{
    Entity unit = {0};
    Vec2 wanted = vec2_scale(vec2_from_angle(radians_from_degrees(170)), 4);
    for (march(&unit, wanted, 60); degrees_off(unit.heading, 170) > 90; march(&unit, wanted, 60))
        cr_assert(vec2_is_zero(unit.position) && unit.turn_rate > 0);
    march(&unit, wanted, 60);
    cr_assert(!vec2_is_zero(unit.position));
}

Test(steering, its_speed_is_the_wanted_velocity_projected_on_its_heading)
{
    Entity unit = {0};
    for (int tick = 0; tick < 60; tick++)
        march(&unit, vec2_scale(vec2_from_angle(radians_from_degrees(60)), 4), 0);
    ASSERT_NEAR(unit.drive.x, 2, 0.001);
    ASSERT_NEAR(unit.drive.y, 0, 0.001);
}

Test(steering, speed_and_turn_rate_ease_over_three_tenths_of_a_second)
{
    Entity walker = {0};
    Entity turner = {0};
    for (int tick = 1; tick <= 9; tick++) {
        march(&walker, (Vec2){4, 0}, 60);
        march(&turner, (Vec2){-4, -0.1f}, 60);
        float speed_share = walker.drive.x / 4;
        ASSERT_NEAR(turner.turn_rate / radians_from_degrees(-60), speed_share, 0.001);
        cr_assert(tick > 3 || speed_share < 0.65f);
        cr_assert(tick < 9 || speed_share > 0.94f);
    }
}

Test(steering, a_follower_takes_the_next_waypoint_once_inside_the_threshold)
{
    Path path = {(Vec2[]){{10, 0}, {10, 10}}, 2, false, 1};
    int index = 0;
    ASSERT_NEAR(path_follow(path, &index, (Vec2){8.9f, 0}, 4).x, 4, 1e-5);
    cr_assert_gt(path_follow(path, &index, (Vec2){9.1f, 0}, 4).y, 3.9f);
    cr_assert_eq(index, 1);
}

Test(steering, an_empty_path_means_stay)
{
    int index = 0;
    cr_assert(vec2_is_zero(path_follow((Path){0}, &index, (Vec2){3, 3}, 4)));
}

Test(steering, even_a_slow_turner_neither_orbits_a_waypoint_nor_overshoots_the_end)
{
    Path path = {(Vec2[]){{6, 0}, {6, 1.5f}, {5, 0}, {20, 0}}, 4, false, 0.3f};
    Entity unit = {0};
    int index = 0;
    for (int tick = 0; tick < 30 * TICKS_PER_SECOND; tick++) {
        march(&unit, path_follow(path, &index, unit.position, 6), 80);
        cr_assert_leq(unit.position.x, 20.001f);
    }
    cr_assert(vec2_within(unit.position, (Vec2){20, 0}, 0.01f));
}

static const Vec2 TRIANGLE[] = {{30, 5}, {30, 30}, {5, 30}};

static const Entity *start_walker(void)
{
    field_open(40, 40);
    field_wall(15, 0, 16, 12);
    field_soldiers(1, 0);
    field_start();
    return put(soldier(CAMP_RED, 0), 5, 5, 0);
}

Test(steering, a_team_on_a_route_slows_to_a_stop_at_its_end_or_loops)
{
    const Entity *walker = start_walker();
    order_route(CAMP_RED, TRIANGLE, 3, false, false);
    for (int i = 0; i < 3; i++)
        RUN_UNTIL(vec2_within(walker->position, TRIANGLE[i], 4.5f), 12);
    run_for(3);
    HOLDS_FOR(walker->state == STATE_HOLD && speed_of(walker) == 0, 5);

    order_route(CAMP_RED, TRIANGLE, 3, true, false);
    for (int i = 0; i < 7; i++)
        RUN_UNTIL(vec2_within(walker->position, TRIANGLE[i % 3], 4.5f), 12);
}

Test(steering, waypoints_can_be_appended_while_it_moves)
{
    const Entity *walker = start_walker();
    order_route(CAMP_RED, TRIANGLE, 2, false, false);
    RUN_UNTIL(walker->position.y > 20, 15);
    order_route(CAMP_RED, TRIANGLE + 2, 1, false, true);
    RUN_UNTIL(vec2_within(walker->position, TRIANGLE[1], 4.5f), 2);
    RUN_UNTIL(vec2_within(walker->position, TRIANGLE[2], 4.5f), 7);
}

Test(steering, a_team_with_an_empty_route_stays_and_one_with_no_order_wanders_clear_of_walls)
{
    const Entity *walker = start_walker();
    HOLDS_FOR(speed_of(walker) == 0, 3);
    order_point(CAMP_RED, 0, ORDER_NONE, NO_POINT);
    run_for(0.2f);
    HOLDS_FOR(walker->state == STATE_WANDER, 60);
    cr_assert(!vec2_within(walker->position, (Vec2){5, 5}, 2));
}
