#include "field.h"

TestSuite(guard, .fini = field_end);

static bool is_within(const Entity *unit, Vec2 place, float distance_m)
{
    return vec2_within(unit->position, place, distance_m);
}

Test(guard, patrols_a_loop_at_half_a_metre_a_second_and_rests_three_seconds_at_each_waypoint)
{
    const Vec2 route[] = {{2, 2}, {6, 2}, {8, 5}, {5, 8}, {2, 6}};
    field_open(12, 12);
    field_guard(CAMP_RED, route, 5);
    field_start();
    const Entity *guard = post(TYPE_GUARD, 0);
    for (int leg = 1; leg <= 6; leg++) {
        Vec2 waypoint = route[leg % 5];
        RUN_UNTIL(is_within(guard, waypoint, 1.5f), 12);
        ASSERT_NEAR(speed_of(guard), 0.5, 0.01);
        cr_assert_eq(guard->state, STATE_PATROL);
        RUN_UNTIL(is_within(guard, waypoint, 0.5f), 3);
        float arrived_s = now_s();
        RUN_UNTIL(speed_of(guard) == 0, 0.5f);
        cr_assert(!is_within(guard, waypoint, 0.4f));
        RUN_UNTIL(guard->turn_rate != 0 || speed_of(guard) > 0, 4);
        ASSERT_NEAR(now_s() - arrived_s, 3, 0.1);
    }
}

Test(guard, a_sentry_walks_back_and_forth_and_turns_about_within_a_tenth_of_a_metre)
{
    const Vec2 route[] = {{2, 2}, {6, 2}};
    field_open(10, 4);
    field_guard(CAMP_RED, route, 2);
    field_start();
    const Entity *sentry = post(TYPE_GUARD, 0);
    for (int leg = 1; leg <= 4; leg++) {
        RUN_UNTIL(is_within(sentry, route[leg % 2], 0.1f), 14);
        ASSERT_NEAR(degrees_off(sentry->heading, leg % 2 ? 0 : 180), 0, 5);
        HOLDS_FOR(is_within(sentry, route[leg % 2], 0.1f), 3);
    }
}

Test(guard, follows_its_route_round_walls)
{
    field_draw("...#...\n"
               "...#...\n"
               ".......\n");
    const Vec2 route[] = {{0.5f, 0.5f}, {6.5f, 0.5f}};
    field_guard(CAMP_RED, route, 2);
    field_start();
    RUN_UNTIL(is_within(post(TYPE_GUARD, 0), route[1], 0.1f), 25);
}

/* The first guard sees the intruder at (30, 5). The second is in reach behind a wall, the third far
 * off. */
static Entity *raise_alarm(void)
{
    field_open(100, 30);
    field_wall(0, 10, 40, 11);
    field_guard(CAMP_RED, &(Vec2){10, 5}, 1);
    field_guard(CAMP_RED, &(Vec2){30, 20}, 1);
    field_guard(CAMP_RED, &(Vec2){70, 28}, 1);
    field_guard(CAMP_BLUE, &(Vec2){1, 28}, 1);
    field_soldiers(0, 1);
    field.def.rules.weapons[WEAPON_GUARD_RIFLE].base_damage = 0;
    field.def.rules.weapons[WEAPON_GUARD_RIFLE].falloff_m = 0.1f;
    field.def.rules.senses.gunfire_m = 0;
    field_start();
    put(post(TYPE_GUARD, 3), 1, 28, 180);
    Entity *intruder = puppet(put(soldier(CAMP_BLUE, 0), 30, 5, 90));
    RUN_UNTIL(post(TYPE_GUARD, 0)->state == STATE_ATTACK, 0.3f);
    return intruder;
}

Test(guard, a_sighting_raises_an_alarm_that_allies_in_reach_share)
{
    raise_alarm();
    RUN_UNTIL(post(TYPE_GUARD, 1)->state == STATE_CHASE, 0.5f);
    HOLDS_FOR(post(TYPE_GUARD, 2)->state == STATE_PATROL &&
                  post(TYPE_GUARD, 3)->state == STATE_PATROL,
              3);
}

Test(guard, chases_to_the_last_known_position_and_after_three_seconds_clears_the_alarm_for_all)
{
    put(raise_alarm(), 1, 15, 180);
    const Entity *near = post(TYPE_GUARD, 0);
    Entity *far = post(TYPE_GUARD, 1);
    RUN_UNTIL(near->state == STATE_CHASE, 0.5f);
    run_for(2);
    ASSERT_NEAR(speed_of(near), 3, 0.01);
    RUN_UNTIL(is_within(near, (Vec2){30, 5}, 2), 6);
    put(far, 5, 20, 0);
    HOLDS_FOR(near->state == STATE_CHASE && far->state == STATE_CHASE, 2.9f);
    cr_assert(!is_within(near, (Vec2){30, 5}, 1.4f));
    RUN_UNTIL(near->state != STATE_CHASE && far->state != STATE_CHASE, 0.3f);
    RUN_UNTIL(is_within(near, (Vec2){10, 5}, 0.5f) && near->state == STATE_PATROL, 15);
}

Test(guard, does_not_chase_the_alarm_of_a_dead_enemy)
{
    Entity *intruder = raise_alarm();
    RUN_UNTIL(post(TYPE_GUARD, 1)->state == STATE_CHASE, 0.5f);
    kill_now(intruder);
    HOLDS_FOR(
        post(TYPE_GUARD, 0)->state == STATE_PATROL && post(TYPE_GUARD, 1)->state != STATE_CHASE, 2);
}

Test(guard, a_sound_sends_only_the_hearer_to_look)
{
    field_draw("..............................\n"
               "......#.......................\n"
               "......#.......................\n"
               "......#.......................\n"
               "..............................\n");
    field_guard(CAMP_RED, &(Vec2){8.5f, 2.5f}, 1);
    field_guard(CAMP_RED, &(Vec2){20.5f, 2.5f}, 1);
    field_soldiers(0, 1);
    field_start();
    Entity *intruder = puppet(put(soldier(CAMP_BLUE, 0), 5.5f, 2.2f, 180));
    puppet_walk(intruder, 0, 0.5f);
    RUN_UNTIL(post(TYPE_GUARD, 0)->state == STATE_CHASE, 1);
    kill_now(intruder);
    HOLDS_FOR(post(TYPE_GUARD, 1)->state == STATE_PATROL, 3);
    cr_assert(is_within(post(TYPE_GUARD, 0), (Vec2){5.5f, 2.4f}, 2.2f));
    cr_assert_eq(field.world->counts.alarms, 0);
}

Test(guard, stands_still_to_shoot_even_in_the_middle_of_a_chase)
{
    Entity *intruder = raise_alarm();
    const Entity *chaser = post(TYPE_GUARD, 1);
    RUN_UNTIL(speed_of(chaser) > 2.5f, 2);
    Vec2 ahead = vec2_mul_add(chaser->position, vec2_from_angle(chaser->heading), 6);
    put(intruder, ahead.x, ahead.y, 0);
    run_for(0.8f);
    HOLDS_FOR(chaser->state == STATE_ATTACK && speed_of(chaser) == 0, 3);
    cr_assert_gt(chaser->shots, 1);
}

static int damage_at(float distance_m)
{
    field_open(40, 4);
    field_guard(CAMP_RED, &(Vec2){2, 2}, 1);
    field_soldiers(0, 1);
    field.def.rules.skills[SKILL_NORMAL].aim_error_deg = 0;
    field_start();
    const Entity *target = puppet(put(soldier(CAMP_BLUE, 0), 2.001f + distance_m, 2, 0));
    int before = target->hp;
    /* Both are held in place, as two who overlap push each other apart. */
    for (; post(TYPE_GUARD, 0)->shots == 0 && now_s() < 2; step()) {
        put(post(TYPE_GUARD, 0), 2, 2, 0);
        put(soldier(CAMP_BLUE, 0), 2.001f + distance_m, 2, 0);
    }
    run_for(0.9f);
    cr_assert_eq(post(TYPE_GUARD, 0)->shots, 1);
    int damage = before - target->hp;
    field_end();
    return damage;
}

Test(guard, each_shot_counts_once_for_120_75_30_and_30_at_0_5_10_and_20_metres)
{
    cr_assert_eq(damage_at(0), 120);
    cr_assert_eq(damage_at(5), 75);
    cr_assert_eq(damage_at(10), 30);
    cr_assert_eq(damage_at(20), 30);
}

Test(guard, one_that_turns_slowly_does_not_circle_a_small_waypoint)
{
    const Vec2 route[] = {{2, 2}, {6, 2}, {8, 5}, {5, 8}, {2, 6}};
    field_open(12, 12);
    field.def.rules.ease_s = 1;
    field.def.rules.types[TYPE_SOLDIER].turn_dps = 20;
    field.def.rules.types[TYPE_GUARD].patrol_speed_mps = 3;
    field.def.rules.types[TYPE_GUARD].waypoint_m = 0.05f;
    field_guard(CAMP_RED, route, 5);
    field_start();
    for (int leg = 1; leg <= 15; leg++)
        RUN_UNTIL(is_within(post(TYPE_GUARD, 0), route[leg % 5], 0.05f), 30);
}
