#include "field.h"

TestSuite(senses, .fini = field_end);

static const Senses *senses_of(const Entity *unit)
{
    return &field.match->minds.senses[entity_slot(unit->id)];
}

/* A red soldier that faces east, and a blue one at this bearing and distance. */
static bool is_seen_at(float bearing_deg, float distance_m, float daylight_s)
{
    field_open(120, 120);
    field_soldiers(1, 1);
    field.def.rules.daylight = (DaylightDef){.day_s = daylight_s, .night_s = 100 - daylight_s};
    field_start();
    Vec2 place = vec2_mul_add((Vec2){60, 60}, vec2_from_angle(radians_from_degrees(bearing_deg)),
                              distance_m);
    const Entity *watcher = puppet(put(soldier(CAMP_RED, 0), 60, 60, 0));
    const Entity *enemy = puppet(put(soldier(CAMP_BLUE, 0), place.x, place.y, 0));
    run_for(1);
    bool seen = entity_is_seen_by(enemy, CAMP_RED, field.world->tick);
    cr_assert_eq(watcher->enemy_in_sight, seen);
    field_end();
    return seen;
}

Test(senses, sees_at_54_degrees_off_the_nose_and_not_at_56)
{
    cr_assert(is_seen_at(54, 20, 100) && is_seen_at(-54, 20, 100));
    cr_assert(!is_seen_at(56, 20, 100) && !is_seen_at(-56, 20, 100) && !is_seen_at(180, 2, 100));
}

Test(senses, sees_within_range_and_less_far_at_night)
{
    cr_assert(is_seen_at(0, 44, 100) && !is_seen_at(0, 46, 100));
    cr_assert(is_seen_at(0, 21, 0) && !is_seen_at(0, 23, 0));
}

Test(senses, walls_and_crates_hide_but_water_does_not)
{
    field_draw("....#....\n"
               "#########\n"
               "....x....\n"
               "#########\n"
               "....~....\n");
    field_soldiers(3, 3);
    field_start();
    for (int lane = 0; lane < 3; lane++) {
        puppet(put(soldier(CAMP_RED, lane), 0.5f, 0.5f + 2 * lane, 0));
        puppet(put(soldier(CAMP_BLUE, lane), 8.5f, 0.5f + 2 * lane, 0));
    }
    run_for(1);
    for (int lane = 0; lane < 3; lane++)
        cr_assert_eq(soldier(CAMP_RED, lane)->enemy_in_sight, lane == 2);
}

Test(senses, walls_do_not_hide_what_is_airborne)
{
    field_draw("....#....\n");
    field_soldiers(1, 0);
    match_def_add_post(&field.def, (PostDef){TYPE_DRONE, CAMP_BLUE, {8.5f, 0.5f}});
    field_start();
    puppet(post(TYPE_DRONE, 0));
    const Entity *watcher = puppet(put(soldier(CAMP_RED, 0), 0.5f, 0.5f, 0));
    RUN_UNTIL(watcher->enemy_in_sight, 0.3f);
}

Test(senses, the_fog_closes_a_second_after_the_last_sighting)
{
    field_open(40, 10);
    field_soldiers(1, 1);
    field_start();
    Entity *watcher = puppet(put(soldier(CAMP_RED, 0), 5, 5, 0));
    const Entity *enemy = puppet(put(soldier(CAMP_BLUE, 0), 25, 5, 0));
    run_for(1);
    puppet(put(watcher, 5, 5, 180));
    HOLDS_FOR(entity_is_seen_by(enemy, CAMP_RED, field.world->tick), 0.8f);
    RUN_UNTIL(!entity_is_seen_by(enemy, CAMP_RED, field.world->tick), 0.3f);
}

Test(senses, a_lone_watcher_lifts_the_fog_on_a_whole_crowd)
{
    field_open(60, 60);
    field_soldiers(1, 16);
    field_start();
    puppet(put(soldier(CAMP_RED, 0), 5, 30, 0));
    for (int i = 0; i < 16; i++)
        puppet(put(soldier(CAMP_BLUE, i), 30, 14.0f + 2 * i, 0));
    run_for(2);
    for (int i = 0; i < 16; i++)
        HOLDS_FOR(entity_is_seen_by(soldier(CAMP_BLUE, i), CAMP_RED, field.world->tick), 0.5f);
}

/* The listener is at (3.5, 8.5) and faces away. The enemy paces or stands 3 m from it, at
 * (6.5, 8.5). */
static bool is_heard(int wall_top, int wall_bottom, float pace_mps)
{
    field_open(12, 18);
    field_wall(5, wall_top, 6, wall_bottom);
    field_soldiers(1, 1);
    field_start();
    const Entity *listener = puppet(put(soldier(CAMP_RED, 0), 3.5f, 8.5f, 180));
    Entity *enemy = puppet(put(soldier(CAMP_BLUE, 0), 6.5f, 8.5f, 0));
    for (int turn = 0; turn < 6; turn++) {
        puppet_walk(enemy, 0, turn % 2 ? pace_mps : -pace_mps);
        run_for(0.5f);
    }
    bool heard = senses_of(listener)->noise_tick != 0;
    field_end();
    return heard;
}

Test(senses, does_not_hear_through_a_long_wall)
{
    cr_assert(!is_heard(1, 17, 1));
}

Test(senses, hears_round_a_short_wall)
{
    cr_assert(is_heard(7, 10, 1));
}

Test(senses, a_still_enemy_is_silent)
{
    cr_assert(is_heard(0, 0, 1) && !is_heard(0, 0, 0));
}

Test(senses, gunfire_carries_further_than_footsteps)
{
    field_open(60, 10);
    field_soldiers(1, 1);
    field_start();
    const Entity *listener = puppet(put(soldier(CAMP_RED, 0), 5, 5, 180));
    Entity *enemy = puppet(put(soldier(CAMP_BLUE, 0), 25, 5, 0));
    puppet_walk(enemy, 0.5f, 0);
    HOLDS_FOR(senses_of(listener)->noise_tick == 0, 2);
    puppet_press(enemy, BUTTON_FIRE);
    RUN_UNTIL(senses_of(listener)->noise_tick != 0, 0.5f);
}

Test(senses, a_soldier_that_is_hit_from_behind_turns_on_the_shooter)
{
    field_open(60, 10);
    field_soldiers(1, 1);
    field.def.rules.senses.gunfire_m = 0;
    field.def.rules.types[TYPE_SOLDIER].hp = 1000;
    field_start();
    const Entity *victim = put(soldier(CAMP_RED, 0), 10, 5, 180);
    put(soldier(CAMP_BLUE, 0), 40, 5, 180);
    RUN_UNTIL(victim->hp < 1000, 10);
    RUN_UNTIL(victim->state == STATE_ATTACK, 1.5f);
}

Test(senses, many_watchers_share_out_a_crowd_that_is_too_large_for_one)
{
    enum { WATCHERS = 40, ENEMIES = 300 };
    Random random = random_from_seed(1);
    field_open(100, 100);
    field_soldiers(WATCHERS, ENEMIES);
    field_start();
    for (int i = 0; i < WATCHERS; i++)
        puppet(put(soldier(CAMP_RED, i), 10, 35 + 0.75f * i, 0));
    for (int i = 0; i < ENEMIES; i++) {
        Vec2 place = random_in_rect(&random, (Rect){{25, 35}, {48, 65}});
        puppet(put(soldier(CAMP_BLUE, i), place.x, place.y, 0));
    }
    run_for(3);
    int seen = 0;
    for (int i = 0; i < ENEMIES; i++)
        seen += entity_is_seen_by(soldier(CAMP_BLUE, i), CAMP_RED, field.world->tick);
    cr_assert_geq(seen, ENEMIES * 98 / 100);
}

/* Two lines fire on either side of a long wall, which is more than the searches have time for. */
static int count_hearers(int soldiers)
{
    field_open(soldiers + 20, 60);
    field_soldiers(soldiers, soldiers);
    field.def.rules.camps[CAMP_RED].teams = field.def.rules.camps[CAMP_BLUE].teams = 3;
    for (int x = 0; x < soldiers - 20; x += 40)
        field_wall(x, 30, x + 39, 31);
    field_start();
    for (int i = 0; i < soldiers; i++) {
        puppet(put(soldier(CAMP_RED, i), i + 0.5f, 28.5f, -90));
        puppet(put(soldier(CAMP_BLUE, i), i + 0.5f, 32.5f, 90));
    }
    for (int slot = 1; slot <= 2 * soldiers; slot++)
        field.world->gear[slot].loud_until_tick = NEVER;
    run_for(4);
    int hearers = 0;
    for (int slot = 1; slot <= 2 * soldiers; slot++)
        hearers += field.match->minds.senses[slot].noise_tick > 0;
    field_end();
    return hearers;
}

Test(senses, as_many_hear_in_a_battle_just_large_enough_to_sense_in_shifts)
{
    int without_shifts = count_hearers(760);
    cr_assert_gt(without_shifts, 100);
    cr_assert_geq(count_hearers(770), without_shifts * 9 / 10);
}

/* Red soldiers shoot at a far enemy, until another steps out close by. */
static void turn_on_a_newcomer(int soldiers, float first_s, float all_s)
{
    field_open(60, 40);
    field_soldiers(soldiers, 2);
    field_start();
    for (int i = 0; i < soldiers; i++)
        put(soldier(CAMP_RED, i), 5, 18 + 1.5f * (float)i, 0);
    const Entity *far = puppet(put(soldier(CAMP_BLUE, 0), 45, 20, 0));
    Entity *near = puppet(put(soldier(CAMP_BLUE, 1), 59, 39, 0));
    run_for(3);
    for (int i = 0; i < soldiers; i++) {
        cr_assert_eq(senses_of(soldier(CAMP_RED, i))->enemy, far->id);
        cr_assert_eq(plan_of(soldier(CAMP_RED, i)).member_count, soldiers);
    }
    put(near, 14, 20, 0);
    RUN_UNTIL(entity_is_seen_by(near, CAMP_RED, field.world->tick), first_s);
    run_for(all_s - first_s);
    for (int i = 0; i < soldiers; i++)
        cr_assert_eq(senses_of(soldier(CAMP_RED, i))->enemy, near->id);
    field_end();
}

Test(senses, a_squad_in_a_fight_scans_by_turns_and_misses_no_newcomer)
{
    turn_on_a_newcomer(1, 0.2f, 0.2f);
    turn_on_a_newcomer(2, 0.2f, 0.6f);
    turn_on_a_newcomer(4, 0.2f, 0.8f);
}

Test(senses, an_enemy_whom_one_member_sees_stays_out_of_the_quickest_fog)
{
    field_open(60, 40);
    field_soldiers(3, 2);
    field.def.rules.senses.fog_linger_s = 0.4f;
    field_start();
    puppet(put(soldier(CAMP_BLUE, 0), 25, 20, 0));
    const Entity *far = puppet(put(soldier(CAMP_BLUE, 1), 49, 21, 0));
    for (; now_s() < 6; step()) {
        for (int i = 0; i < 3; i++)
            put(soldier(CAMP_RED, i), i == 1 ? 5 : 2, 18 + 2 * (float)i, 0);
        cr_assert(now_s() < 3 || entity_is_seen_by(far, CAMP_RED, field.world->tick));
    }
    cr_assert_eq(plan_of(soldier(CAMP_RED, 0)).member_count, 3);
}
