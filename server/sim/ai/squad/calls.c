#include "calls.h"

#include "membership.h"
#include "threats.h"

/* The player and three others, from among the bots this near. */
#define CALLED_SIZE 4
#define EARSHOT_M 40.0f

/* An attack is over when the squad has held the place for this long, with no enemy in sight. */
#define CLEAR_S 5.0f

static const Entity *soldier_of(const World *world, int player)
{
    const Entity *soldier = &world->entities[world->players[player].slot];
    return entity_is_alive(soldier) && soldier->player == player ? soldier : NULL;
}

static void release(Squads *squads, Squad *squad)
{
    squads->of_player[squad->player] = NO_SQUAD;
    squad->player = NO_PLAYER;
    squad->call = CALL_CARRY_ON;
    squad->mission = (Mission){TASK_ORDER, NO_POINT};
    if (squad->count == 0)
        membership_disband(squads, squad);
}

static const Entity *nearest_free_bot(const Squads *squads, const Entity *caller)
{
    const World *world = squads->world;
    const Entity *nearest = NULL;
    GridQuery query = grid_near(&world->camps[caller->camp], caller->position, EARSHOT_M);
    for (const GridEntry *entry = grid_next(&query); entry; entry = grid_next(&query)) {
        const Entity *bot = &world->entities[entry->slot];
        const Squad *squad = squad_of(squads, bot);
        if (squad && squad->player == NO_PLAYER && entry->active && bot->player == NO_PLAYER) {
            nearest = bot;
            query.radius_squared = vec2_distance_squared(entry->position, caller->position);
        }
    }
    return nearest;
}

static void muster(Squads *squads, Squad *squad, const Entity *caller)
{
    if (squad_of(squads, caller) != squad && squad->count < MAX_SQUAD_SIZE)
        membership_move(squads, squad, caller);
    while (squad->count < CALLED_SIZE) {
        const Entity *bot = nearest_free_bot(squads, caller);
        if (!bot)
            return;
        membership_move(squads, squad, bot);
    }
}

void calls_give(Squads *squads, const Command *command)
{
    const World *world = squads->world;
    const Entity *caller = soldier_of(world, command->player);
    int index = squads->of_player[command->player];
    Squad *squad = index == NO_SQUAD ? NULL : &squads->items[index];
    if (squad && (command->call == CALL_CARRY_ON || (caller && caller->camp != squad->camp))) {
        release(squads, squad);
        squad = NULL;
    }
    if (!caller || command->call <= CALL_CARRY_ON || command->call >= CALL_COUNT ||
        (command->call == CALL_ATTACK &&
         !rect_contains(terrain_bounds(&world->terrain), command->place)))
        return;
    if (!squad)
        squad = squad_of(squads, caller);
    if (!squad || (squad->player != NO_PLAYER && squad->player != command->player))
        squad = membership_found(squads, caller->team);

    squads->of_player[command->player] = (int32_t)(squad - squads->items);
    squad->player = command->player;
    squad->call = command->call;
    squad->mission = (Mission){TASK_CALL, NO_POINT,
                               command->call == CALL_ATTACK ? command->place : caller->position};
    squad->detour.count = 0;
    squad->plan = PLAN_MARCH;
    squads->think_ticks[squad - squads->items] = world->tick;
    muster(squads, squad, caller);
}

void calls_follow_up(Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    const Player *player = &world->players[squad->player];
    bool is_done = squad->call == CALL_ATTACK && squad->plan == PLAN_HOLD &&
                   squad_plan_age_s(squad, world) >= CLEAR_S &&
                   !world_is_recent(world, squad->threat.tick, CLEAR_S);
    if (is_done || player->camp != squad->camp ||
        world->slots[player->slot].player != squad->player) {
        release(squads, squad);
        return;
    }
    const Entity *caller = soldier_of(world, squad->player);
    if (!caller)
        return;
    if (squad->call == CALL_FOLLOW || squad->call == CALL_GET_IN) {
        squad->mission.place = caller->position;
        muster(squads, squad, caller);
    } else if (squad_of(squads, caller) != squad && squad->count < MAX_SQUAD_SIZE) {
        membership_move(squads, squad, caller);
    }
}
