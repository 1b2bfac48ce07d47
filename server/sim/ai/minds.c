#include "minds.h"

#include <stddef.h>
#include <string.h>

/* Soldiers are many, and their intents keep for this long. Other units think every tick. */
#define SOLDIER_THINK_EVERY_TICKS 3

#define CACHE_LINE_BYTES 64

void minds_init(Minds *minds, Arena *arena, Navigator *nav)
{
    minds->nav = nav;
    minds->minds = arena_take(arena, nav->world->unit_end, sizeof *minds->minds);
    alarms_init(&minds->alarms, arena, nav->world);
}

/* NULL for a unit that does nothing of its own. A respawned one remembers nothing. */
static Mind *mind_of(const Minds *minds, const Entity *unit)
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

static inline void prefetch_bytes(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)start + offset);
    __builtin_prefetch((const char *)start + size - 1);
}

/* In a large battle a unit's records have left the cache since its last turn. */
static inline void prefetch_records(const Minds *minds, int slot)
{
    const World *world = minds->nav->world;
    if (slot >= world->unit_end)
        return;
    prefetch_bytes(&world->entities[slot], sizeof(Entity));
    prefetch_bytes(&minds->minds[slot], sizeof(Mind));
    __builtin_prefetch(&world->wounds[slot].tick);
}

void minds_sense(Minds *minds)
{
    World *world = minds->nav->world;
    alarms_spread(&minds->alarms, world);
    int first = SENSE_EVERY_TICKS - (int)(world->tick % SENSE_EVERY_TICKS);
    for (int slot = first; slot < world->unit_end; slot += SENSE_EVERY_TICKS) {
        prefetch_records(minds, slot + 2 * SENSE_EVERY_TICKS);
        Mind *mind = mind_of(minds, &world->entities[slot]);
        if (mind)
            senses_update(&mind->senses, &world->entities[slot], minds->nav, &minds->alarms);
    }
}

static Intent think(Mind *mind, const Bot *bot)
{
    switch (bot->self->kind) {
    case KIND_GUARD:
        return guard_think(&mind->guard, bot);
    case KIND_DRONE:
        return drone_think(&mind->drone, bot);
    case KIND_TANK:
        return tank_think(&mind->tank, bot);
    case KIND_AIRCRAFT:
        return pilot_think(&mind->pilot, bot);
    default:
        return soldier_think(&mind->soldier, bot);
    }
}

static void take_turn(Minds *minds, int slot)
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
    int first = SOLDIER_THINK_EVERY_TICKS - (int)(world->tick % SOLDIER_THINK_EVERY_TICKS);
    for (int slot = first; slot < world->soldier_end; slot += SOLDIER_THINK_EVERY_TICKS) {
        int soon = slot + 2 * SOLDIER_THINK_EVERY_TICKS;
        int later = slot + 5 * SOLDIER_THINK_EVERY_TICKS;
        if (later < world->soldier_end) {
            prefetch_records(minds, later);
            prefetch_bytes(&minds->nav->trips[later], offsetof(Trip, waypoints[1]));
            navigator_prefetch(minds->nav, &world->entities[soon]);
        }
        take_turn(minds, slot);
    }
    for (int slot = world->soldier_end; slot < world->unit_end; slot++)
        take_turn(minds, slot);
}
