#include "senses.h"

#include "view.h"

#define MAX_THREAT_RAYS 3
#define MAX_SPARE_RAYS 4

/* A new enemy must be this much more pressing to draw the aim off the present one. */
#define SWITCH_FACTOR 1.8f

#define HEARING_REST_TICKS (2 * TICKS_PER_SECOND)

/* Being hit tells the direction but not the distance, so the victim looks this far that way. */
#define GUESSED_SHOOTER_M 10.0f

static uint32_t exposure_from_now(const World *world)
{
    return world->tick + ticks_from_seconds(world->rules->senses.fog_linger_s) + 1;
}

static bool look_at(const GridEntry *entry, const Entity *unit, World *world, Alarms *alarms)
{
    if (!entry->airborne && !entity_is_airborne(unit) &&
        !world_line_of_sight(world, unit->position, entry->position))
        return false;
    Entity *enemy = &world->entities[entry->slot];
    enemy->exposed_until_tick = exposure_from_now(world);
    if (entry->active)
        alarms_report(alarms, world, enemy);
    return true;
}

typedef struct Sighting {
    Candidate target; /* its entry is NULL when there is nothing to shoot at */
    bool any_enemy;
} Sighting;

static void consider(Sighting *sighting, View *view, int index, const Entity *unit, World *world,
                     Alarms *alarms)
{
    Candidate candidate = view_take(view, index);
    if (!look_at(candidate.entry, unit, world, alarms))
        return;
    sighting->any_enemy |= candidate.entry->active;
    if (candidate.urgency > SWITCH_FACTOR * sighting->target.urgency)
        sighting->target = candidate;
}

static void look_for_threats(Sighting *sighting, View *view, EntityId present, const Entity *unit,
                             World *world, Alarms *alarms)
{
    for (int i = view->count - 1; i >= 0 && present != NO_ENTITY; i--)
        if (view->candidates[i].entry->slot == entity_slot(present))
            consider(sighting, view, i, unit, world, alarms);
    for (int rays = 0; rays < MAX_THREAT_RAYS; rays++) {
        int index = view_most_urgent(view, SWITCH_FACTOR * sighting->target.urgency);
        if (index < 0)
            return;
        consider(sighting, view, index, unit, world, alarms);
    }
}

/* Keeps the known in sight, and tries the unknown in rotation, as most of those are behind walls.
 */
static void look_around(Sighting *sighting, View *view, const Entity *unit, World *world,
                        Alarms *alarms)
{
    uint32_t just_confirmed = exposure_from_now(world) - SENSE_EVERY_TICKS + 1;
    for (int rays = 0; rays < MAX_SPARE_RAYS; rays++) {
        int index = view_next_to_fade(view, world->tick, just_confirmed);
        if (index < 0)
            break;
        consider(sighting, view, index, unit, world, alarms);
    }
    uint32_t turn = (world->tick / SENSE_EVERY_TICKS) * 7919u + unit->id;
    for (int rays = 0; rays < MAX_SPARE_RAYS && view->count > 0;) {
        int index = (int)(turn++ % (uint32_t)view->count);
        const Candidate *candidate = &view->candidates[index];
        bool wanted_as_target = !sighting->target.entry && candidate->entry->active;
        if (wanted_as_target || candidate->exposed_until_tick <= world->tick) {
            consider(sighting, view, index, unit, world, alarms);
            rays++;
        } else {
            view_take(view, index);
        }
    }
}

static Sighting look(const Senses *senses, const Entity *unit, World *world, Alarms *alarms)
{
    View view;
    Sighting sighting = {0};
    view_gather(&view, world, unit);
    look_for_threats(&sighting, &view, senses->enemy, unit, world, alarms);
    look_around(&sighting, &view, unit, world, alarms);
    return sighting;
}

/* How far an enemy can be heard: a still one is silent. */
static float loudness_m(const World *world, const GridEntry *enemy)
{
    const SensesDef *def = &world->rules->senses;
    if (!enemy->active || enemy->airborne)
        return 0.0f;
    if (world->tick < world->gear[enemy->slot].loud_until_tick)
        return float_max(def->gunfire_m, def->hearing_m);
    return entity_is_moving(&world->entities[enemy->slot]) ? def->hearing_m : 0.0f;
}

/* Tries one sound a turn, as finding the way round walls is costly. */
static void listen(Senses *senses, const Entity *person, Navigator *nav)
{
    const World *world = nav->world;
    const SensesDef *def = &world->rules->senses;
    const GridEntry *sounds[8];
    uint32_t count = 0;
    GridQuery query = grid_near(&world->camps[camp_opponent(person->camp)], person->position,
                                float_max(def->gunfire_m, def->hearing_m));
    for (const GridEntry *enemy = grid_next(&query);
         enemy && count < sizeof sounds / sizeof sounds[0]; enemy = grid_next(&query))
        if (vec2_distance(enemy->position, person->position) < loudness_m(world, enemy))
            sounds[count++] = enemy;
    if (count == 0)
        return;
    const GridEntry *sound = sounds[world->tick / SENSE_EVERY_TICKS % count];
    if (navigator_sound_carries(nav, person, sound->position, loudness_m(world, sound))) {
        senses->noise = sound->position;
        senses->noise_tick = world->tick;
    }
}

static void attend_to_the_unseen(Senses *senses, const Entity *person, Navigator *nav,
                                 const Alarms *alarms)
{
    const World *world = nav->world;
    const Wound *wound = &world->wounds[entity_slot(person->id)];
    const Contact *alarm = alarms_nearest(alarms, &alarms->raised[person->camp], person->position,
                                          world->rules->senses.alarm_reach_m);
    senses->alarm = alarm ? alarm->enemy : NO_ENTITY;
    if (wound->tick != 0 && world->tick - wound->tick <= SENSE_EVERY_TICKS) {
        senses->noise = vec2_mul_add(person->position, wound->direction, GUESSED_SHOOTER_M);
        senses->noise_tick = world->tick;
    } else if (senses->noise_tick == 0 || world->tick - senses->noise_tick >= HEARING_REST_TICKS) {
        listen(senses, person, nav);
    }
}

void senses_update(Senses *senses, Entity *unit, Navigator *nav, Alarms *alarms)
{
    World *world = nav->world;
    Sighting sighting = look(senses, unit, world, alarms);
    EntityId enemy =
        sighting.target.entry ? world->entities[sighting.target.entry->slot].id : NO_ENTITY;
    if (enemy != senses->enemy)
        senses->enemy_since_tick = world->tick;
    senses->enemy = enemy;
    unit->enemy_in_sight = sighting.any_enemy;
    if (sighting.any_enemy)
        senses->sighting_tick = world->tick;

    if (kind_is_person(unit->kind) && enemy == NO_ENTITY)
        attend_to_the_unseen(senses, unit, nav, alarms);
    if (unit->kind == KIND_SOLDIER) {
        const Contact *tank = alarms_nearest(alarms, &alarms->armour[unit->camp], unit->position,
                                             1.1f * world->rules->tank.scan_m);
        senses->armour = tank ? tank->enemy : NO_ENTITY;
    }
}
