#include "field.h"

TestSuite(crates, .fini = field_end);

Test(crates, block_like_walls_until_shot_away_and_then_open_a_shorter_way)
{
    field_draw("......x......\n"
               "......#......\n"
               "......#......\n"
               "......#......\n"
               "......#......\n"
               "......#......\n"
               ".............\n");
    field_soldiers(2, 0);
    field_point(11.5f, 0.5f, 1, CAMP_NONE);
    field_start();
    const Entity *crate = post(TYPE_CRATE, 0);
    Entity *shooter = puppet(put(soldier(CAMP_RED, 0), 4, 0.5f, 0));
    puppet_walk(shooter, 4, 0);
    run_for(2);
    ASSERT_NEAR(shooter->position.x, 5.75, 0.01);
    cr_assert_gt(navigator_point_distance_m(&field.match->nav, 0, (Vec2){0.5f, 0.5f}), 17);

    puppet_press(shooter, BUTTON_FIRE);
    RUN_UNTIL(crate->state == STATE_DEAD, 3);
    RUN_UNTIL(shooter->position.x > 8 && crate->id == NO_ENTITY, 2);
    const Entity *walker = put(soldier(CAMP_RED, 1), 0.5f, 0.5f, 0);
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    HOLDS_FOR(walker->position.y < 2.5f, 3.5f);
    cr_assert_gt(walker->position.x, 9);
}

Test(crates, a_way_that_one_opens_is_known_wherever_the_field_had_come)
{
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 far = {60.5f + 55 * side, 10.5f};
        field_open(121, 100);
        field_wall(60, 0, 61, 10);
        field_wall(60, 11, 61, 95);
        match_def_add_post(&field.def, (PostDef){TYPE_CRATE, CAMP_NONE, {60.5f, 10.5f}});
        field_soldiers(1, 0);
        field_point(60.5f - 20 * side, 10.5f, 3, CAMP_NONE);
        match_def_add_base(&field.def, (BaseDef){CAMP_RED, far});
        field_start();
        Navigator *nav = &field.match->nav;
        cr_assert_gt(navigator_point_distance_m(nav, 0, far), 180);
        kill_now(post(TYPE_CRATE, 0));
        RUN_UNTIL(navigator_point_distance_m(nav, 0, far) < 80, 1);
        field_end();
    }
}

Test(crates, no_unit_picks_one_as_a_target)
{
    field_draw("..........\n"
               "......x...\n"
               "..........\n");
    field_soldiers(1, 0);
    field_guard(CAMP_RED, &(Vec2){1.5f, 1.5f}, 1);
    match_def_add_post(&field.def,
                       (PostDef){TYPE_DRONE, CAMP_RED, {5, 1.5f}, .area = {{4, 1}, {8, 2}}});
    field_start();
    put(soldier(CAMP_RED, 0), 3, 1.5f, 0);
    HOLDS_FOR(field.world->counts.shots == 0 && post(TYPE_DRONE, 0)->state == STATE_WANDER, 10);
}
