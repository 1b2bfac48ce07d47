/* Real matches, in which the referee must not take a driver's word for having arrived. */
#include "field.h"

#include "soak/referee.h"

TestSuite(stuck_drivers, .fini = field_end);

static int count_stuck(float x, float y)
{
    field_soldiers(1, 0);
    field_point(90.5f, 20.5f, 4, CAMP_NONE);
    field_vehicle(TYPE_TANK, CAMP_RED, x, y, 0);
    field_start();
    seat(soldier(CAMP_RED, 0), post(TYPE_TANK, 0));
    order_point(CAMP_RED, 0, ORDER_DEFEND, 0);
    Referee *referee = referee_create(&field.def, match_frame(field.match));
    Findings findings = {0};
    for (; now_s() < 60; step())
        referee_watch(referee, match_frame(field.match), &findings);
    referee_destroy(referee);
    return findings.stuck;
}

Test(stuck_drivers, a_tank_with_no_path_is_stuck)
{
    field_open(100, 40);
    field_wall(10, 19, 20, 20);
    field_wall(10, 21, 20, 22);
    cr_assert_eq(count_stuck(15.5f, 20.5f), 1);
}

Test(stuck_drivers, a_tank_that_is_as_close_as_it_can_get_is_not)
{
    field_open(100, 40);
    field_wall(60, 0, 61, 39);
    cr_assert_eq(count_stuck(15.5f, 20.5f), 0);
    cr_assert_gt(post(TYPE_TANK, 0)->position.x, 50);
}
