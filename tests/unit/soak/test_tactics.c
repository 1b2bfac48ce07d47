/* Frames are made up here, so that each measure is known beforehand. */
#include "field.h"
#include "tactics.h"

static Tactics *tactics;
static Ratio ratios[MEASURE_COUNT];
static Frame frame;
static Entity *red, *blue;

static void begin(void)
{
    field_open(100, 40);
    field_wall(11, 10, 12, 11);
    field_soldiers(2, 1);
    field_point(80, 30, 3, CAMP_RED);
    field_vehicle(TYPE_TANK, CAMP_RED, 50, 30, 0);
    field_vehicle(TYPE_AIRCRAFT, CAMP_RED, 30, 30, 0);
    field_start();
    red = put(soldier(CAMP_RED, 0), 10.5f, 10.5f, 0);
    blue = put(soldier(CAMP_BLUE, 0), 30, 10.5f, 180);
    put(soldier(CAMP_RED, 1), 2, 2, 0);
    frame = *match_frame(field.match);
    frame.event_count = 0;
    tactics = tactics_create(&field.def, &frame, ratios);
}

static void end(void)
{
    tactics_destroy(tactics);
    field_end();
}

TestSuite(tactics, .init = begin, .fini = end);

static void watch(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        frame.tick++;
        tactics_watch(tactics, &frame);
        frame.event_count = 0;
    }
}

static void expect(Measure measure, uint64_t count, uint64_t out_of)
{
    cr_assert(ratios[measure].count == count && ratios[measure].out_of == out_of, "%s is %d of %d",
              MEASURE_NAMES[measure], (int)ratios[measure].count, (int)ratios[measure].out_of);
}

Test(tactics, a_wall_is_cover_only_in_a_fight_and_on_the_side_of_the_enemy)
{
    watch(30);
    red->state = STATE_ATTACK;
    watch(30);
    expect(MEASURE_FIGHTING_FROM_COVER, 2, 2);
    blue->position = (Vec2){1, 10.5f};
    watch(30);
    expect(MEASURE_FIGHTING_FROM_COVER, 2, 4);
}

static void shoot_red(float its_heading_deg)
{
    red->heading = radians_from_degrees(its_heading_deg);
    red->hp--;
    blue->shots++;
    blue->shot_range_m = vec2_distance(blue->position, red->position);
    watch(1);
}

Test(tactics, a_hit_from_behind_is_answered_by_turning_in_time)
{
    red->position.y = blue->position.y = 20;
    red->state = STATE_ATTACK;
    watch(1);
    shoot_red(50);
    watch(60);
    expect(MEASURE_HITS_ANSWERED, 0, 0);
    for (int waited = 44; waited <= 45; waited++) {
        shoot_red(180);
        watch(waited);
        red->heading = 0;
        watch(1);
    }
    expect(MEASURE_HITS_ANSWERED, 1, 2);
}

static void retreat(int hp, int ticks)
{
    red->hp = hp;
    red->state = STATE_EVADE;
    watch(ticks);
    red->state = STATE_HOLD;
    watch(1);
}

Test(tactics, a_retreat_counts_when_badly_hurt_and_is_fatal_within_3_s)
{
    watch(1);
    retreat(80, 100);
    retreat(30, 100);
    retreat(30, 60);
    red->state = STATE_DEAD;
    watch(1);
    expect(MEASURE_FATAL_RETREATS, 1, 2);
}

Test(tactics, a_change_of_state_is_undone_only_within_a_second)
{
    red->state = STATE_HOLD;
    watch(40);
    retreat(100, 30);
    watch(40);
    retreat(100, 31);
    expect(MEASURE_CHANGES_UNDONE, 1, 3 * frame.tick);
}

static void lose_point(void)
{
    static const Event LOSS = {.kind = EVENT_CAPTURE, .camp = CAMP_NONE};
    watch(30);
    frame.events = &LOSS;
    frame.event_count = 1;
    watch(1);
}

Test(tactics, a_point_is_opposed_if_an_owner_was_near_at_any_time_while_it_slipped)
{
    Vec2 near = {70, 30};
    red->position = near;
    watch(30);
    red->position.x = 10;
    watch(30);
    field.world->points[0].progress = 0.5f;
    lose_point();
    expect(MEASURE_POINTS_LOST_UNOPPOSED, 1, 1);
    red->position = near;
    watch(30);
    red->position.x = 10;
    lose_point();
    expect(MEASURE_POINTS_LOST_UNOPPOSED, 1, 2);
}

Test(tactics, tanks_and_aircraft_are_judged_while_they_fight)
{
    post(TYPE_TANK, 0)->state = STATE_ATTACK;
    watch(30);
    red->position = (Vec2){36, 30};
    blue->position = (Vec2){59, 30};
    post(TYPE_AIRCRAFT, 0)->state = STATE_ATTACK;
    watch(15);
    expect(MEASURE_TANKS_UNESCORTED, 2, 3);
    expect(MEASURE_TANKS_TOO_CLOSE, 1, 3);
    expect(MEASURE_AIRCRAFT_ATTACKING, 1, 3);
}
