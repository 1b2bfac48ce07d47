#include "commanders.h"

#include "missions.h"
#include "objectives.h"
#include "orders.h"
#include "plain_commanders.h"
#include "tactician.h"

#include <string.h>

#define TALLY_EVERY_TICKS TICKS_PER_SECOND
#define REVIEW_EVERY_TICKS (2 * TICKS_PER_SECOND)

/* A sighting counts toward the nearest point within this distance, and fades over this time. */
#define THREAT_REACH_M 45.0f
#define MEMORY_TICKS (30 * TICKS_PER_SECOND)

/* For a walk that no flow field has measured. */
#define USUAL_DETOUR 1.3f

#define OUTNUMBERED_SHARE 0.8f
#define RESPAWNING_STRENGTH 0.5f

void commanders_init(Commanders *commanders, Arena *arena, Squads *squads, const Menaces *menaces)
{
    const World *world = squads->world;
    *commanders = (Commanders){squads->nav, squads->alarms, squads, menaces};
    commanders->teams = arena_take(arena, world->team_count, sizeof *commanders->teams);
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        commanders->enemy_strength[camp] = arena_take(arena, world->point_capacity, sizeof(float));
        commanders->committed[camp] = arena_take(arena, world->point_capacity, sizeof(float));
    }
}

static bool is_on_foot(const Entity *soldier)
{
    return entity_is_alive(soldier) && soldier->seat == NO_ENTITY;
}

static void tally_teams(Commanders *commanders)
{
    const World *world = commanders->nav->world;
    for (int team = 0; team < world->team_count; team++)
        commanders->teams[team] =
            (TeamReport){.position = world->def->bases[world->teams[team].base].position};
    for (int slot = 1; slot < world->soldier_end; slot++) {
        const Entity *soldier = &world->entities[slot];
        const Entity *vehicle = world_living(world, soldier->seat);
        TeamReport *report = &commanders->teams[world->slots[slot].team];
        const Entity *fighter = vehicle && vehicle->seat == soldier->id ? vehicle : soldier;
        report->strength += entity_is_alive(soldier) ? world_profile(world, fighter)->strength
                                                     : RESPAWNING_STRENGTH;
        if (is_on_foot(soldier)) {
            report->centre =
                vec2_lerp(report->centre, soldier->position, 1.0f / (float)++report->on_foot);
            report->position = soldier->position;
        }
    }
    for (int slot = 1; slot < world->soldier_end; slot++) {
        const Entity *soldier = &world->entities[slot];
        TeamReport *report = &commanders->teams[world->slots[slot].team];
        if (is_on_foot(soldier) && vec2_distance_squared(soldier->position, report->centre) <
                                       vec2_distance_squared(report->position, report->centre))
            report->position = soldier->position;
    }
}

static int nearest_point(const World *world, Camp camp, Vec2 position, float radius_m)
{
    int nearest = NO_POINT;
    GridQuery query = grid_near(&world->point_grid, position, radius_m);
    for (const GridEntry *point = grid_next(&query); point; point = grid_next(&query)) {
        if (vec2_within(point->position, position, radius_m) &&
            point_is_wanted(&world->points[point->slot], camp)) {
            radius_m = vec2_distance(point->position, position);
            nearest = point->slot;
        }
    }
    return nearest;
}

/* Kills are public, so the dead are struck off; the living count where they were last seen. */
static void tally_enemies(Commanders *commanders)
{
    const World *world = commanders->nav->world;
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        memset(commanders->enemy_strength[camp], 0, (size_t)world->point_count * sizeof(float));
    for (int slot = 1; slot < world->unit_end; slot++) {
        const Contact *contact = &commanders->alarms->contacts[slot];
        const Entity *enemy = world_living(world, contact->enemy);
        uint32_t age_ticks = world->tick - contact->tick;
        int point = enemy && age_ticks < MEMORY_TICKS
                        ? nearest_point(world, camp_opponent(enemy->camp), contact->position,
                                        THREAT_REACH_M)
                        : NO_POINT;
        if (point != NO_POINT)
            commanders->enemy_strength[camp_opponent(enemy->camp)][point] +=
                world_profile(world, enemy)->strength * (1.0f - (float)age_ticks / MEMORY_TICKS);
    }
}

static void commit(Commanders *commanders, int team, float sign)
{
    const Team *state = &commanders->nav->world->teams[team];
    if (state->order.point != NO_POINT)
        commanders->committed[state->camp][state->order.point] +=
            sign * commanders->teams[team].strength;
}

static void tally(Commanders *commanders)
{
    const World *world = commanders->nav->world;
    tally_teams(commanders);
    tally_enemies(commanders);
    for (int point = 0; point < world->point_count; point++)
        commanders->committed[CAMP_RED][point] = commanders->committed[CAMP_BLUE][point] = 0.0f;

    for (int team = 0; team < world->team_count; team++)
        commit(commanders, team, 1.0f);
}

static Option describe(Commanders *commanders, int team, int point)
{
    const World *world = commanders->nav->world;
    const Team *state = &world->teams[team];
    const TeamReport *report = &commanders->teams[team];
    float distance_m = world->point_count <= MAX_OPTIONS
                           ? navigator_point_distance_m(commanders->nav, point, report->position)
                           : -1.0f;
    if (distance_m < 0.0f)
        distance_m = USUAL_DETOUR * vec2_distance(report->position, world->points[point].position);
    float others = commanders->committed[state->camp][point] -
                   (state->order.point == point ? report->strength : 0.0f);
    return (Option){
        .point = point,
        .want = world->points[point].purposes[state->camp].want,
        .worth = world->points[point].purposes[state->camp].worth,
        .capturable = world->points[point].capturable,
        .progress = camp_sign(state->camp) * world->points[point].progress,
        .depth = world_depth(world, state->camp, world->points[point].position),
        .travel_s = distance_m / world->rules->types[TYPE_SOLDIER].speed_mps,
        .enemy_strength = commanders->enemy_strength[state->camp][point],
        .committed = others > 0.1f ? others : 0.0f,
    };
}

/* When the list is full, the option that is least use makes way: a held point before a far one. */
static void offer(Situation *situation, Option option)
{
    if (situation->option_count < MAX_OPTIONS) {
        situation->options[situation->option_count++] = option;
        return;
    }
    Option *worst = &option;
    float worst_s = -1.0f;
    for (int i = 0; i <= MAX_OPTIONS; i++) {
        Option *rival = i < MAX_OPTIONS ? &situation->options[i] : &option;
        float rank_s = want_is_offensive(rival->want) ? rival->travel_s : 1000.0f + rival->travel_s;
        if (rank_s > worst_s && rival->point != situation->order->point) {
            worst = rival;
            worst_s = rank_s;
        }
    }
    *worst = option;
}

/* Returns whether any of the points within the radius is still to be taken. */
static bool offer_points_within(Commanders *commanders, int team, Situation *situation,
                                float radius_m)
{
    const World *world = commanders->nav->world;
    Camp camp = world->teams[team].camp;
    int present = situation->order->point;
    bool any_to_take = false;
    situation->option_count = situation->lead = 0;
    if (present != NO_POINT && point_is_wanted(&world->points[present], camp))
        offer(situation, describe(commanders, team, present));
    GridQuery query = grid_near(&world->point_grid, commanders->teams[team].position, radius_m);
    for (const GridEntry *entry = grid_next(&query); entry; entry = grid_next(&query)) {
        const Point *point = &world->points[entry->slot];
        if (!point_is_wanted(point, camp) ||
            !orders_can_reach(commanders->nav, &world->teams[team], entry->slot))
            continue;
        any_to_take |= want_is_offensive(point->purposes[camp].want);
        if (point->capturable)
            situation->lead += (point->owner == camp) - (point->owner == camp_opponent(camp));
        if (entry->slot != present)
            offer(situation, describe(commanders, team, entry->slot));
    }
    return any_to_take;
}

bool commanders_describe(Commanders *commanders, int team, Situation *situation)
{
    const World *world = commanders->nav->world;
    const Team *state = &world->teams[team];
    situation->strength = commanders->teams[team].strength;
    const CampDef *camps = world->rules->camps;
    situation->is_outnumbered =
        (float)camps[state->camp].soldiers <
        OUTNUMBERED_SHARE * (float)camps[camp_opponent(state->camp)].soldiers;
    situation->order = &state->order;
    situation->order_age_s = (float)(world->tick - state->order_tick) * TICK_S;

    float whole_map_m = vec2_length(terrain_bounds(&world->terrain).max);
    float radius_m = world->point_count <= MAX_OPTIONS ? whole_map_m : 2.0f * THREAT_REACH_M;
    while (!offer_points_within(commanders, team, situation, radius_m) && radius_m < whole_map_m)
        radius_m *= 2.0f;

    return situation->option_count > 0;
}

/* An attack has done its job once the point is ours. */
static bool needs_order(const World *world, const Team *team)
{
    if (team->order.kind == ORDER_ATTACK)
        return !want_is_offensive(world->points[team->order.point].purposes[team->camp].want);
    return team->order.kind != ORDER_DEFEND;
}

static void review(Commanders *commanders, int team)
{
    World *world = commanders->nav->world;
    const Team *state = &world->teams[team];
    Situation situation;
    if (!commanders_describe(commanders, team, &situation))
        return;
    CommanderKind kind = (CommanderKind)world->rules->camps[state->camp].commander;
    Decision decision = kind == COMMANDER_TACTICIAN ? tactician_decide(&situation)
                        : kind == COMMANDER_NEAREST ? nearest_decide(&situation)
                                                    : random_decide(&situation, &world->random);
    if (decision.kind == ORDER_NONE ||
        (decision.kind == state->order.kind && decision.point == state->order.point))
        return;

    Command command = {.kind = COMMAND_ORDER,
                       .camp = state->camp,
                       .team = state->number,
                       .order = {.kind = decision.kind, .point = decision.point}};
    memcpy(command.order.reason, decision.reason, ORDER_REASON_SIZE);
    commit(commanders, team, -1.0f);
    orders_give(commanders->nav, &command);
    commit(commanders, team, 1.0f);
}

static void give_missions(void *context, int camp)
{
    const Commanders *commanders = context;
    const World *world = commanders->nav->world;
    if (!world->commanded_remotely[camp] &&
        world->rules->camps[camp].commander == COMMANDER_TACTICIAN)
        missions_give(commanders->squads, commanders->menaces, (Camp)camp,
                      commanders->enemy_strength[camp]);
}

void commanders_think(Commanders *commanders)
{
    const World *world = commanders->nav->world;
    if (world->tick % TALLY_EVERY_TICKS == 1)
        tally(commanders);
    for (int team = 0; team < world->team_count; team++) {
        const Team *state = &world->teams[team];
        if (!world->commanded_remotely[state->camp] &&
            (needs_order(world, state) ||
             world_is_turn_of(world, state->number, REVIEW_EVERY_TICKS)))
            review(commanders, team);
    }
    parallel_for(world->threads, give_missions, commanders, CAMP_COUNT);
}
