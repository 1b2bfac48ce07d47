#include "squads.h"

#include "calls.h"
#include "membership.h"
#include "patience.h"
#include "plans.h"
#include "roles.h"
#include "shifts.h"
#include "threats.h"

#define ENLIST_EVERY_TICKS 12

/* Members scan by turns, and each at least once in so many looks. */
#define MAX_SCAN_TURNS 3

void squads_init(Squads *squads, Arena *arena, Navigator *nav, const Alarms *alarms,
                 const Menaces *menaces, const Senses *senses)
{
    World *world = nav->world;
    *squads = (Squads){world, nav, alarms, menaces, senses};
    analysis_init(&squads->analysis, arena, nav);
    danger_init(&squads->danger, arena, &squads->analysis.areas);
    int end = NO_SQUAD + 1;
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        int capacity = world->rules->camps[camp].soldiers + MAX_PLAYERS + 1;
        squads->camps[camp] = (CampSquads){end, end, arena_take(arena, capacity, sizeof(int32_t))};
        router_init(&squads->camps[camp].router, arena, &squads->analysis.areas);
        slot_set_init(&squads->camps[camp].due, arena, world->soldier_end);
        end += capacity;
    }
    squads->members = arena_take(arena, world->soldier_end, sizeof *squads->members);
    squads->patience = arena_take(arena, world->soldier_end, sizeof *squads->patience);
    squads->items = arena_take(arena, end, sizeof *squads->items);
    squads->think_ticks = arena_take(arena, end, sizeof *squads->think_ticks);
    squads->last_numbers = arena_take(arena, world->team_count, sizeof *squads->last_numbers);
    squads->escorts = arena_take(arena, world->unit_end, sizeof *squads->escorts);
}

/* On a route each soldier keeps its own count of the waypoints, so the leader's goal stands in. */
static Objective objective_of(const World *world, const Squad *squad)
{
    const Mission *mission = &squad->mission;
    const Order *order = &world->teams[squad->team].order;
    int point = mission->task == TASK_ORDER ? order->point : mission->point;
    if (point != NO_POINT)
        return objective_at_point(world, point, squad->camp);
    if (mission->task != TASK_ORDER)
        return (Objective){true,           false,         NO_POINT, mission->task == TASK_CALL,
                           mission->place, PLACE_RADIUS_M};
    const Goal *goal = &world->goals[squad->members[0]];
    return (Objective){
        order->waypoint_count > 0, false, NO_POINT, false, goal->position, goal->radius_m};
}

/* An enemy whom only one member sees must be seen again before the fog closes. */
static int scan_turns(const World *world, const Squad *squad)
{
    int lingering = (int)ticks_from_seconds(world->rules->senses.fog_linger_s) / SENSE_EVERY_TICKS;
    return int_max(int_min(squad->count, int_min(MAX_SCAN_TURNS, lingering)), 1);
}

static void take_stock(const Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    squad->strength = 0.0f;
    squad->can_pierce = false;
    int turns = scan_turns(world, squad);
    for (int i = squad->count - 1; i >= 0; i--) {
        const Entity *soldier = &world->entities[squad->members[i]];
        if (soldier->player == NO_PLAYER || i == squad->count - 1)
            squad->position = soldier->position;
        Member *member = &squads->members[squad->members[i]];
        member->scan_turns = (uint8_t)turns;
        member->scan_turn = (uint8_t)(i % turns);
        squad->strength += world_profile(world, soldier)->strength;
        squad->can_pierce |= world_can_pierce(world, soldier);
    }
    if (squad->mission.task != TASK_CALL && world->tick >= squad->mission.until_tick)
        squad->mission = (Mission){TASK_ORDER, NO_POINT};

    Objective objective = objective_of(world, squad);
    if (objective.point != squad->objective.point || objective.want != squad->objective.want) {
        squad->detour.count = 0;
        squad->next_route_tick = 0;
    }
    squad->objective = objective;
}

static void think(Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    const CampDef *camp = &world->rules->camps[squad->camp];
    squads->think_ticks[squad - squads->items] = shift_next_tick(
        world, squad->members[0], ticks_from_seconds(world->rules->skills[camp->skill].decision_s));
    /* Asked for together, these waits for memory overlap. */
    for (int i = 0; i < squad->count; i++) {
        int slot = squad->members[i];
        __builtin_prefetch(&squads->senses[slot]);
        __builtin_prefetch(&squads->patience[slot]);
        __builtin_prefetch(&world->entities[slot]);
        __builtin_prefetch(&world->entities[slot].ammo);
        __builtin_prefetch(&squads->analysis.spots.items[int_max(squads->members[slot].spot, 0)]);
    }
    if (squad->player != NO_PLAYER)
        calls_follow_up(squads, squad);
    if (squad->count == 0 || !membership_review(squads, squad))
        return;
    take_stock(squads, squad);
    if (camp->tactics)
        threat_assess(squads, squad);
    plan_choose(squads, squad);
    roles_assign(squads, squad);
    patience_move_idlers(squads, squad);
}

typedef struct Enlisting {
    Squads *squads;
    Camp camp;
} Enlisting;

static void enlist_run(void *context, int first, int end)
{
    const Enlisting *enlisting = context;
    Squads *squads = enlisting->squads;
    for (int slot = first; slot < end; slot++) {
        const Entity *soldier = &squads->world->entities[slot];
        if (soldier->camp == enlisting->camp && squad_index_of(squads, soldier) == NO_SQUAD &&
            entity_is_alive(soldier) && soldier->state != STATE_RIDE &&
            squads->senses[slot].owner == soldier->id)
            membership_enlist(squads, soldier);
    }
}

/* They think in their leaders' order, so that neighbours follow one another and share the cache. */
static void think_for_camp(void *context, int camp)
{
    Squads *squads = context;
    const World *world = squads->world;
    CampSquads *own = &squads->camps[camp];
    shifts_take_turns(world, (Part){.end = world->soldier_end}, ENLIST_EVERY_TICKS, enlist_run,
                      &(Enlisting){squads, (Camp)camp});
    for (int index = own->first; index < own->end; index++) {
        Squad *squad = &squads->items[index];
        if (world->tick < squads->think_ticks[index])
            continue;
        if (squad->count > 0)
            slot_set_add(&own->due, squad->members[0]);
        else
            think(squads, squad);
    }
    for (int slot = 0; (slot = slot_set_next(&own->due, slot)) != 0;) {
        slot_set_remove(&own->due, slot);
        int index = squads->members[slot].squad;
        if (index != NO_SQUAD && world->tick >= squads->think_ticks[index])
            think(squads, &squads->items[index]);
    }
}

void squads_think(Squads *squads)
{
    analysis_update(&squads->analysis, squads->nav);
    parallel_for(squads->world->threads, think_for_camp, squads, CAMP_COUNT);
}
