#include "field.h"

TestSuite(conquest, .fini = field_end);

Test(conquest, progress_moves_toward_the_camp_with_more_people_inside)
{
    field_open(60, 20);
    field_soldiers(2, 1);
    field_point(30, 10, 5, CAMP_BLUE);
    field_start();
    const Point *point = &field.world->points[0];
    puppet(put(soldier(CAMP_RED, 0), 28, 10, 180));
    puppet(put(soldier(CAMP_BLUE, 0), 32, 10, 0));
    Entity *second = puppet(put(soldier(CAMP_RED, 1), 24.9f, 10, 180));
    run_for(0.3f);
    HOLDS_FOR(point->progress == -1 && point->contested, 3);
    put(second, 26, 10, 180);
    HOLDS_FOR(point->owner == CAMP_BLUE, 29.5f);
    RUN_UNTIL(point->owner == CAMP_NONE, 1);
    HOLDS_FOR(point->owner == CAMP_NONE, 29);
    RUN_UNTIL(point->owner == CAMP_RED, 1.5f);
    cr_assert_eq(field.world->counts.captures, 1);
}

Test(conquest, the_camp_with_fewer_points_bleeds_and_loses_at_zero)
{
    field_open(60, 20);
    field_point(10, 10, 3, CAMP_BLUE);
    field_point(30, 10, 3, CAMP_BLUE);
    field_point(50, 10, 3, CAMP_RED);
    field.def.rules.match.bleed_per_min = 60;
    field.def.rules.camps[CAMP_RED].tickets = 10;
    field_start();
    HOLDS_FOR(field.world->outcome == OUTCOME_UNDECIDED, 9.9f);
    RUN_UNTIL(field.world->outcome == OUTCOME_BLUE, 0.2f);
    cr_assert_eq(field.world->tickets[CAMP_BLUE], 100000);
}

Test(conquest, a_death_costs_a_ticket_which_decides_at_the_time_limit)
{
    field_open(100, 20);
    field_soldiers(1, 1);
    field.def.rules.match.time_limit_s = 5;
    field_start();
    kill_now(soldier(CAMP_BLUE, 0));
    cr_assert_eq(field.world->tickets[CAMP_BLUE], 99999);
    HOLDS_FOR(field.world->outcome == OUTCOME_UNDECIDED, 4.9f);
    RUN_UNTIL(field.world->outcome == OUTCOME_RED, 0.1f);
}

Test(conquest, the_dead_return_together_with_new_ids_at_a_held_point_if_it_is_safe)
{
    field_open(200, 20);
    field_soldiers(2, 1);
    field_point(100, 10, 5, CAMP_RED);
    field_point(150, 10, 5, CAMP_NONE);
    field_start();
    Entity *enemy = puppet(soldier(CAMP_BLUE, 0));
    Entity *first = soldier(CAMP_RED, 0);
    EntityId old_id = first->id;
    order_point(CAMP_RED, 0, ORDER_ATTACK, 1);
    kill_now(first);
    run_for(1);
    kill_now(soldier(CAMP_RED, 1));
    RUN_UNTIL(entity_is_alive(first), 10);
    cr_assert(entity_is_alive(soldier(CAMP_RED, 1)) && first->id != old_id &&
              !world_living(field.world, old_id));
    cr_assert(vec2_within(first->position, (Vec2){100, 10}, 5));

    kill_now(first);
    kill_now(soldier(CAMP_RED, 1));
    put(enemy, 120, 10, 0);
    RUN_UNTIL(entity_is_alive(first), 20);
    cr_assert_lt(first->position.x, 10);
}

Test(conquest, day_and_night_alternate_and_the_day_lasts_longer)
{
    field_open(4, 4);
    field.def.rules.daylight = rules_defaults().daylight;
    field_start();
    int light_ticks = 0;
    int dusks = 0;
    for (bool was_light = true; now_s() < 720; was_light = field.world->daylight > 0.5f) {
        step();
        light_ticks += field.world->daylight > 0.5f;
        dusks += was_light && field.world->daylight <= 0.5f;
    }
    cr_assert_eq(dusks, 2);
    cr_assert_gt(light_ticks * TICK_S, 0.55f * 720);
}
