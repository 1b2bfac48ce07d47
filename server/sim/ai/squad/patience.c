#include "patience.h"

#include <string.h>

#define STALLED_S 25.0f
#define GAIN_M 2.0f
#define PUSH_S 20.0f

/* A look at a flow field is slow, so one who has just made headway is not measured. */
#define MEASURE_AFTER_S 3.0f

#define IDLE_S 12.0f
#define IDLE_M 2.5f
#define MOVE_ON_S 3.0f

/* By now it has come to rest. The place is taken again, or it could lie so near the rim that a
 * shuffle would restart the clock. */
#define STOPPED_S 1.5f

/* A glimpse of an enemy that is shorter than this is no fight. */
#define FIGHT_S 1.5f

static bool is_busy(const Entity *soldier)
{
    return soldier->state == STATE_ATTACK || soldier->state == STATE_RIDE;
}

static bool is_travelling(const Squad *squad)
{
    return squad->objective.point != NO_POINT && !squad->objective.moves &&
           squad->player == NO_PLAYER;
}

bool patience_runs_out(Headway *headway, const World *world, float distance_m, bool is_fighting)
{
    bool has_gained = distance_m < headway->best_m - GAIN_M;
    if (headway->tick == 0 || headway->best_m < 0.0f || has_gained || is_fighting) {
        headway->best_m = distance_m;
        headway->tick = world->tick;
    } else if (!world_is_recent(world, headway->tick, STALLED_S)) {
        headway->push_until_tick = world_after(world, PUSH_S);
    }
    return world->tick < headway->push_until_tick;
}

static void start_afresh(Patience *patience, Headway headway)
{
    patience->headway = headway;
    memset(patience->attempts, 0, sizeof patience->attempts);
}

/* The clock runs on, and ground that is won back is no gain, or one who is sent to and fro would
 * never run out. */
static void turn_to(Patience *patience, int point, float distance_m, uint32_t tick)
{
    Attempt *attempts = patience->attempts;
    Attempt left = {patience->point, patience->headway.best_m};
    for (int i = 0; i < MAX_ATTEMPTS; i++)
        if (attempts[i].point == point && attempts[i].best_m > 0.0f)
            distance_m = float_min(distance_m, attempts[i].best_m);
    memmove(attempts + 1, attempts, (MAX_ATTEMPTS - 1) * sizeof *attempts);
    attempts[0] = left;
    patience->point = point;
    patience->headway.best_m = distance_m;
    if (patience->headway.tick == 0)
        patience->headway.tick = tick;
}

static bool has_stalled(Squads *squads, int slot, int point)
{
    const World *world = squads->world;
    const Entity *soldier = &world->entities[slot];
    Patience *patience = &squads->patience[slot];
    Headway *headway = &patience->headway;
    if (patience->owner != soldier->id)
        *patience = (Patience){soldier->id, point, .idleness = patience->idleness};
    if (patience->point != point)
        turn_to(patience, point, navigator_point_distance_m(squads->nav, point, soldier->position),
                world->tick);
    if (is_busy(soldier))
        start_afresh(patience, (Headway){-1.0f, world->tick, headway->push_until_tick});
    /* Ground given up after a fight is no gain when it is won back, so that is measured at once. */
    bool can_wait = is_busy(soldier) || (headway->best_m >= 0.0f &&
                                         world_is_recent(world, headway->tick, MEASURE_AFTER_S));
    if (soldier->player != NO_PLAYER || can_wait)
        return world->tick < headway->push_until_tick;
    return patience_runs_out(
        headway, world, navigator_point_distance_m(squads->nav, point, soldier->position), false);
}

bool patience_is_lost(Squads *squads, const Squad *squad)
{
    bool is_lost = false;
    for (int i = 0; i < squad->count && is_travelling(squad); i++)
        is_lost |= has_stalled(squads, squad->members[i], squad->objective.point);
    return is_lost;
}

bool patience_must_move(Idleness *idleness, const World *world, const Entity *unit, bool is_on_duty)
{
    if (!is_busy(unit))
        idleness->calm_tick = world->tick;
    if (is_on_duty || !world_is_recent(world, idleness->calm_tick, FIGHT_S) ||
        !vec2_within(unit->position, idleness->place, IDLE_M)) {
        idleness->place = unit->position;
        idleness->tick = world->tick;
    } else if (!world_is_recent(world, idleness->tick, IDLE_S)) {
        idleness->move_until_tick = world_after(world, MOVE_ON_S);
    } else if (!world_is_recent(world, idleness->tick, STOPPED_S) &&
               world_is_recent(world, idleness->tick, 2.0f * STOPPED_S)) {
        idleness->place = unit->position;
    }
    return world->tick < idleness->move_until_tick && !is_busy(unit);
}

/* A squad has arrived when its leader has, but the others may still be far off. */
static bool is_at_its_post(const World *world, const Squad *squad, int slot)
{
    const Goal *goal = &world->goals[slot];
    return squad->player != NO_PLAYER ||
           (squad->plan == PLAN_HOLD &&
            vec2_within(world->entities[slot].position, goal->position, goal->radius_m));
}

void patience_move_idlers(Squads *squads, const Squad *squad)
{
    const World *world = squads->world;
    for (int i = 0; i < squad->count; i++) {
        int slot = squad->members[i];
        Patience *patience = &squads->patience[slot];
        bool is_on_duty = is_at_its_post(world, squad, slot);
        if (is_on_duty)
            start_afresh(patience, (Headway){0});
        else if (squad->plan == PLAN_SEARCH || !is_travelling(squad))
            patience->headway = (Headway){0};
        if (patience_must_move(&patience->idleness, world, &world->entities[slot], is_on_duty)) {
            squads->members[slot].role = ROLE_MOVE;
            squads->members[slot].reason = REASON_IMPATIENT;
        }
    }
}
