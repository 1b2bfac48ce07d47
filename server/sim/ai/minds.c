#include "minds.h"

#include "seats.h"
#include "shifts.h"
#include "squads.h"

#include <string.h>

/* Soldiers are many, and their intents keep for this long. Other units think every tick. */
#define SOLDIER_THINK_EVERY_TICKS 3

static_assert(PART_SLOTS % (SENSE_EVERY_TICKS * LARGE_SHIFT_SLOTS) == 0 &&
                  PART_SLOTS % (SOLDIER_THINK_EVERY_TICKS * LARGE_SHIFT_SLOTS) == 0,
              "each part has whole rounds of shifts");

#define PREFETCH_SLOTS 2

void minds_init(Minds *minds, Arena *arena, Navigator *nav)
{
    minds->nav = nav;
    minds->minds = arena_take(arena, nav->world->unit_end, sizeof *minds->minds);
    minds->senses = arena_take(arena, nav->world->unit_end, sizeof *minds->senses);
    minds->is_waiting = arena_take(arena, nav->world->unit_end, sizeof *minds->is_waiting);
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

static void sense(Minds *minds, int slot)
{
    Entity *unit = &minds->nav->world->entities[slot];
    if (!entity_is_active(unit))
        return;
    minds->is_waiting[slot] = false;
    if (unit->state == STATE_RIDE)
        return;
    Senses *senses = senses_of(minds, unit);
    senses_update(senses, unit, minds->nav, &minds->alarms, squad_scans_for(&minds->squads, unit),
                  minds->sightings.seen[slot / PART_SLOTS]);
    if (senses->muffled.loudness_m > 0.0f)
        slot_set_add(&minds->listening, slot);
}

static void sense_run(void *minds, int first, int end)
{
    for (int slot = first; slot < end; slot++)
        sense(minds, slot);
}

static void sense_part(void *context, Part part)
{
    Minds *minds = context;
    shifts_take_turns(minds->nav->world, part, SENSE_EVERY_TICKS, sense_run, minds);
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

static bool is_waiting(const Bot *bot, const Intent *intent)
{
    bool stays = vec2_is_zero(intent->move);
    bool is_moving = entity_is_moving(bot->self);
    return stays & !is_moving & !intent->use & (bot->self->state != STATE_RIDE) &
           !bot->nav->has_request[entity_slot(bot->self->id)] &
           (bot->request->ready_tick > bot->world->tick + SOLDIER_THINK_EVERY_TICKS);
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
    BotRequest request = {unit->state, .ready_tick = NEVER};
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
    Intent intent = think(mind_of(minds, unit), &bot);
    world_set_intent(world, slot, intent);
    minds->is_waiting[slot] = is_waiting(&bot, &intent);
    if (request.state != unit->state || request.reserves_vehicle || request.frees_vehicle ||
        request.false_alarm != NO_ENTITY) {
        minds->requests[slot] = request;
        slot_set_add(&minds->requesting, slot);
    }
}

/* In a large battle a soldier's thinking is mostly waiting for memory, so these ask for it early:
 * first for its own records, and then for what those name. */
__attribute__((always_inline)) static inline void prefetch_own(const Minds *minds, int slot)
{
    const World *world = minds->nav->world;
    __builtin_prefetch(&world->entities[slot]);
    __builtin_prefetch(&world->entities[slot].team);
    __builtin_prefetch(&world->gear[slot]);
    __builtin_prefetch(&world->suppressions[slot]);
    __builtin_prefetch(&world->crowd.separation[slot]);
    __builtin_prefetch(&minds->senses[slot]);
    __builtin_prefetch(&minds->senses[slot].blast.tick);
    __builtin_prefetch(&minds->squads.members[slot].squad);
    __builtin_prefetch(&minds->minds[slot]);
    __builtin_prefetch(&minds->minds[slot].soldier.wound_tick);
    __builtin_prefetch(&minds->minds[slot].soldier.next_vehicle_tick);
    __builtin_prefetch(&minds->nav->trips[slot]);
    __builtin_prefetch(&minds->nav->trips[slot].waypoints);
}

__attribute__((always_inline)) static inline void prefetch_others(const Minds *minds, int slot)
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
}

/* One who is waiting has nothing to decide until it has looked again, or is hit. */
static void decide_run(void *context, int first, int end)
{
    Minds *minds = context;
    const World *world = minds->nav->world;
    IndexBatch due;
    due.count = 0;
    for (int slot = first; slot < end; slot++) {
        bool is_hit = world->tick - world->wounds[slot].tick <= SOLDIER_THINK_EVERY_TICKS;
        index_batch_offer(&due, slot, !minds->is_waiting[slot] | is_hit);
    }
    for (int i = 0; i < due.count; i++) {
        if (i + 2 * PREFETCH_SLOTS < due.count)
            prefetch_own(minds, due.kept[i + 2 * PREFETCH_SLOTS]);
        if (i + PREFETCH_SLOTS < due.count)
            prefetch_others(minds, due.kept[i + PREFETCH_SLOTS]);
        decide(minds, due.kept[i]);
    }
}

static void decide_part(void *context, Part part)
{
    Minds *minds = context;
    int soldier_end = int_clamp(minds->nav->world->soldier_end, part.first, part.end);
    shifts_take_turns(minds->nav->world, (Part){part.index, part.first, soldier_end},
                      SOLDIER_THINK_EVERY_TICKS, decide_run, minds);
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
