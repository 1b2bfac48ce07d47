#include "membership.h"

/* A squad takes in newcomers up to this size, and a remnant up to MAX_SQUAD_SIZE. */
#define SQUAD_SIZE 4
#define REMNANT_SIZE 2

#define JOIN_M 14.0f
#define STRAGGLER_M 26.0f
#define MAX_NUMBER 99

static int index_of(const Squads *squads, const Squad *squad)
{
    return (int)(squad - squads->items);
}

Squad *membership_found(Squads *squads, int team)
{
    CampSquads *camp = &squads->camps[squads->world->teams[team].camp];
    int index = camp->spare_count > 0 ? camp->spares[--camp->spare_count] : camp->end++;
    squads->last_numbers[team] = (uint8_t)(squads->last_numbers[team] % MAX_NUMBER + 1);
    squads->items[index] = (Squad){.camp = squads->world->teams[team].camp,
                                   .team = team,
                                   .number = squads->last_numbers[team],
                                   .mission.point = NO_POINT,
                                   .objective.point = NO_POINT,
                                   .plan = PLAN_MARCH,
                                   .reason = REASON_ORDER,
                                   .plan_tick = squads->world->tick};
    squads->think_ticks[index] = squads->world->tick;
    return &squads->items[index];
}

void membership_disband(Squads *squads, const Squad *squad)
{
    CampSquads *camp = &squads->camps[squad->camp];
    camp->spares[camp->spare_count++] = index_of(squads, squad);
    squads->think_ticks[index_of(squads, squad)] = NEVER;
}

static void strike_off(Squads *squads, Squad *squad, int slot)
{
    int kept = 0;
    for (int i = 0; i < squad->count; i++)
        if (squad->members[i] != slot)
            squad->members[kept++] = squad->members[i];
    squad->count = kept;
    squads->members[slot] = (Member){0};
    if (kept == 0 && squad->player == NO_PLAYER)
        membership_disband(squads, squad);
}

void membership_move(Squads *squads, Squad *squad, const Entity *soldier)
{
    int slot = entity_slot(soldier->id);
    if (squads->members[slot].squad != NO_SQUAD)
        strike_off(squads, &squads->items[squads->members[slot].squad], slot);
    squads->members[slot] =
        (Member){soldier->id,   index_of(squads, squad), ROLE_MOVE,
                 squad->reason, .spot = NO_SPOT,         .failed_spot = NO_SPOT};
    if (squad->count == 0)
        squad->position = soldier->position;
    squad->members[squad->count++] = slot;
}

/* Another of the team, with no mission of its own and no more than `largest` in it. */
static Squad *find_neighbour(const Squads *squads, const Entity *soldier, int largest)
{
    const World *world = squads->world;
    GridQuery query = grid_near(&world->camps[soldier->camp], soldier->position, JOIN_M);
    for (const GridEntry *entry = grid_next(&query); entry; entry = grid_next(&query)) {
        if (entry->slot >= world->soldier_end || world->slots[entry->slot].team != soldier->team)
            continue;
        Squad *squad = squad_of(squads, &world->entities[entry->slot]);
        if (squad && squad != squad_of(squads, soldier) && squad->count <= largest &&
            squad->mission.task == TASK_ORDER &&
            vec2_within(squad->position, soldier->position, JOIN_M))
            return squad;
    }
    return NULL;
}

void membership_enlist(Squads *squads, const Entity *soldier)
{
    /* Its last life may still be on a list, and each slot holds at most one squad open. */
    int slot = entity_slot(soldier->id);
    if (squads->members[slot].squad != NO_SQUAD)
        strike_off(squads, &squads->items[squads->members[slot].squad], slot);
    Squad *squad = find_neighbour(squads, soldier, SQUAD_SIZE - 1);
    membership_move(squads, squad ? squad : membership_found(squads, soldier->team), soldier);
}

static bool belongs(const Squads *squads, const Squad *squad, int slot)
{
    const World *world = squads->world;
    const Entity *soldier = world_living(world, squads->members[slot].owner);
    if (!soldier || (squad->player != NO_PLAYER && soldier->player == squad->player))
        return soldier != NULL;
    if (soldier->state == STATE_RIDE && !entity_is_passenger(world->entities, soldier))
        return false;
    return squad->player != NO_PLAYER || slot == squad->members[0] ||
           vec2_within(soldier->position, world->entities[squad->members[0]].position, STRAGGLER_M);
}

bool membership_review(Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    for (int i = 0; i < squad->count;) {
        if (belongs(squads, squad, squad->members[i]))
            i++;
        else
            strike_off(squads, squad, squad->members[i]);
    }
    bool is_remnant = squad->count > 0 && squad->count <= REMNANT_SIZE &&
                      squad->mission.task == TASK_ORDER && squad->plan == PLAN_MARCH;
    Squad *other = is_remnant ? find_neighbour(squads, &world->entities[squad->members[0]],
                                               MAX_SQUAD_SIZE - squad->count)
                              : NULL;
    while (other && squad->count > 0)
        membership_move(squads, other, &world->entities[squad->members[0]]);
    return squad->count > 0;
}
