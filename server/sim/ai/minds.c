#include "minds.h"

#include "seats.h"
#include "squads.h"

#include <string.h>

/* Soldiers are many, and their intents keep for this long. Other units think every tick. */
#define SOLDIER_THINK_EVERY_TICKS 3

/* In a battle too large for the cache, this many neighbouring slots take their turn together. They
 * are mostly team-mates, who look at the same enemies and the same ground. */
#define LARGE_SHIFT_SLOTS 256
static_assert(PART_SLOTS % (SENSE_EVERY_TICKS * LARGE_SHIFT_SLOTS) == 0 &&
                  PART_SLOTS % (SOLDIER_THINK_EVERY_TICKS * LARGE_SHIFT_SLOTS) == 0,
              "each part has whole rounds of shifts");

#define PREFETCH_SLOTS 2

void minds_init(Minds *minds, Arena *arena, Navigator *nav)
{
    minds->nav = nav;
    minds->minds = arena_take(arena, nav->world->unit_end, sizeof *minds->minds);
    minds->senses = arena_take(arena, nav->world->unit_end, sizeof *minds->senses);
    alarms_init(&minds->alarms, arena, nav->world);
    minds->requests = arena_take(arena, nav->world->unit_end, sizeof *minds->requests);
    slot_set_init(&minds->requesting, arena, nav->world->unit_end);
    slot_set_init(&minds->listening, arena, nav->world->unit_end);
    sightings_init(&minds->sightings, arena, nav->world, &minds->alarms);
    menaces_init(&minds->menaces, arena, nav->world);
    squads_init(&minds->squads, arena, nav, &minds->alarms, &minds->menaces, minds->senses);
}

/* A respawned unit remembers nothing. */
static inline Mind *mind_of(const Minds *minds, const Entity *unit)
{
    Mind *mind = &minds->minds[entity_slot(unit->id)];
    if (mind->owner != unit->id) {
        memset(mind, 0, sizeof *mind);
        mind->owner = unit->id;
    }
    return mind;
}

static inline Senses *senses_of(const Minds *minds, const Entity *unit)
{
    Senses *senses = &minds->senses[entity_slot(unit->id)];
    if (senses->owner != unit->id)
        *senses = (Senses){unit->id};
    return senses;
}

/* Calls `act` for each run of the part's slots whose turn it is, once in `period_ticks`. */
static inline void take_turns(Minds *minds, Part part, uint32_t period_ticks,
                              void (*act)(Minds *minds, int first, int end))
{
    const World *world = minds->nav->world;
    int shift = world->unit_end < PART_SLOTS ? 1 : LARGE_SHIFT_SLOTS;
    for (int first = part.first + (int)(world->tick % period_ticks) * shift; first < part.end;
         first += (int)period_ticks * shift)
        act(minds, first, int_min(first + shift, part.end));
}

static void sense(Minds *minds, int slot)
{
    Entity *unit = &minds->nav->world->entities[slot];
    if (!entity_is_active(unit) || unit->state == STATE_RIDE)
        return;
    Senses *senses = senses_of(minds, unit);
    senses_update(senses, unit, minds->nav, &minds->alarms,
                  minds->sightings.seen[slot / PART_SLOTS]);
    if (senses->muffled.loudness_m > 0.0f)
        slot_set_add(&minds->listening, slot);
}

static void sense_run(Minds *minds, int first, int end)
{
    for (int slot = first; slot < end; slot++)
        sense(minds, slot);
}

static void sense_part(void *minds, Part part)
{
    take_turns(minds, part, SENSE_EVERY_TICKS, sense_run);
}

void minds_sense(Minds *minds)
{
    World *world = minds->nav->world;
    alarms_spread(&minds->alarms, world);
    parallel_for_parts(world->threads, sense_part, minds, world->unit_end);
    sightings_merge(&minds->sightings);
    senses_warn_of_grenades(minds->senses, world);
}

void minds_listen(Minds *minds)
{
    for (int slot = 0; (slot = slot_set_next(&minds->listening, slot)) != 0;) {
        slot_set_remove(&minds->listening, slot);
        senses_listen_round_walls(&minds->senses[slot], &minds->nav->world->entities[slot],
                                  minds->nav);
    }
}

/* The table of brains. It has no default, so that the compiler asks for one for each locomotion. */
static Intent think(Mind *mind, const Bot *bot)
{
    switch (bot->profile->locomotion) {
    case LOCOMOTION_WALK:
        if (bot->self->kind == KIND_GUARD)
            return guard_think(&mind->guard, bot);
        return bot->self->state == STATE_RIDE ? soldier_ride(&mind->soldier, bot)
                                              : soldier_think(&mind->soldier, bot);
    case LOCOMOTION_DRIVE:
        return driver_think(&mind->driver, bot);
    case LOCOMOTION_FLOAT:
        return drone_think(&mind->drone, bot);
    case LOCOMOTION_FLY:
        return pilot_think(&mind->pilot, bot);
    case LOCOMOTION_HOVER:
        return hover_pilot_think(&mind->hover_pilot, bot);
    case LOCOMOTION_NONE:
    case LOCOMOTION_COUNT:
        break;
    }
    return (Intent){0};
}

/* A driver does its thinking as its vehicle. */
static void decide(Minds *minds, int slot)
{
    World *world = minds->nav->world;
    const Entity *unit = &world->entities[slot];
    if (!entity_is_active(unit) || unit->player != NO_PLAYER ||
        (unit->state == STATE_RIDE && !entity_is_passenger(world->entities, unit)))
        return;
    const Squad *squad = squad_of(&minds->squads, unit);
    Random random = random_from_key(world->salt, world->tick, (uint32_t)slot);
    BotRequest request = {unit->state};
    Bot bot = {.world = world,
               .nav = minds->nav,
               .alarms = &minds->alarms,
               .rules = world->rules,
               .self = unit,
               .type = world_type(world, unit),
               .profile = world_profile(world, unit),
               .senses = senses_of(minds, unit),
               .menaces = &minds->menaces,
               .spots = &minds->squads.analysis.spots,
               .squad = squad,
               .member = squad ? &minds->squads.members[slot] : NULL,
               .random = &random,
               .request = &request};
    world->intents[slot] = think(mind_of(minds, unit), &bot);
    if (request.state != unit->state || request.reserves_vehicle || request.frees_vehicle ||
        request.false_alarm != NO_ENTITY) {
        minds->requests[slot] = request;
        slot_set_add(&minds->requesting, slot);
    }
}

/* In a large battle a soldier's thinking is mostly waiting for memory, so this asks for it early.
 */
__attribute__((always_inline)) static inline void prefetch_for_soldier(const Minds *minds, int slot)
{
    const World *world = minds->nav->world;
    const Member *member = &minds->squads.members[slot];
    const Squad *squad = &minds->squads.items[member->squad];
    __builtin_prefetch(&world->entities[entity_slot(minds->senses[slot].last_enemy.enemy)]);
    __builtin_prefetch(&squad->player);
    __builtin_prefetch(&squad->objective);
    __builtin_prefetch(&squad->threat);
    __builtin_prefetch(&squad->detour);
    __builtin_prefetch(&minds->squads.analysis.spots.items[int_max(member->spot, 0)]);
    __builtin_prefetch(&minds->nav->trips[slot]);
    __builtin_prefetch(&minds->nav->trips[slot].waypoints);
    __builtin_prefetch(&world->gear[slot]);
    __builtin_prefetch(&world->suppressions[slot]);
}

static void decide_run(Minds *minds, int first, int end)
{
    for (int slot = first; slot < end; slot++) {
        if (slot + PREFETCH_SLOTS < end)
            prefetch_for_soldier(minds, slot + PREFETCH_SLOTS);
        decide(minds, slot);
    }
}

static void decide_part(void *context, Part part)
{
    Minds *minds = context;
    int soldier_end = int_clamp(minds->nav->world->soldier_end, part.first, part.end);
    take_turns(minds, (Part){part.index, part.first, soldier_end}, SOLDIER_THINK_EVERY_TICKS,
               decide_run);
    for (int slot = soldier_end; slot < part.end; slot++)
        decide(minds, slot);
}

static void grant(Minds *minds, Entity *unit, BotRequest request)
{
    unit->state = request.state;
    if (request.frees_vehicle)
        seats_cancel_reservation(minds->nav->world, unit);
    if (request.reserves_vehicle)
        seats_reserve_nearest(minds->nav->world, unit);
    if (request.false_alarm != NO_ENTITY)
        alarms_clear(&minds->alarms, request.false_alarm);
}

void minds_think(Minds *minds)
{
    World *world = minds->nav->world;
    squads_think(&minds->squads);
    parallel_for_parts(world->threads, decide_part, minds, world->unit_end);
    for (int slot = 0; (slot = slot_set_next(&minds->requesting, slot)) != 0;) {
        slot_set_remove(&minds->requesting, slot);
        grant(minds, &world->entities[slot], minds->requests[slot]);
    }
}

void minds_learn(Minds *minds)
{
    danger_update(&minds->squads.danger, minds->nav->world, &minds->alarms);
    menaces_update(&minds->menaces, minds->nav->world, &minds->alarms);
}
