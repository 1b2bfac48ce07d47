#include "missions.h"

#include "membership.h"
#include "threats.h"

#include <stddef.h>

#define REVIEW_EVERY_TICKS (2 * TICKS_PER_SECOND)

/* A mission lapses after this long, unless a review renews it. */
#define LEASE_S 3.0f

#define MAX_CANDIDATES 16

/* A quiet point keeps one lookout, as a whole squad there would be missed at the front. One this
 * near home needs none. */
#define LOOKOUT_FROM_M 50.0f
#define LOOKOUT_DEPTH 0.35f

/* A mission gets this share of a soldier for each enemy seen near its point. Squads gain more at
 * many points than by outnumbering the enemy at one. */
#define MATCHED_SHARE 0.5f

#define RELIEF_FROM_M 75.0f

/* A camp with fewer than this keeps its teams whole. */
#define SOLDIERS_PER_POINT 4

#define HUNT_FROM_M 45.0f
#define HUNT_ARMOUR_FROM_M 160.0f
#define HUNTERS 3.0f
#define ARMOUR_HUNTERS 10.0f
#define KEEP_COURSE_SHARE 0.5f

#define FETCH_FROM_M 70.0f

#define RAIDERS 9.0f
#define RAID_FROM_M 200.0f

/* Only squads that are close by are sent to a point this deep, or to one of this many. */
#define DEEP 0.6f
#define MANY_POINTS 16
#define SHORT_RAID_FROM_M 65.0f

/* Raiders turn to another point that seems to have this many fewer defenders. */
#define WEAKER_BY 2.0f

#define SUPPORTERS 6.0f
#define SUPPORT_FROM_M 45.0f

/* A squad on a mission is kept in preference to one that is this much nearer. */
#define KEEP_M 55.0f
#define FIGHTING_M 25.0f

/* A squad that is taking a point is spare once the others there are this many full crowds. */
#define SPARE_BEYOND 1.0f

typedef struct Request {
    Mission mission;
    float strength; /* wanted, in soldiers */
    float from_m;
    bool needs_launchers;
    float least_strength; /* with less to be had, nobody is sent */
} Request;

typedef struct Candidate {
    Squad *squad;
    float cost_m;
} Candidate;

static bool is_on(const Squad *squad, const Mission *mission)
{
    return squad->mission.task == mission->task && squad->mission.point == mission->point &&
           squad->mission.subject == mission->subject;
}

/* Whether a squad may be taken off its present mission. Armour that is left to itself costs more
 * than any one point, and few squads can hurt it. */
static bool outranks(const Request *request, const Mission *present)
{
    if (present->task == TASK_RAID && request->mission.task == TASK_RAID)
        return request->mission.defenders + WEAKER_BY < present->defenders;
    return present->task == TASK_ORDER ||
           (request->needs_launchers &&
            (present->task == TASK_RAID || present->task == TASK_GUARD));
}

/* Whether the point that it is taking would fall as fast without it. */
static bool is_spare(const World *world, const Squad *squad)
{
    const Objective *objective = &squad->objective;
    float others =
        threat_friends_near(world, squad->camp, objective->position, objective->radius_m) -
        squad->strength;
    return !threat_is_live(&squad->threat, world) &&
           others >= SPARE_BEYOND * (float)world->rules->match.capture_crowd;
}

/* Infinite for a squad that cannot be had. */
static float cost_of(Squads *squads, const Squad *squad, const Request *request)
{
    const Mission *mission = &request->mission;
    bool is_kept = is_on(squad, mission);
    if ((!is_kept && !outranks(request, &squad->mission)) || squad->plan == PLAN_RIDE ||
        (request->needs_launchers && !squad->can_pierce))
        return INFINITY;
    float distance_m = vec2_distance(squad->position, mission->place);
    if (mission->point != NO_POINT && (is_kept || distance_m <= request->from_m))
        distance_m = float_max(
            distance_m, navigator_point_distance_m(squads->nav, mission->point, squad->position));
    if (is_kept)
        return distance_m - KEEP_M;

    if (squad->plan == PLAN_HOLD && squad->objective.want == WANT_TAKE &&
        squad->objective.point != mission->point && !is_spare(squads->world, squad))
        return INFINITY;
    distance_m += squad->threat.in_sight ? FIGHTING_M : 0.0f;
    return distance_m <= request->from_m ? distance_m : INFINITY;
}

static int gather(Squads *squads, Camp camp, const Request *request, Candidate *candidates)
{
    const World *world = squads->world;
    int count = 0;
    GridQuery query =
        grid_near(&world->camps[camp], request->mission.place, request->from_m + KEEP_M);
    for (const GridEntry *entry = grid_next(&query); entry; entry = grid_next(&query)) {
        Squad *squad = squad_led_by(squads, entry->slot);
        if (!squad)
            continue;
        Candidate candidate = {squad, cost_of(squads, squad, request)};
        if (candidate.cost_m == INFINITY ||
            (count == MAX_CANDIDATES && candidate.cost_m >= candidates[count - 1].cost_m))
            continue;
        int place = count < MAX_CANDIDATES ? count++ : count - 1;
        for (; place > 0 && candidates[place - 1].cost_m > candidate.cost_m; place--)
            candidates[place] = candidates[place - 1];
        candidates[place] = candidate;
    }
    return count;
}

/* A squad that is far from its quarry keeps its course until that has moved a good way. */
static void assign(Squad *squad, Mission mission)
{
    Vec2 bound_for = squad->mission.place;
    if (mission.task == TASK_HUNT && is_on(squad, &mission) &&
        vec2_within(bound_for, mission.place,
                    KEEP_COURSE_SHARE * vec2_distance(squad->position, bound_for)))
        mission.place = bound_for;
    squad->mission = mission;
}

/* Takes the cheapest squads until they are strong enough. */
static void fill(Squads *squads, Camp camp, Request request)
{
    Candidate candidates[MAX_CANDIDATES];
    int count = gather(squads, camp, &request, candidates);
    float available = 0.0f;
    for (int i = 0; i < count; i++)
        available += candidates[i].squad->strength;
    if (available < request.least_strength)
        return;
    request.mission.until_tick = world_after(squads->world, LEASE_S);
    for (int i = 0; i < count && request.strength > 0.0f; i++) {
        assign(candidates[i].squad, request.mission);
        request.strength -= candidates[i].squad->strength;
    }
}

/* The nearest squad leaves one of its bots, and goes on. */
static void post_lookout(Squads *squads, Camp camp, Mission mission)
{
    Candidate candidates[MAX_CANDIDATES];
    if (gather(squads, camp, &(Request){mission, 1.0f, LOOKOUT_FROM_M}, candidates) == 0)
        return;
    Squad *squad = candidates[0].squad;
    const Entity *last = &squads->world->entities[squad->members[squad->count - 1]];
    if (last->player != NO_PLAYER || !entity_is_alive(last))
        return;
    if (squad->count > 1) {
        squad = membership_found(squads, squad->team);
        membership_move(squads, squad, last);
    }
    squad->mission = mission;
    squad->mission.until_tick = world_after(squads->world, LEASE_S);
}

static bool can_spare_squads(const World *world, Camp camp)
{
    return world->rules->camps[camp].soldiers >= SOLDIERS_PER_POINT * (world->point_grid.count + 1);
}

static void guard(Squads *squads, Camp camp, int index, float enemy_strength)
{
    Mission mission = {TASK_GUARD, index, squads->world->points[index].position};
    if (enemy_strength >= 1.0f)
        fill(squads, camp, (Request){mission, MATCHED_SHARE * enemy_strength, RELIEF_FROM_M});
    else if (world_depth(squads->world, camp, mission.place) >= LOOKOUT_DEPTH)
        post_lookout(squads, camp, mission);
}

/* There are more points than teams, and one squad takes an empty point as fast as a team. */
static void raid(Squads *squads, Camp camp, int index, float enemy_strength)
{
    Mission mission = {TASK_RAID, index, squads->world->points[index].position,
                       .defenders = enemy_strength};
    bool is_deep = world_depth(squads->world, camp, mission.place) > DEEP;
    bool has_fronts = squads->world->point_grid.count > MANY_POINTS;
    fill(squads, camp,
         (Request){mission, RAIDERS + MATCHED_SHARE * enemy_strength,
                   is_deep || has_fronts ? SHORT_RAID_FROM_M : RAID_FROM_M});
}

/* A team may be far off, so whoever is close to what is carried or dropped sees to it. */
static void serve(Squads *squads, Camp camp, int index, float enemy_strength)
{
    const Point *point = &squads->world->points[index];
    Want want = point->purposes[camp].want;
    if (!point_is_wanted(point, camp))
        return;
    if (want != WANT_TAKE && want != WANT_HOLD)
        fill(squads, camp,
             (Request){{TASK_SUPPORT, index, point->position}, SUPPORTERS, SUPPORT_FROM_M});
    else if (can_spare_squads(squads->world, camp))
        (want == WANT_TAKE ? raid : guard)(squads, camp, index, enemy_strength);
}

/* A person who keeps killing would only be fed by a few hunters, so it takes one for each kill. */
static void hunt(Squads *squads, Camp camp, const Menace *menace, int kills)
{
    Mission mission = {TASK_HUNT, NO_POINT, menace->position, .subject = menace->enemy};
    float needed = (float)kills > HUNTERS ? (float)kills : 0.0f;
    if (menace->is_armour)
        fill(squads, camp, (Request){mission, ARMOUR_HUNTERS, HUNT_ARMOUR_FROM_M, true});
    else
        fill(squads, camp,
             (Request){mission, float_max(HUNTERS, needed), HUNT_FROM_M, .least_strength = needed});
}

/* Those who return from the dead man the vehicles at a base, so this is for the others. */
static void fetch(Squads *squads, Camp camp, const Entity *vehicle)
{
    const World *world = squads->world;
    if (vehicle->camp != camp || vehicle->state != STATE_PARKED || !entity_is_alive(vehicle) ||
        vehicle->reservation != NO_ENTITY)
        return;
    for (const BaseDef *base = world->def->bases; base < world->def->bases + world->def->base_count;
         base++)
        if (base->camp == camp && vec2_within(base->position, vehicle->position,
                                              world->rules->types[TYPE_SOLDIER].board_search_m))
            return;
    fill(squads, camp,
         (Request){{TASK_FETCH, NO_POINT, vehicle->position, .subject = vehicle->id},
                   0.1f,
                   FETCH_FROM_M});
}

void missions_give(Squads *squads, const Menaces *menaces, Camp camp, const float *enemy_strength)
{
    const World *world = squads->world;
    int turn = (int)(world->tick % REVIEW_EVERY_TICKS);
    for (int point = turn; point < world->point_count; point += REVIEW_EVERY_TICKS)
        serve(squads, camp, point, enemy_strength[point]);
    for (int i = turn; i < MAX_MENACES; i += REVIEW_EVERY_TICKS)
        if (menaces->items[camp][i].enemy != NO_ENTITY &&
            (!menaces->items[camp][i].is_armour || menaces->items[camp][i].is_at_base ||
             menace_is_settled(&menaces->items[camp][i], world)))
            hunt(squads, camp, &menaces->items[camp][i],
                 menaces_kills_of(menaces, menaces->items[camp][i].enemy));
    for (int slot = world->soldier_end + turn; slot < world->unit_end; slot += REVIEW_EVERY_TICKS)
        fetch(squads, camp, &world->entities[slot]);
}
