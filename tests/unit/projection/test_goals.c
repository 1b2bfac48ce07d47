#include "field.h"

#include "projection/translate.h"

TestSuite(goals, .fini = field_end);

Test(goals, a_guard_that_goes_after_a_sound_does_not_give_its_unseen_maker_away)
{
    field_draw("..............\n"
               "......#.......\n"
               "......#.......\n"
               "......#.......\n"
               "..............\n");
    field_guard(CAMP_RED, &(Vec2){8.5f, 2.5f}, 1);
    field_soldiers(0, 1);
    field_start();
    const Entity *guard = post(TYPE_GUARD, 0);
    puppet(put(soldier(CAMP_BLUE, 0), 5.5f, 2.2f, 180));
    step();
    cr_assert_gt(goal_of(field.match, guard->id, SALIENT_RED).radius, 0);
    cr_assert_eq(goal_of(field.match, guard->id, SALIENT_BLUE).radius, 0);

    puppet_walk(soldier(CAMP_BLUE, 0), 0, 0.5f);
    RUN_UNTIL(guard->state == STATE_CHASE, 1);
    run_for(0.2f);
    ASSERT_NEAR(goal_of(field.match, guard->id, SALIENT_NO_CAMP).x, 5.5, 0.01);
    SalientGoal fogged = goal_of(field.match, guard->id, SALIENT_RED);
    cr_assert(fogged.x == 0 && fogged.radius == 0 && fogged.waypoint_count == 0);
}
