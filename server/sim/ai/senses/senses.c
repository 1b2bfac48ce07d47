#include "senses.h"

#define HEARING_REST_TICKS (2 * TICKS_PER_SECOND)
#define WARN_EVERY_TICKS 3
#define MAX_SOUNDS 8

/* Being hit tells the direction but not the distance, so the victim looks this far that way. */
#define GUESSED_SHOOTER_M 10.0f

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

static void hear(Senses *senses, Vec2 source, uint32_t tick)
{
    senses->noise = source;
    senses->noise_tick = tick;
}

/* Tries one sound a turn, as finding the way round walls is costly. */
static void listen(Senses *senses, const Entity *person, const Navigator *nav)
{
    const World *world = nav->world;
    const SensesDef *def = &world->rules->senses;
    const GridEntry *sounds[MAX_SOUNDS];
    int count = 0;
    GridQuery query = grid_near(&world->camps[camp_opponent(person->camp)], person->position,
                                float_max(def->gunfire_m, def->hearing_m));
    for (const GridEntry *enemy = grid_next(&query); enemy && count < MAX_SOUNDS;
         enemy = grid_next(&query))
        if (vec2_distance(enemy->position, person->position) < loudness_m(world, enemy))
            sounds[count++] = enemy;
    if (count == 0)
        return;
    Random random = random_from_key(world->salt, world->tick, person->id);
    const GridEntry *sound = sounds[random_below(&random, count)];
    if (clearance_line_passes(sizes_on_foot(&nav->sizes), person->position, sound->position))
        hear(senses, sound->position, world->tick);
    else
        senses->muffled = (Sound){sound->position, loudness_m(world, sound)};
}

void senses_listen_round_walls(Senses *senses, const Entity *person, Navigator *nav)
{
    if (navigator_sound_carries(nav, person, senses->muffled.source, senses->muffled.loudness_m))
        hear(senses, senses->muffled.source, nav->world->tick);
    senses->muffled = (Sound){0};
}

static void attend_to_the_unseen(Senses *senses, const Entity *person, const Navigator *nav,
                                 const Alarms *alarms, bool mate_scans)
{
    const World *world = nav->world;
    const Wound *wound = &world->wounds[entity_slot(person->id)];
    if (wound->tick != 0 && world->tick - wound->tick <= SENSE_EVERY_TICKS)
        hear(senses, vec2_mul_add(person->position, wound->direction, GUESSED_SHOOTER_M),
             world->tick);
    if (mate_scans)
        return;
    const Contact *alarm = alarms_nearest(alarms, &alarms->raised[person->camp], person->position,
                                          world->rules->senses.alarm_reach_m);
    senses->alarm = alarm ? alarm->enemy : NO_ENTITY;
    if (senses->noise_tick == 0 || world->tick - senses->noise_tick >= HEARING_REST_TICKS)
        listen(senses, person, nav);
}

void senses_update(Senses *senses, Entity *unit, const Navigator *nav, const Alarms *alarms,
                   bool mate_scans, SlotSet seen)
{
    const World *world = nav->world;
    Sighting sighting = sight_look(world, unit, senses->enemy, mate_scans, seen);
    EntityId enemy = sighting.target;
    bool is_remembered = world->rules->camps[unit->camp].tactics && senses_recall(senses, world) &&
                         (enemy == NO_ENTITY || enemy == senses->last_enemy.enemy);
    if (enemy != senses->enemy && !is_remembered)
        senses->enemy_since_tick = world->tick;
    senses->enemy = enemy;
    if (enemy != NO_ENTITY)
        senses->last_enemy =
            (Contact){enemy, world->entities[entity_slot(enemy)].position, world->tick};
    unit->enemy_in_sight = sighting.any_enemy;
    if (sighting.any_enemy)
        senses->sighting_tick = world->tick;

    if (kind_is_person(unit->kind) && enemy == NO_ENTITY)
        attend_to_the_unseen(senses, unit, nav, alarms, mate_scans);
}

static void warn_of(Senses *senses, const World *world, const Entity *grenade)
{
    const Projectile *flight = &world->projectiles[entity_slot(grenade->id) - world->crate_end];
    Camp camp = camp_opponent(grenade->camp);
    if (flight->weapon->delivery != DELIVERY_THROWN || flight->weapon->splash_damage == 0 ||
        entity_is_smoke(grenade) || !entity_is_seen_by(grenade, camp, world->tick))
        return;
    float left_m = flight->due_tick == 0 ? flight->range_left_m : 0.0f;
    Blast blast = {vec2_mul_add(grenade->position, flight->direction, left_m),
                   flight->weapon->splash_m, world->tick, world->tick};
    GridQuery query = grid_near(&world->camps[camp], blast.position, blast.radius_m);
    for (const GridEntry *entry = grid_next(&query); entry; entry = grid_next(&query)) {
        Blast *known = &senses[entry->slot].blast;
        bool is_known = known->tick != 0 && world->tick - known->tick <= WARN_EVERY_TICKS;
        blast.since_tick = is_known ? known->since_tick : world->tick;
        *known = blast;
    }
}

void senses_warn_of_grenades(Senses *senses, const World *world)
{
    if (world->tick % WARN_EVERY_TICKS == 0)
        for (int slot = 0; (slot = slot_set_next(&world->in_flight, slot)) != 0;)
            warn_of(senses, world, &world->entities[slot]);
}
