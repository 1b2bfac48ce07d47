#include "match_state.h"

#include "calls.h"
#include "capture.h"
#include "damage.h"
#include "daylight.h"
#include "movement.h"
#include "objectives.h"
#include "orders.h"
#include "players.h"
#include "pointing.h"
#include "projectiles.h"
#include "respawn.h"
#include "seats.h"
#include "tickets.h"
#include "weapons.h"

#include <stdlib.h>

/* The searches for ways and sounds, and the crowd, share nothing that changes. */
enum {
    TASK_CROWD,
    TASK_SOUNDS,
    FIRST_SEARCH_TASK,
    PREPARING_TASKS = FIRST_SEARCH_TASK + NAVIGATOR_SEARCHES
};

static void prepare(void *context, int task)
{
    Match *match = context;
    if (task == TASK_CROWD)
        world_update_crowd(&match->world);
    else if (task == TASK_SOUNDS)
        minds_listen(&match->minds);
    else
        navigator_search(&match->nav, task - FIRST_SEARCH_TASK);
}

/* Everyone decides and fires from the same state, and only then do wounds land and bodies move. */
static void play_tick(Match *match)
{
    World *world = &match->world;

    if (world->index_is_stale)
        world_index_afresh(world);
    navigator_work(&match->nav);
    minds_sense(&match->minds);
    parallel_for(world->threads, prepare, match, PREPARING_TASKS);
    commanders_think(&match->commanders);
    minds_think(&match->minds);
    players_act(world);

    weapons_fire(&match->volley);
    projectiles_fly(world);
    seats_use(world);
    damage_land(world);
    minds_learn(&match->minds);
    respawn_step(world);

    movement_step(&match->nav);
    world_index(world);
    players_remember_positions(world);
    objectives_settle(world);
    capture_step(world);
    tickets_step(world);
    daylight_step(world);
}

static bool has_built_in_commander(const World *world, Camp camp)
{
    return world->rules->camps[camp].commander != COMMANDER_NONE;
}

static void obey(Match *match, const Command *command)
{
    World *world = &match->world;
    bool has_camp = command->camp == CAMP_RED || command->camp == CAMP_BLUE;
    bool has_player = command->player >= 1 && command->player <= MAX_PLAYERS;
    if (command->kind == COMMAND_JOIN && has_player && has_camp)
        players_join(world, command->player, command->camp,
                     command->picks_type ? command->type : NO_TYPE);
    else if (command->kind == COMMAND_PICK_TYPE && has_player)
        players_pick_type(world, command->player, command->type);
    else if (command->kind == COMMAND_PICK_SPAWN && has_player)
        world->players[command->player].spawn = command->spawn;
    else if (command->kind == COMMAND_CALL && has_player)
        calls_give(&match->minds.squads, command);
    else if (command->kind == COMMAND_POINT_OUT && has_player)
        pointing_obey(world, &match->minds.menaces, command);
    else if (command->kind == COMMAND_STEP_AWAY && has_player)
        players_step_away(world, command->player);
    else if (command->kind == COMMAND_LEAVE && has_player)
        players_leave(world, command->player);
    else if (command->kind == COMMAND_INTENT && has_player)
        players_set_intent(world, command->player, command->intent, command->item,
                           command->seen_tick);
    else if ((command->kind == COMMAND_TAKE_COMMAND || command->kind == COMMAND_RELEASE_COMMAND) &&
             has_camp)
        world->commanded_remotely[command->camp] =
            command->kind == COMMAND_TAKE_COMMAND || !has_built_in_commander(world, command->camp);
    else if (command->kind == COMMAND_ORDER)
        orders_give(&match->nav, command);
}

const Frame *match_publish(Match *match)
{
    const World *world = &match->world;
    match->frame = (Frame){
        .tick = world->tick,
        .rules = world->rules,
        .terrain = &world->terrain,
        .entities = world->entities,
        .goals = world->goals,
        .intents = world->intents,
        .slot_count = world->slot_end,
        .unit_end = world->unit_end,
        .points = world->points,
        .point_count = world->point_count,
        .point_capacity = world->point_capacity,
        .teams = world->teams,
        .team_count = world->team_count,
        .players = world->players,
        .events = world->events,
        .event_count = world->event_count,
        .tickets = {world->tickets[CAMP_RED], world->tickets[CAMP_BLUE]},
        .keeps_tickets = world->keeps_tickets,
        .time_of_day = world->time_of_day,
        .daylight = world->daylight,
        .outcome = world->outcome,
        .counts = world->counts,
    };
    return &match->frame;
}

void match_use_threads(Match *match, ParallelFor threads)
{
    match->world.threads = threads;
}

const Frame *match_step(Match *match, const Command *commands, int command_count)
{
    World *world = &match->world;
    world->tick++;
    world->event_count = 0;
    for (int i = 0; i < command_count; i++)
        obey(match, &commands[i]);
    if (world->outcome == OUTCOME_UNDECIDED)
        play_tick(match);
    else
        for (int slot = 1; slot < world->slot_end; slot++)
            world->entities[slot].velocity = world->entities[slot].drive = (Vec2){0};
    return match_publish(match);
}

static bool set_up(Match *match, const MatchDef *def, uint64_t seed)
{
    World *world = &match->world;
    if (!world_init(world, &match->arena, def, seed))
        return false;
    objectives_begin(world);
    respawn_place_crates(world);
    if (!navigator_init(&match->nav, &match->arena, world))
        return false;
    volley_init(&match->volley, &match->arena, world);
    minds_init(&match->minds, &match->arena, &match->nav);
    commanders_init(&match->commanders, &match->arena, &match->minds.squads, &match->minds.menaces);
    if (match->arena.exhausted)
        return false;
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        world->commanded_remotely[camp] = !has_built_in_commander(world, camp);
    respawn_place_units(world);
    daylight_step(world);
    world_index_afresh(world);
    match_publish(match);
    return true;
}

Match *match_create(const MatchDef *def, uint64_t seed)
{
    DefFault fault;
    Match *match = match_def_check(def, &fault) ? calloc(1, sizeof *match) : NULL;
    if (match && !set_up(match, def, seed)) {
        match_destroy(match);
        return NULL;
    }
    return match;
}

void match_destroy(Match *match)
{
    if (!match)
        return;
    navigator_free(&match->nav);
    world_free(&match->world);
    arena_free(&match->arena);
    free(match);
}
