/* Each test breaks a sound world on purpose. */
#include "field.h"

#include "soak/referee.h"

static Referee *referee;
static Findings findings;
static Frame frame;
static Entity *unit;

static void watch(float seconds)
{
    for (uint32_t ticks = ticks_from_seconds(seconds); ticks > 0; ticks--) {
        frame.tick++;
        referee_watch(referee, &frame, &findings);
    }
}

/* The match is never stepped: the tests move its entities by hand. */
static void set_up(void)
{
    field_open(100, 40);
    field_wall(50, 0, 51, 38);
    field_soldiers(2, 1);
    field_vehicle(TYPE_TANK, CAMP_RED, 20, 30, 0);
    field_start();
    unit = put(soldier(CAMP_RED, 0), 49, 5, 0);
    frame = *match_frame(field.match);
    referee = referee_create(&field.def, &frame);
    watch(TICK_S);
    unit->position.x += 0.1f;
    watch(TICK_S);
    cr_assert_eq(findings.failure_count, 0);
}

static void tear_down(void)
{
    referee_destroy(referee);
    field_end();
}

TestSuite(referee, .init = set_up, .fini = tear_down);

static void assert_caught(FailureKind kind, float within_s)
{
    watch(within_s);
    cr_assert_geq(findings.failure_count, 1);
    cr_assert_eq(findings.failures[0].kind, kind, "it was %s",
                 failure_name(findings.failures[0].kind));
}

static void walk(Vec2 to)
{
    while (!vec2_within(unit->position, to, 0.001f)) {
        unit->position = vec2_add(unit->position, vec2_limit(vec2_sub(to, unit->position), 0.1f));
        watch(TICK_S);
    }
}

static void set_goal(float x, float y)
{
    field.world->goals[entity_slot(unit->id)] = (Goal){{x, y}, 2};
    unit->state = STATE_ADVANCE;
}

Test(referee, catches_a_body_partly_in_a_wall)
{
    walk((Vec2){49.75f, 5});
    cr_assert_eq(findings.failure_count, 0);
    walk((Vec2){49.9f, 5});
    assert_caught(FAILURE_IN_WALL, 1);
    cr_assert(findings.violations == 1 && findings.failures[0].unit == unit->id);
}

Test(referee, catches_a_unit_off_the_map)
{
    unit->position.y = -0.1f;
    assert_caught(FAILURE_OFF_MAP, TICK_S);
}

Test(referee, catches_a_teleport)
{
    unit->position.x -= 0.5f;
    assert_caught(FAILURE_TOO_FAST, TICK_S);
}

Test(referee, catches_a_number_that_is_not_finite)
{
    unit->heading = NAN;
    assert_caught(FAILURE_NOT_FINITE, TICK_S);
}

Test(referee, catches_health_out_of_range)
{
    unit->hp = 101;
    assert_caught(FAILURE_OUT_OF_RANGE, TICK_S);
}

Test(referee, catches_tickets_that_grow)
{
    frame.tickets[CAMP_BLUE]++;
    assert_caught(FAILURE_OUT_OF_RANGE, TICK_S);
}

Test(referee, catches_two_drivers_in_one_vehicle)
{
    for (int i = 0; i < 2; i++) {
        soldier(CAMP_RED, i)->seat = post(TYPE_TANK, 0)->id;
        soldier(CAMP_RED, i)->state = STATE_RIDE;
    }
    post(TYPE_TANK, 0)->seat = unit->id;
    assert_caught(FAILURE_SEATS, TICK_S);
}

Test(referee, catches_a_passenger_whom_the_vehicle_has_no_seat_for)
{
    Entity *tank = post(TYPE_TANK, 0);
    *unit =
        (Entity){unit->id, .state = STATE_RIDE,     .position = tank->position, .seat = tank->id,
                 .hp = 1,  .ammo = {AMMO_UNLIMITED}};
    tank->passengers = 1;
    assert_caught(FAILURE_SEATS, TICK_S);
    cr_assert_eq(findings.failures[0].unit, tank->id);
}

Test(referee, catches_more_ammunition_than_a_full_load)
{
    *ammo(unit, ITEM_MEDKIT) = 3;
    assert_caught(FAILURE_OUT_OF_RANGE, TICK_S);
}

Test(referee, catches_a_reservation_of_an_enemys_vehicle)
{
    soldier(CAMP_BLUE, 0)->reservation = post(TYPE_TANK, 0)->id;
    post(TYPE_TANK, 0)->reservation = soldier(CAMP_BLUE, 0)->id;
    assert_caught(FAILURE_SEATS, TICK_S);
}

Test(referee, catches_an_exhausted_pool)
{
    frame.counts.pool_overflows = 1;
    assert_caught(FAILURE_POOL, TICK_S);
}

Test(referee, catches_three_minutes_without_damage_or_capture)
{
    watch(100);
    unit->hp--;
    watch(179);
    cr_assert_eq(findings.failure_count, 0);
    assert_caught(FAILURE_STALEMATE, 2);
}

Test(referee,
     a_unit_that_stays_within_a_metre_for_20_seconds_is_stuck_unless_it_fights_or_has_arrived)
{
    set_goal(48, 5);
    watch(30);
    set_goal(90, 5);
    unit->state = STATE_ATTACK;
    watch(30);
    unit->state = STATE_HOLD;
    watch(19.5f);
    cr_assert_eq(findings.failure_count, 0);
    assert_caught(FAILURE_STUCK, 1);
    cr_assert(findings.stuck == 1 && findings.violations == 0);
}

Test(referee, a_unit_that_paces_for_a_minute_is_stuck_even_if_it_keeps_swapping_goals)
{
    for (int lap = 0; lap < 22; lap++) {
        set_goal(lap % 4 < 2 ? 90 : 10, 5);
        walk((Vec2){49, lap % 2 ? 5 : 17});
        cr_assert(findings.stuck == 0 || frame.tick >= 60 * TICKS_PER_SECOND);
    }
    assert_caught(FAILURE_STUCK, 12);
}

Test(referee, a_long_detour_away_from_the_goal_is_progress_when_it_is_the_way_there)
{
    set_goal(53, 5);
    for (int leg = 1; leg <= 30; leg++) {
        walk((Vec2){49, 5 + 1.1f * leg});
        watch(3);
    }
    cr_assert_eq(findings.failure_count, 0);
}
