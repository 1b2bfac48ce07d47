#include "field.h"

#include "missions.h"
#include "patience.h"

#include <string.h>

TestSuite(squads, .fini = field_end);

#define PLAYER 1

static int count_near(int soldiers, Vec2 place, float radius_m)
{
    int count = 0;
    for (int i = 0; i < soldiers; i++)
        count += vec2_within(soldier(CAMP_RED, i)->position, place, radius_m);
    return count;
}

static int count_with_reason(int soldiers, const char *words)
{
    int count = 0;
    for (int i = 0; i < soldiers; i++) {
        const char *reason = plan_of(soldier(CAMP_RED, i)).reason;
        count += reason && strstr(reason, words);
    }
    return count;
}

static void start_red(int soldiers, int enemies)
{
    field_soldiers(soldiers, enemies);
    match_def_add_base(&field.def, (BaseDef){CAMP_RED, {8, 20}});
    match_def_add_base(&field.def, (BaseDef){CAMP_BLUE, {58, 38}});
    field_start();
}

Test(squads, soldiers_who_are_together_form_squads_of_about_four)
{
    field_open(60, 40);
    start_red(12, 0);
    for (int i = 0; i < 12; i++)
        put(soldier(CAMP_RED, i), 8 + i % 4, 18 + i % 3, 0);
    run_for(2);
    for (int i = 0; i < 12; i++)
        ASSERT_NEAR(plan_of(soldier(CAMP_RED, i)).member_count, 4, 2);
}

static int count_in_cover(bool tactics)
{
    field_open(100, 40);
    for (int y = 8; y < 32; y += 6)
        field_wall(30, y, 31, y + 2);
    field.def.rules.camps[CAMP_RED].tactics = tactics;
    field_point(90, 20, 5, CAMP_NONE);
    start_red(4, 4);
    for (int i = 0; i < 4; i++)
        puppet(put(soldier(CAMP_BLUE, i), 66, 17.0f + 2 * i, 180));
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    run_for(12);
    int count = 0;
    for (int i = 0; i < 4; i++) {
        UnitPlan plan = plan_of(soldier(CAMP_RED, i));
        count += plan.has_spot && vec2_within(soldier(CAMP_RED, i)->position, plan.spot, 1.5f);
        for (int j = 0; j < i && plan.has_spot; j++)
            cr_assert(!vec2_within(plan_of(soldier(CAMP_RED, j)).spot, plan.spot, 0.1f));
    }
    field_end();
    return count;
}

Test(squads, each_takes_a_spot_of_its_own_against_equal_odds_unless_tactics_are_off)
{
    cr_assert_eq(count_in_cover(true), 4);
    cr_assert_eq(count_in_cover(false), 0);
}

Test(squads, armour_that_it_cannot_hurt_holds_it_up_but_not_for_ever)
{
    field_open(120, 40);
    for (int x = 30; x < 100; x += 12)
        field_wall(x, 16, x + 1, 19);
    field_point(112, 20, 5, CAMP_NONE);
    field_vehicle(TYPE_TANK, CAMP_BLUE, 70, 5, 0);
    start_red(2, 1);
    seat(soldier(CAMP_BLUE, 0), post(TYPE_TANK, 0));
    puppet(post(TYPE_TANK, 0));
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    RUN_UNTIL(count_with_reason(2, "armour") > 0, 30);
    RUN_UNTIL(field.world->points[0].owner == CAMP_RED, 180);
}

static void call(Call kind, float x, float y)
{
    command((Command){.kind = COMMAND_CALL, .player = PLAYER, .call = kind, .place = {x, y}});
}

Test(squads, a_players_squad_obeys_each_call_until_it_is_told_to_carry_on)
{
    field_open(120, 80);
    field_point(110, 20, 5, CAMP_NONE);
    start_red(4, 0);
    Entity *player = join_as(PLAYER, CAMP_RED);
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    run_for(1);
    call(CALL_FOLLOW, 0, 0);
    press(PLAYER, (Intent){.move = {0, 1}});
    run_for(10);
    press(PLAYER, (Intent){0});
    RUN_UNTIL(count_near(4, player->position, 9) == 4, 8);

    Vec2 held = player->position;
    call(CALL_HOLD, 0, 0);
    press(PLAYER, (Intent){.move = {1, 0}});
    run_for(8);
    press(PLAYER, (Intent){0});
    cr_assert_eq(count_near(4, held, 10), 3);

    call(CALL_ATTACK, 70, 70);
    RUN_UNTIL(count_near(4, (Vec2){70, 70}, 9) == 3, 30);
    call(CALL_CARRY_ON, 0, 0);
    RUN_UNTIL(count_near(4, (Vec2){110, 20}, 6) == 3, 40);
}

Test(squads, a_player_can_point_out_only_an_enemy_that_it_can_see)
{
    field_open(100, 40);
    field_wall(20, 25, 21, 40);
    start_red(1, 2);
    put(join_as(PLAYER, CAMP_RED), 8, 20, 0);
    const Entity *seen = puppet(put(soldier(CAMP_BLUE, 0), 30, 20, 0));
    const Entity *hidden = puppet(put(soldier(CAMP_BLUE, 1), 24, 36, 0));
    run_for(0.5f);
    command((Command){.kind = COMMAND_POINT_OUT, .player = PLAYER, .target = hidden->id});
    cr_assert_eq(field.world->players[PLAYER].pointed_out, NO_ENTITY);
    command((Command){.kind = COMMAND_POINT_OUT, .player = PLAYER, .target = seen->id});
    cr_assert_eq(field.world->players[PLAYER].pointed_out, seen->id);
}

/* One team, so that only squads can see to a second point. */
static void start_with_two_points(CommanderKind commander)
{
    field_open(140, 100);
    field_soldiers(16, 1);
    field.def.rules.camps[CAMP_RED].commander = commander;
    field.def.rules.camps[CAMP_BLUE].commander = COMMANDER_NONE;
    match_def_add_base(&field.def, (BaseDef){CAMP_RED, {8, 50}});
    match_def_add_base(&field.def, (BaseDef){CAMP_BLUE, {135, 50}});
    field_point(65, 15, 6, CAMP_NONE);
    field_point(65, 85, 6, CAMP_NONE);
    field_start_with_commanders();
    puppet(soldier(CAMP_BLUE, 0));
}

Test(squads, the_tactician_sends_one_for_an_empty_point_and_leaves_a_lookout_there)
{
    start_with_two_points(COMMANDER_TACTICIAN);
    RUN_UNTIL(field.world->counts.captures == 2, 32);
    RUN_UNTIL(count_with_reason(16, "left to guard") > 0, 5);
    run_for(20);
    for (int point = 0; point < 2; point++)
        cr_assert_gt(count_near(16, field.world->points[point].position, 13), 0);
}

static int count_raiders_for(int point)
{
    int count = 0;
    for (int i = 0; i < 16; i++) {
        const Squad *squad = squad_of(&field.match->minds.squads, soldier(CAMP_RED, i));
        count += squad && squad->mission.task == TASK_RAID && squad->mission.point == point;
    }
    return count;
}

/* One review of each point, with so many defenders known at each. */
static void review_points(float first, float second)
{
    Minds *minds = &field.match->minds;
    for (int i = 0; i < 2 * TICKS_PER_SECOND; i++) {
        missions_give(&minds->squads, &minds->menaces, CAMP_RED, (float[]){first, second});
        step();
    }
}

Test(squads, raiders_turn_from_a_well_defended_point_to_a_weak_one)
{
    start_with_two_points(COMMANDER_NONE);
    run_for(2);
    review_points(20, 20);
    cr_assert_eq(count_raiders_for(0), 16);
    review_points(20, 19);
    cr_assert_eq(count_raiders_for(0), 16);
    review_points(20, 0);
    cr_assert_geq(count_raiders_for(1), 8);
}

Test(squads, a_plain_commander_keeps_its_team_whole)
{
    start_with_two_points(COMMANDER_NEAREST);
    HOLDS_FOR(field.world->counts.captures < 2, 32);
}

Test(squads, a_shuffle_does_not_restart_the_clock_of_an_idle_soldier)
{
    field_open(60, 40);
    start_red(1, 0);
    Entity *idler = puppet(soldier(CAMP_RED, 0));
    Idleness idleness = {0};
    step();
    while (!patience_must_move(&idleness, field.world, idler, false)) {
        put(idler, now_s() < 0.5f ? 10.0f : now_s() < 10 ? 12.4f : 12.8f, 20, 0);
        step();
    }
    ASSERT_NEAR(now_s(), 12, 0.5);
}

Test(squads, one_who_is_sent_to_and_fro_and_gets_nowhere_still_loses_patience)
{
    field_open(120, 40);
    field_point(110, 5, 4, CAMP_NONE);
    field_point(110, 35, 4, CAMP_NONE);
    start_red(1, 0);
    Entity *walker = soldier(CAMP_RED, 0);
    const Headway *headway = &field.match->minds.squads.patience[entity_slot(walker->id)].headway;
    for (int order = 0; order < 6; order++) {
        order_point(CAMP_RED, 0, ORDER_ATTACK, order % 2);
        for (int tick = 0; tick < 5 * TICKS_PER_SECOND; tick++, step())
            put(walker, 40, 20, 0);
        cr_assert(now_s() > 25 || headway->push_until_tick == 0);
    }
    cr_assert_gt(headway->push_until_tick, field.world->tick);
}

Test(squads, winning_back_ground_after_being_sent_elsewhere_is_no_headway)
{
    field_open(160, 40);
    field_point(150, 20, 4, CAMP_NONE);
    field_point(10, 5, 4, CAMP_NONE);
    field_point(10, 35, 4, CAMP_NONE);
    start_red(1, 0);
    Entity *walker = soldier(CAMP_RED, 0);
    const Headway *headway = &field.match->minds.squads.patience[entity_slot(walker->id)].headway;
    for (int point = 0; point < 3; point++) {
        order_point(CAMP_RED, 0, ORDER_ATTACK, point);
        for (int tick = 0; tick < 5 * TICKS_PER_SECOND; tick++, step())
            put(walker, 120 - 30 * (float)point - 0.1f * (float)tick, 20, 0);
    }
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    cr_assert_eq(headway->push_until_tick, 0);
    for (float start_s = now_s(); now_s() < start_s + 27; step())
        put(walker, 45 + 2 * (now_s() - start_s), 20, 0);
    cr_assert_gt(headway->push_until_tick, field.world->tick);
}

Test(squads, winning_back_ground_that_was_given_up_after_a_fight_is_no_headway)
{
    field_open(120, 40);
    field_point(110, 20, 4, CAMP_NONE);
    start_red(1, 1);
    Entity *walker = put(soldier(CAMP_RED, 0), 40, 20, 0);
    Entity *enemy = puppet(put(soldier(CAMP_BLUE, 0), 48, 20, 180));
    const Headway *headway = &field.match->minds.squads.patience[entity_slot(walker->id)].headway;
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    run_for(2);
    cr_assert_eq(walker->state, STATE_ATTACK);
    put(enemy, 119, 39, 0);
    for (; walker->state == STATE_ATTACK; step())
        put(walker, 40, 20, 0);
    for (float start_s = now_s(); now_s() < start_s + 28; step())
        put(walker, now_s() < start_s + 1 ? 40 : 20 + 0.5f * (now_s() - start_s), 20, 0);
    cr_assert_gt(headway->push_until_tick, field.world->tick);
}
