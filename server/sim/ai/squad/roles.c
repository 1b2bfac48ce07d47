#include "roles.h"

#include "cover.h"
#include "seekers.h"
#include "threats.h"

/* A spot is kept for this long even if nothing can be seen from it. */
#define SETTLE_S 10.0f

#define BOUND_TICKS (3 * TICKS_PER_SECOND)
#define BOUND_M 8.0f
#define MIN_GAIN_M 1.0f

/* Those who hold a point that is safely theirs may stand this far outside it. */
#define OUTWORK_M 6.0f
#define OVERFLOW_M 8.0f
#define FRESH_ALARM_S 12.0f

/* One who holds a point alone against worse odds hides, which buys time for relief. */
#define LIE_LOW_ODDS 0.8f

/* A member without cover stays out of sight, unless the enemy is this near or the odds this good.
 */
#define MUST_FIGHT_M 7.0f
#define OPEN_FIGHT_ODDS 3.0f

/* One who is left in the open runs this far for cover that it cannot fire from. */
#define RESERVE_M 9.0f

#define SMOKE_FROM_M 18.0f
#define SMOKE_REST_S 15.0f

static SpotQuery query_near(Vec2 centre, float radius_m, bool needs_sight)
{
    return (SpotQuery){.centre = centre,
                       .radius_m = radius_m,
                       .reach_m = INFINITY,
                       .needs_sight = needs_sight,
                       .goal_within_m = INFINITY};
}

/* Its own target on the ground, or NULL. */
static const Contact *target_of(const Squads *squads, int slot)
{
    const Contact *target = senses_recall(&squads->senses[slot], squads->world);
    return target && !entity_is_airborne(&squads->world->entities[entity_slot(target->enemy)])
               ? target
               : NULL;
}

static Vec2 threat_to(const Squads *squads, const Squad *squad, int slot)
{
    const Contact *target = target_of(squads, slot);
    return target ? target->position : squad->threat.position;
}

/* Whether its spot still shields it from its target, or else can fire on the squad's. */
static bool is_well_placed(const Squads *squads, const Squad *squad, int slot)
{
    const World *world = squads->world;
    const Member *member = &squads->members[slot];
    if (member->role != ROLE_COVER)
        return false;
    const Spot *spot = &squads->analysis.spots.items[member->spot];
    Vec2 threat = threat_to(squads, squad, slot);
    if (target_of(squads, slot) && vec2_within(world->entities[slot].position, member->place, 1.5f))
        return spot_faces(spot, threat) ||
               cover_against(world, world->entities[slot].position, threat).share > 0.0f;
    return world_is_recent(world, member->role_tick, SETTLE_S) ||
           world->entities[slot].state == STATE_HEAL ||
           world->entities[slot].state == STATE_EVADE ||
           (spot_faces(spot, threat) &&
            world_line_of_sight(world, spot_stance(spot, threat).fire, threat));
}

/* For a member in a fight who has found no cover. */
static void make_do(Squads *squads, const Squad *squad, int slot)
{
    Member *member = &squads->members[slot];
    const Entity *soldier = &squads->world->entities[slot];
    const Contact *target = target_of(squads, slot);
    member->watch = threat_to(squads, squad, slot);
    bool must_fight = vec2_within(soldier->position, member->watch, MUST_FIGHT_M) ||
                      squad->threat.odds >= OPEN_FIGHT_ODDS || !squad->objective.exists ||
                      (squad->threat.is_armour && world_can_pierce(squads->world, soldier));
    if (!must_fight)
        member_give(squads, member, ROLE_HIDE, REASON_RESERVE);
    else if (target)
        member_give(squads, member, ROLE_FIGHT, REASON_NO_COVER);
    else
        member_give(squads, member, ROLE_MOVE, REASON_NO_COVER);
}

/* One who happens to be shielded from its target need not run for a spot. */
static bool stays_put(Squads *squads, int slot)
{
    Member *member = &squads->members[slot];
    const Contact *target = target_of(squads, slot);
    Vec2 position = squads->world->entities[slot].position;
    if (member->role == ROLE_COVER || !target ||
        cover_against(squads->world, position, target->position).share == 0.0f)
        return false;
    member_give(squads, member, ROLE_FIGHT, REASON_COVER);
    member->watch = target->position;
    return true;
}

/* For those of the seekers who got no spot, and still face the enemy. */
static void shelter_reserves(Squads *squads, const Squad *squad, const Seekers *seekers)
{
    Seekers left = {0};
    for (int i = 0; i < seekers->count; i++) {
        int slot = seekers->slots[i];
        if (squads->members[slot].role == ROLE_HIDE && target_of(squads, slot)) {
            left.slots[left.count] = slot;
            left.threats[left.count++] = seekers->threats[i];
        }
    }
    if (left.count > 0)
        seekers_deal(squads, squad, &left,
                     query_near(squads->world->entities[left.slots[0]].position, RESERVE_M, false),
                     REASON_RESERVE);
}

static void pin(Squads *squads, const Squad *squad)
{
    Seekers seekers = {0};
    for (int i = 0; i < squad->count; i++) {
        int slot = squad->members[i];
        if (squad->threat.is_armour && !target_of(squads, slot) &&
            !world_can_pierce(squads->world, &squads->world->entities[slot])) {
            member_give(squads, &squads->members[slot], ROLE_HIDE, REASON_ARMOUR);
            squads->members[slot].watch = squad->threat.position;
            continue;
        }
        if (is_well_placed(squads, squad, slot) || stays_put(squads, slot))
            continue;
        if (squads->members[slot].role != ROLE_COVER)
            make_do(squads, squad, slot);
        seekers_add(squads, &seekers, slot, threat_to(squads, squad, slot));
    }
    if (seekers.count == 0)
        return;
    Seekers dealt = seekers;
    seekers_deal(
        squads, squad, &dealt,
        query_near(squads->world->entities[seekers.slots[0]].position, COVER_SEARCH_M, true),
        REASON_COVER);
    shelter_reserves(squads, squad, &seekers);
}

static Vec2 next_stretch(const Squads *squads, const Squad *squad, Vec2 from)
{
    Vec2 places[2];
    int count = squad->objective.point == NO_POINT
                    ? 0
                    : navigator_trace_to_point(squads->nav, squad->objective.point, from, BOUND_M,
                                               places, 2);
    return count > 0 ? places[count - 1] : squad->objective.position;
}

/* Smoke is for a long way in the open, against an enemy who is too well covered to be shot. */
static void call_for_smoke(const Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    if (world->tick < squad->next_smoke_tick || squad->threat.odds >= OPEN_FIGHT_ODDS ||
        vec2_within(squad->position, squad->threat.position, SMOKE_FROM_M) ||
        (!squad->threat.is_armour &&
         cover_against(world, squad->threat.position, squad->position).share == 0.0f))
        return;
    for (int i = 0; i < squad->count; i++) {
        const Entity *soldier = &world->entities[squad->members[i]];
        if (soldier->player == NO_PLAYER &&
            weapons_loaded(soldier, world_profile(world, soldier)->smokes)) {
            squad->smoker = squad->members[i];
            squad->next_smoke_tick = world_after(world, SMOKE_REST_S);
        }
    }
}

/* Half go on to the next cover, while those who have cover fire. For the first two bounds, nobody
 * gives up a spot with a target for the open. */
static void bound(Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    uint32_t age_ticks = world->tick - squad->plan_tick;
    uint32_t bound_tick = world->tick - age_ticks % BOUND_TICKS;
    Seekers seekers = {0};
    for (int i = 0; i < squad->count; i++) {
        int slot = squad->members[i];
        Member *member = &squads->members[slot];
        bool has_spot = member->role == ROLE_COVER;
        bool can_fire = has_spot && target_of(squads, slot);
        bool is_its_turn = (age_ticks / BOUND_TICKS + (uint32_t)i) % 2 == 0;
        if ((can_fire && !is_its_turn) ||
            (has_spot && member->reason == REASON_NEXT_COVER && member->role_tick >= bound_tick))
            continue;
        if (!can_fire || age_ticks >= 2 * BOUND_TICKS)
            member_give(squads, member, ROLE_MOVE, REASON_ASSAULT);
        seekers_add(squads, &seekers, slot, threat_to(squads, squad, slot));
    }
    if (seekers.count == 0)
        return;
    Vec2 start = world->entities[seekers.slots[0]].position;
    Vec2 goal = next_stretch(squads, squad, start);
    SpotQuery query =
        query_near(vec2_mul_add(start, vec2_direction(start, goal), BOUND_M), BOUND_M, false);
    query.goal = goal;
    query.goal_within_m = float_max(vec2_distance(start, goal) - MIN_GAIN_M, 0.0f);
    seekers_deal(squads, squad, &seekers, query, REASON_NEXT_COVER);
    if (squads->members[seekers.slots[0]].role == ROLE_MOVE)
        call_for_smoke(squads, squad);
}

float roles_holding_radius_m(const World *world, const Objective *objective, Camp camp)
{
    const Point *point = objective->point == NO_POINT ? NULL : &world->points[objective->point];
    bool is_safe =
        point && point->owner == camp && !objective->moves && fabsf(point->progress) == 1.0f;
    return objective->radius_m + (is_safe ? OUTWORK_M : 0.0f);
}

/* One of the ways in, with those from the enemy's side the likeliest. */
static Vec2 entrance_for(const Squads *squads, const Squad *squad, int slot)
{
    const World *world = squads->world;
    const Objective *objective = &squad->objective;
    Vec2 front = world_nearest_base(world, camp_opponent(squad->camp), objective->position);
    Vec2 forward = vec2_direction(objective->position, front);
    Vec2 best = vec2_mul_add(objective->position, forward, objective->radius_m + 2.0f * BOUND_M);
    if (objective->point == NO_POINT)
        return best;
    const Entrances *entrances = &squads->analysis.entrances[objective->point];
    Random random = random_from_key(world->salt, world->tick, (uint32_t)slot);
    float best_score = -INFINITY;
    for (int i = 0; i < entrances->count; i++) {
        float score =
            vec2_dot(forward, vec2_direction(objective->position, entrances->origins[i])) +
            random_range(&random, 0.0f, 1.0f);
        if (score > best_score) {
            best = entrances->places[i];
            best_score = score;
        }
    }
    return best;
}

static const Contact *fresh_alarm(const Squads *squads, int slot)
{
    const Contact *alarm = alarms_find(squads->alarms, squads->world, squads->senses[slot].alarm);
    return alarm && world_is_recent(squads->world, alarm->tick, FRESH_ALARM_S) ? alarm : NULL;
}

/* Under fire, those for whom there is no cover inside take some just outside. */
static void deal_at_objective(Squads *squads, const Squad *squad, const Seekers *seekers,
                              float radius_m, Reason reason)
{
    Vec2 centre = squad->objective.position;
    bool is_fighting = threat_is_live(&squad->threat, squads->world);
    Seekers dealt = *seekers;
    seekers_deal(squads, squad, &dealt, query_near(centre, radius_m, is_fighting), reason);
    Seekers left = seekers_with_role(squads, seekers, ROLE_MOVE);
    if (is_fighting && left.count > 0)
        seekers_deal(squads, squad, &left, query_near(centre, radius_m + OVERFLOW_M, false),
                     reason);
}

static void hold(Squads *squads, const Squad *squad)
{
    const World *world = squads->world;
    const Objective *objective = &squad->objective;
    /* A stance is less than a metre from its spot, and must be inside the rim. */
    float radius_m = roles_holding_radius_m(world, objective, squad->camp) - 1.0f;
    bool is_fighting = threat_is_live(&squad->threat, world);
    if (is_fighting && squad->count == 1 && squad->threat.odds < LIE_LOW_ODDS &&
        vec2_within(squad->position, objective->position, radius_m + 1.0f)) {
        member_give(squads, &squads->members[squad->members[0]], ROLE_HIDE, REASON_LIE_LOW);
        squads->members[squad->members[0]].watch = squad->threat.position;
        return;
    }
    Seekers seekers = {0};
    Reason reason = is_fighting ? REASON_COVER : REASON_ENTRANCE;
    for (int i = 0; i < squad->count; i++) {
        int slot = squad->members[i];
        Member *member = &squads->members[slot];
        if (member->role != ROLE_COVER ||
            !vec2_within(squads->analysis.spots.items[member->spot].anchor, objective->position,
                         radius_m + (is_fighting ? OVERFLOW_M : 0.0f)))
            member_give(squads, member, ROLE_MOVE, squad->reason);
        if (world->tick < member->next_seek_tick)
            continue;
        const Contact *alarm = is_fighting ? NULL : fresh_alarm(squads, slot);
        bool has_spot = member->role == ROLE_COVER;
        if (is_fighting && !is_well_placed(squads, squad, slot)) {
            seekers_add(squads, &seekers, slot, threat_to(squads, squad, slot));
        } else if (alarm && !(has_spot && spot_faces(&squads->analysis.spots.items[member->spot],
                                                     alarm->position))) {
            reason = seekers.count == 0 ? REASON_ALARM : reason;
            seekers_add(squads, &seekers, slot, alarm->position);
        } else if (!has_spot && seekers.count == 0) {
            seekers_add(squads, &seekers, slot, entrance_for(squads, squad, slot));
        }
    }
    if (seekers.count > 0)
        deal_at_objective(squads, squad, &seekers, radius_m, reason);
}

/* Each goes to one part of the point after another. */
static void search(Squads *squads, const Squad *squad)
{
    const World *world = squads->world;
    const Zone *zone = &world->point_zones[squad->objective.point];
    for (int i = 0; i < squad->count && zone->count > 0; i++) {
        int slot = squad->members[i];
        Member *member = &squads->members[slot];
        if (member->role == ROLE_GO &&
            !vec2_within(world->entities[slot].position, member->place, 1.5f))
            continue;
        Random random = random_from_key(world->salt, world->tick, (uint32_t)slot);
        member_give(squads, member, ROLE_GO, REASON_SEARCH);
        member->place =
            terrain_centre_of(&world->terrain, zone->cells[random_below(&random, zone->count)]);
    }
}

/* They wait behind cover that faces the enemy, in case it comes to them. */
static void gather(Squads *squads, const Squad *squad)
{
    Seekers seekers = {0};
    for (int i = 0; i < squad->count; i++) {
        Member *member = &squads->members[squad->members[i]];
        if (member->role == ROLE_COVER && member->role_tick >= squad->plan_tick)
            continue;
        member_give(squads, member, ROLE_HIDE, squad->reason);
        member->watch = squad->threat.position;
        if (squad->plan == PLAN_GATHER)
            seekers_add(squads, &seekers, squad->members[i], member->watch);
    }
    if (seekers.count > 0)
        seekers_deal(squads, squad, &seekers, query_near(squad->position, COVER_SEARCH_M, false),
                     squad->reason);
}

static void drop_lost_spots(Squads *squads, const Squad *squad)
{
    for (int i = 0; i < squad->count; i++) {
        Member *member = &squads->members[squad->members[i]];
        bool has_spot = member->role == ROLE_COVER;
        if (member->has_failed && has_spot)
            member->failed_spot = member->spot;
        if (member->has_failed ||
            (has_spot && !spot_stands(&squads->analysis.spots.items[member->spot], squads->world)))
            member_give(squads, member, ROLE_MOVE, squad->reason);
        member->has_failed = false;
    }
}

void roles_assign(Squads *squads, Squad *squad)
{
    drop_lost_spots(squads, squad);
    squad->smoker = squad->plan == PLAN_BOUND ? squad->smoker : 0;
    switch (squad->plan) {
    case PLAN_PIN:
        pin(squads, squad);
        return;
    case PLAN_BOUND:
        bound(squads, squad);
        return;
    case PLAN_HOLD:
        hold(squads, squad);
        return;
    case PLAN_SEARCH:
        search(squads, squad);
        return;
    case PLAN_GATHER:
    case PLAN_FALL_BACK:
        gather(squads, squad);
        return;
    default:
        for (int i = 0; i < squad->count; i++)
            member_give(squads, &squads->members[squad->members[i]], ROLE_MOVE, squad->reason);
    }
}
