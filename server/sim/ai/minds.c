#include "minds.h"

#include <string.h>

/* Soldiers are many, and their intents keep for this long. Other units think every tick. */
#define SOLDIER_THINK_EVERY_TICKS 3

/* In a battle too large for the cache, this many neighbouring slots take their turn together. They
 * are mostly team-mates, who look at the same enemies and the same ground. */
#define LARGE_SHIFT_SLOTS 256

void minds_init(Minds *minds, Arena *arena, Navigator *nav)
{
    minds->nav = nav;
    minds->minds = arena_take(arena, nav->world->unit_end, sizeof *minds->minds);
    alarms_init(&minds->alarms, arena, nav->world);
}

/* NULL for a unit that does nothing of its own. A respawned one remembers nothing. */
static inline Mind *mind_of(const Minds *minds, const Entity *unit)
{
    if (!entity_is_active(unit) || unit->state == STATE_RIDE)
        return NULL;
    Mind *mind = &minds->minds[entity_slot(unit->id)];
    if (mind->owner != unit->id) {
        memset(mind, 0, sizeof *mind);
        mind->owner = unit->id;
    }
    return mind;
}

/* Calls `act` for the slots below `end` whose turn it is, once in `period_ticks` for each. */
static inline void take_turns(Minds *minds, int end, uint32_t period_ticks,
                              void (*act)(Minds *minds, int slot))
{
    const World *world = minds->nav->world;
    int shift = world->unit_end < SENSE_EVERY_TICKS * LARGE_SHIFT_SLOTS ? 1 : LARGE_SHIFT_SLOTS;
    for (int first = (int)(world->tick % period_ticks) * shift; first < end;
         first += (int)period_ticks * shift)
        for (int slot = first; slot < int_min(first + shift, end); slot++)
            act(minds, slot);
}

static void sense(Minds *minds, int slot)
{
    Entity *unit = &minds->nav->world->entities[slot];
    Mind *mind = mind_of(minds, unit);
    if (mind)
        senses_update(&mind->senses, unit, minds->nav, &minds->alarms);
}

void minds_sense(Minds *minds)
{
    World *world = minds->nav->world;
    alarms_spread(&minds->alarms, world);
    take_turns(minds, world->unit_end, SENSE_EVERY_TICKS, sense);
}

static Intent think(Mind *mind, const Bot *bot)
{
    switch (bot->self->kind) {
    case KIND_GUARD:
        return guard_think(&mind->guard, bot);
    case KIND_DRONE:
        return drone_think(&mind->drone, bot);
    case KIND_TANK:
        return driver_think(&mind->driver, bot);
    case KIND_AIRCRAFT:
        return pilot_think(&mind->pilot, bot);
    default:
        return soldier_think(&mind->soldier, bot);
    }
}

static void decide(Minds *minds, int slot)
{
    World *world = minds->nav->world;
    Entity *unit = &world->entities[slot];
    Mind *mind = mind_of(minds, unit);
    if (!mind || unit->player != NO_PLAYER)
        return;
    Bot bot = {world, minds->nav, &minds->alarms, world->rules, unit, &mind->senses};
    world->intents[slot] = think(mind, &bot);
}

void minds_think(Minds *minds)
{
    const World *world = minds->nav->world;
    take_turns(minds, world->soldier_end, SOLDIER_THINK_EVERY_TICKS, decide);
    for (int slot = world->soldier_end; slot < world->unit_end; slot++)
        decide(minds, slot);
}
