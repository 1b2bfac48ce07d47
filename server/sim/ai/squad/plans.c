#include "plans.h"

#include "detours.h"
#include "escort.h"
#include "opposition.h"
#include "patience.h"
#include "threats.h"

/* A squad has arrived this far outside the rim, and has left again only beyond the second. */
#define ARRIVED_M 3.0f
#define LEFT_M 12.0f

/* It stays in cover for this long, unless the odds are good enough to go on. */
#define PIN_S 20.0f
#define ADVANCE_ODDS 5.0f
#define BOUND_S 3.0f

/* A relief or a raid that waits for better odds than these comes too late. What is hunted or
 * fetched will not wait even for those. */
#define MISSION_ODDS 3.0f
#define URGENT_ODDS 1.0f

/* It falls back from odds this bad, unless the enemy is too near to get away from. */
#define FALL_BACK_ODDS 0.45f
#define CORNERED_M 12.0f
#define FALL_BACK_S 3.0f

/* It waits for company until it has these odds, but never for long, and not again soon. */
#define GATHER_ODDS 1.2f
#define GATHER_S 10.0f
#define GATHER_REST_S 15.0f
#define LOOK_EVERY_S 1.5f

#define FLANK_AFTER_S 4.0f
#define FLANK_REST_S 8.0f
#define FLANK_ENDS_M 32.0f

#define DEADLOCK_S 40.0f
#define DEADLY_DEADLOCK_S 1.0f
#define DEADLOCK_COST_M 50.0f

#define ROUTE_EVERY_S 10.0f

/* It runs for something to fetch from this near, and fights beside a carrier who is this near. */
#define DASH_M 25.0f
#define BESIDE_CARRIER_M 15.0f

/* On its way to fetch something or to hunt armour, it stops for no enemy who is further off than
 * this. */
#define SLIP_PAST_M 20.0f

Reason plan_mission_reason(const Squad *squad)
{
    static const Reason OF_TASK[] = {
        [TASK_ORDER] = REASON_ORDER, [TASK_GUARD] = REASON_GUARD, [TASK_RAID] = REASON_RAID,
        [TASK_HUNT] = REASON_HUNT,   [TASK_FETCH] = REASON_FETCH, [TASK_SUPPORT] = REASON_SUPPORT,
        [TASK_CALL] = REASON_CALL};
    return OF_TASK[squad->mission.task];
}

static void adopt(const Squads *squads, Squad *squad, Plan plan, Reason reason)
{
    if (plan != squad->plan)
        squad->plan_tick = squads->world->tick;
    if (plan != squad->plan && plan != PLAN_FLANK &&
        (squad->plan == PLAN_FLANK || squad->plan == PLAN_ESCORT || plan == PLAN_HOLD))
        squad->detour.count = 0;
    squad->plan = plan;
    squad->reason = reason;
}

static bool has_arrived(const Squads *squads, const Squad *squad)
{
    const Objective *objective = &squad->objective;
    bool was_there = squad->plan == PLAN_HOLD || squad->plan == PLAN_SEARCH;
    bool is_ours = objective->point != NO_POINT && objective->want != WANT_DESTROY &&
                   squads->world->points[objective->point].progress ==
                       (squad->camp == CAMP_RED ? 1.0f : -1.0f);
    float near_m = objective->radius_m + (was_there || is_ours ? LEFT_M : ARRIVED_M);
    if (!objective->stays || objective->moves || objective->want == WANT_FETCH ||
        !vec2_within(squad->position, objective->position, near_m))
        return false;
    return was_there || objective->point == NO_POINT ||
           navigator_point_distance_m(squads->nav, objective->point, squad->position) <
               1.5f * near_m;
}

static void hold(const Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    int point = squad->objective.point;
    bool searches = point != NO_POINT && world->points[point].contested &&
                    !threat_is_live(&squad->threat, world);
    adopt(squads, squad, searches ? PLAN_SEARCH : PLAN_HOLD,
          searches ? REASON_SEARCH : plan_mission_reason(squad));
}

static int count_in_cover(const Squads *squads, const Squad *squad)
{
    int count = 0;
    for (int i = 0; i < squad->count; i++)
        count += squads->members[squad->members[i]].role == ROLE_COVER;
    return count;
}

static bool has_way_to_go(const Squad *squad)
{
    return squad->objective.exists &&
           !vec2_within(squad->position, squad->objective.position, squad->objective.radius_m);
}

/* Others must be there to keep the enemy's head down. */
static bool tries_flank(Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    if (squad_plan_age_s(squad, world) < FLANK_AFTER_S || world->tick < squad->next_flank_tick ||
        2 * count_in_cover(squads, squad) >= squad->count || squad->threat.is_armour ||
        squad->threat.friends < squad->strength + 2.0f ||
        vec2_within(squad->position, squad->threat.position, FLANK_ENDS_M))
        return false;
    squad->next_flank_tick = world_after(world, FLANK_REST_S);
    return detour_to_flank(squads, squad);
}

/* A fight that has lasted this long is not being won, so the squad looks for another way. */
static bool breaks_off(Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    float patience_s = squad->threat.is_deadly ? DEADLY_DEADLOCK_S : DEADLOCK_S;
    if (world_is_recent(world, squad->threat.since_tick, patience_s) ||
        squad->objective.point == NO_POINT ||
        vec2_within(squad->threat.position, squad->objective.position,
                    squad->objective.radius_m + LEFT_M / 2))
        return false;
    squad->threat.since_tick = world->tick;
    danger_add(&squads->danger, squad->camp, squad->threat.position, DEADLOCK_COST_M, world->tick);
    return detour_choose(squads, squad, false, REASON_NONE) == REASON_DETOUR;
}

static bool keeps_going_round(const Squad *squad)
{
    const Threat *threat = &squad->threat;
    return squad->plan == PLAN_FLANK && squad_has_waypoint(squad) &&
           (squad->reason == REASON_DEADLOCK || !threat->in_sight ||
            !vec2_within(squad->position, threat->position, FLANK_ENDS_M));
}

static float odds_to_advance(const Squad *squad)
{
    Task task = squad->mission.task;
    if (task == TASK_HUNT || task == TASK_SUPPORT || squad->objective.want == WANT_FETCH)
        return URGENT_ODDS;
    return task == TASK_GUARD || task == TASK_RAID ? MISSION_ODDS : ADVANCE_ODDS;
}

static void fight(Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    const Threat *threat = &squad->threat;
    float age_s = squad_plan_age_s(squad, world);
    bool is_cornered = vec2_within(squad->position, threat->position, CORNERED_M);
    bool is_pinning = squad->plan == PLAN_PIN;
    if ((squad->plan == PLAN_FALL_BACK && age_s < FALL_BACK_S && !is_cornered) ||
        (squad->plan == PLAN_BOUND && age_s < BOUND_S &&
         (threat->odds >= 1.0f || !threat->in_sight)) ||
        keeps_going_round(squad))
        return;

    if (!has_way_to_go(squad)) {
        adopt(squads, squad, PLAN_PIN, REASON_COVER);
        return;
    }
    if (breaks_off(squads, squad)) {
        adopt(squads, squad, PLAN_FLANK, REASON_DEADLOCK);
    } else if (is_pinning && threat->odds < FALL_BACK_ODDS && !is_cornered &&
               count_in_cover(squads, squad) == 0 && world->tick >= squad->next_gather_tick) {
        squad->next_gather_tick = world_after(world, FALL_BACK_S + GATHER_S + GATHER_REST_S);
        adopt(squads, squad, PLAN_FALL_BACK, REASON_OUTNUMBERED);
    } else if (threat->odds >= odds_to_advance(squad) || (is_pinning && age_s >= PIN_S)) {
        adopt(squads, squad, PLAN_BOUND, REASON_ASSAULT);
    } else if (is_pinning && tries_flank(squads, squad)) {
        adopt(squads, squad, PLAN_FLANK, REASON_FLANK);
    } else {
        adopt(squads, squad, PLAN_PIN, REASON_COVER);
    }
}

/* Those who are already fighting ahead count as company. */
static bool gathers(Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    bool is_waiting = squad->plan == PLAN_GATHER || squad->plan == PLAN_FALL_BACK;
    if (is_waiting ? squad_plan_age_s(squad, world) >= GATHER_S
                   : world->tick < squad->next_gather_tick)
        return false;
    if (world->tick < squad->next_look_tick)
        return is_waiting;
    squad->next_look_tick = world_after(world, LOOK_EVERY_S);
    Opposition ahead = opposition_ahead(squads, squad);
    Vec2 between = vec2_lerp(squad->position, ahead.place, 0.3f);
    if (ahead.strength == 0.0f ||
        threat_friends_near(world, squad->camp, between, 1.3f * GROUP_M) >=
            GATHER_ODDS * ahead.strength)
        return false;
    if (!is_waiting)
        squad->next_gather_tick = world_after(world, GATHER_S + GATHER_REST_S);
    squad->threat.position = ahead.place;
    adopt(squads, squad, PLAN_GATHER, ahead.reason);
    return true;
}

/* The squad walks to wherever the vehicle is steering for, so both take the same street. */
static bool escorts(Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    const Trip *trip = escort_take_up(squads, squad);
    if (!trip)
        return false;
    adopt(squads, squad, PLAN_ESCORT, REASON_ESCORT);
    squad->detour = (Detour){1, 0, world->tick, {trip->waypoints[0]}};
    detour_follow(squads, squad);
    return true;
}

static void march(Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    Reason reason = squad->plan == PLAN_MARCH && squad_has_waypoint(squad)
                        ? squad->reason
                        : plan_mission_reason(squad);
    adopt(squads, squad, PLAN_MARCH, reason);
    if (squad->objective.point == NO_POINT || world->tick < squad->next_route_tick ||
        squad_has_waypoint(squad) ||
        navigator_point_distance_m(squads->nav, squad->objective.point, squad->position) < 0.0f)
        return;
    squad->reason = detour_choose(squads, squad, squad->next_route_tick == 0, reason);
    squad->next_route_tick = world_after(world, ROUTE_EVERY_S);
}

/* Those who are after armour are too few to fight their way to it. */
static bool avoids_fights(const World *world, const Squad *squad)
{
    const Entity *quarry =
        squad->mission.task == TASK_HUNT ? world_living(world, squad->mission.subject) : NULL;
    return squad->objective.want == WANT_FETCH ||
           (quarry && world_profile(world, quarry)->is_armour && !squad->threat.is_armour);
}

/* Some objectives will not wait for a fight to be won, so the squad fires as it goes. */
static bool hurries(const Squads *squads, Squad *squad)
{
    const Objective *objective = &squad->objective;
    bool is_fighting = threat_is_live(&squad->threat, squads->world);
    float distance_m = vec2_distance(squad->position, objective->position);
    if (avoids_fights(squads->world, squad) && is_fighting && distance_m >= DASH_M &&
        !vec2_within(squad->position, squad->threat.position, SLIP_PAST_M)) {
        adopt(squads, squad, PLAN_MARCH, REASON_SLIP_PAST);
        return true;
    }
    if (objective->want == WANT_FETCH && distance_m < DASH_M)
        adopt(squads, squad, PLAN_MARCH, REASON_DASH);
    else if (objective->moves && objective->want == WANT_STOP)
        adopt(squads, squad, PLAN_MARCH, REASON_CHASE);
    else if (objective->moves && !want_is_offensive(objective->want) &&
             (!is_fighting || distance_m > BESIDE_CARRIER_M))
        adopt(squads, squad, PLAN_ESCORT, REASON_CARRIER);
    else
        return false;
    squad->detour.count = 0;
    return true;
}

static void push_on(const Squads *squads, Squad *squad)
{
    adopt(squads, squad, threat_is_live(&squad->threat, squads->world) ? PLAN_BOUND : PLAN_MARCH,
          REASON_IMPATIENT);
    squad->detour.count = 0;
}

static void choose_tactics(Squads *squads, Squad *squad)
{
    bool is_free = squad->mission.task == TASK_ORDER && squad->objective.point != NO_POINT;
    if (has_arrived(squads, squad))
        hold(squads, squad);
    else if (patience_is_lost(squads, squad))
        push_on(squads, squad);
    else if (threat_is_live(&squad->threat, squads->world))
        fight(squads, squad);
    else if (squad->plan == PLAN_FLANK && squad_has_waypoint(squad))
        return;
    else if (!is_free || !(gathers(squads, squad) || escorts(squads, squad)))
        march(squads, squad);
}

void plan_choose(Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    detour_follow(squads, squad);
    if (world->entities[squad->members[0]].state == STATE_RIDE && squad->player == NO_PLAYER)
        adopt(squads, squad, PLAN_RIDE, REASON_RIDE);
    else if (squad->call == CALL_GET_IN)
        adopt(squads, squad, PLAN_RIDE, REASON_CALL);
    else if (squad->call == CALL_FOLLOW && (has_way_to_go(squad) || !squad->threat.in_sight))
        adopt(squads, squad, PLAN_FOLLOW, REASON_CALL);
    else if (!world->rules->camps[squad->camp].tactics)
        adopt(squads, squad, PLAN_MARCH, plan_mission_reason(squad));
    else if (!hurries(squads, squad))
        choose_tactics(squads, squad);
}
