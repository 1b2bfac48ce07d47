#include "senses.h"

#include "daylight.h"

#define MAX_CANDIDATES 64
#define MAX_THREAT_RAYS 3
#define MAX_SPARE_RAYS 4

/* A new enemy must be this much more pressing to draw the aim off the present one. */
#define SWITCH_FACTOR 1.8f

#define HEARING_REST_TICKS (2 * TICKS_PER_SECOND)

/* Being hit tells the direction but not the distance, so the victim looks this far that way. */
#define GUESSED_SHOOTER_M 10.0f

typedef struct Candidate {
    const GridEntry *entry;
    float urgency; /* 0 for something that it would not shoot at */
} Candidate;

typedef struct View {
    Candidate candidates[MAX_CANDIDATES];
    int count;
} View;

static float danger_to_tank(const GridEntry *enemy)
{
    if (enemy->airborne)
        return 0.05f;
    if (enemy->kind == KIND_TANK)
        return 20.0f;
    return enemy->holds_launcher ? 6.0f : 1.0f;
}

static float worth_to_aircraft(const GridEntry *enemy)
{
    if (enemy->kind == KIND_DRONE)
        return 0.0f;
    return enemy->kind == KIND_TANK ? 10.0f : 1.0f;
}

static float worth_to_person(const Entity *person, const GridEntry *enemy)
{
    if (kind_is_vehicle(enemy->kind) && person->missiles > 0)
        return enemy->kind == KIND_TANK ? 4.0f : 0.5f;
    if (enemy->kind == KIND_TANK)
        return person->kind == KIND_GUARD ? 0.05f : 0.0f;
    return enemy->kind == KIND_AIRCRAFT ? 0.2f : 1.0f;
}

static float urgency(const Entity *unit, const GridEntry *enemy, float distance_m)
{
    if (!enemy->active)
        return 0.0f;
    float nearness = 1.0f / (distance_m + 5.0f);
    if (unit->kind == KIND_TANK)
        return nearness * danger_to_tank(enemy);
    if (unit->kind == KIND_AIRCRAFT)
        return nearness * worth_to_aircraft(enemy);
    if (unit->kind == KIND_DRONE)
        return enemy->airborne ? 0.0f : nearness * (kind_is_person(enemy->kind) ? 1.0f : 0.05f);
    return nearness * worth_to_person(unit, enemy);
}

static float sight_range_m(const World *world, Kind kind)
{
    const Rules *rules = world->rules;
    if (kind == KIND_TANK)
        return rules->tank.scan_m;
    if (kind == KIND_DRONE)
        return 0.7072f * rules->drone.box_m;
    float sight_m = daylight_sight_m(world);
    return kind == KIND_AIRCRAFT ? rules->aircraft.sight_m * sight_m / rules->senses.sight_m
                                 : sight_m;
}

/* In a crowd the least urgent of a few makes way, so the most urgent are always kept. */
static void view_add(View *view, Candidate candidate, uint32_t turn)
{
    if (view->count < MAX_CANDIDATES) {
        view->candidates[view->count++] = candidate;
        return;
    }
    Candidate *rival = &view->candidates[((uint32_t)candidate.entry->slot + turn) % MAX_CANDIDATES];
    if (candidate.urgency >= rival->urgency)
        *rival = candidate;
}

/* Everything in range and in the cone or box, whatever the walls hide. */
static void gather(View *view, const World *world, const Entity *unit)
{
    bool has_cone = kind_is_person(unit->kind) || unit->kind == KIND_AIRCRAFT;
    float min_cosine =
        has_cone ? vec2_from_angle(0.5f * radians_from_degrees(world->rules->senses.cone_deg)).x
                 : -2.0f;
    Vec2 forward = vec2_from_angle(unit->heading);
    Rect box = rect_around(unit->position, 0.5f * world->rules->drone.box_m);
    view->count = 0;
    GridQuery query = grid_near(&world->camps[camp_opponent(unit->camp)], unit->position,
                                sight_range_m(world, unit->kind));
    for (const GridEntry *enemy = grid_next(&query); enemy; enemy = grid_next(&query)) {
        Vec2 offset = vec2_sub(enemy->position, unit->position);
        float distance_m = vec2_length(offset);
        if (vec2_dot(offset, forward) < min_cosine * distance_m ||
            (unit->kind == KIND_DRONE && !rect_contains(box, enemy->position)))
            continue;
        view_add(view, (Candidate){enemy, urgency(unit, enemy, distance_m)}, world->tick);
    }
}

static uint32_t exposure_from_now(const World *world)
{
    return world->tick + ticks_from_seconds(world->rules->senses.fog_linger_s) + 1;
}

/* Removes a candidate from the view and casts its ray. */
static bool look_at(View *view, int index, const Entity *unit, World *world, Alarms *alarms)
{
    const GridEntry *entry = view->candidates[index].entry;
    view->candidates[index] = view->candidates[--view->count];
    if (!entry->airborne && !entity_is_airborne(unit) &&
        !terrain_line_of_sight(&world->terrain, unit->position, entry->position))
        return false;
    Entity *enemy = &world->entities[entry->slot];
    enemy->exposed_until_tick = exposure_from_now(world);
    if (entry->active)
        alarms_report(alarms, world, enemy);
    return true;
}

static int most_urgent(const View *view, float above)
{
    int best = -1;
    for (int i = 0; i < view->count; i++) {
        if (view->candidates[i].urgency > above) {
            above = view->candidates[i].urgency;
            best = i;
        }
    }
    return best;
}

typedef struct Sighting {
    Candidate target; /* its entry is NULL when there is nothing to shoot at */
    bool any_enemy;
} Sighting;

static void consider(Sighting *sighting, View *view, int index, const Entity *unit, World *world,
                     Alarms *alarms)
{
    Candidate candidate = view->candidates[index];
    if (!look_at(view, index, unit, world, alarms))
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
        int index = most_urgent(view, SWITCH_FACTOR * sighting->target.urgency);
        if (index < 0)
            return;
        consider(sighting, view, index, unit, world, alarms);
    }
}

/* Of those that the camp still sees, the one that it has gone longest without confirming. */
static int next_to_fade(const View *view, const World *world)
{
    uint32_t soonest = exposure_from_now(world) - SENSE_EVERY_TICKS + 1;
    int found = -1;
    for (int i = 0; i < view->count; i++) {
        uint32_t until = world->entities[view->candidates[i].entry->slot].exposed_until_tick;
        if (until > world->tick && until < soonest) {
            soonest = until;
            found = i;
        }
    }
    return found;
}

/* Keeps the known in sight, and tries the unknown in rotation, as most of those are behind walls.
 */
static void look_around(Sighting *sighting, View *view, const Entity *unit, World *world,
                        Alarms *alarms)
{
    for (int rays = 0; rays < MAX_SPARE_RAYS; rays++) {
        int index = next_to_fade(view, world);
        if (index < 0)
            break;
        consider(sighting, view, index, unit, world, alarms);
    }
    uint32_t turn = (world->tick / SENSE_EVERY_TICKS) * 7919u + unit->id;
    for (int rays = 0; rays < MAX_SPARE_RAYS && view->count > 0;) {
        int index = (int)(turn++ % (uint32_t)view->count);
        const GridEntry *entry = view->candidates[index].entry;
        bool wanted_as_target = !sighting->target.entry && entry->active;
        if (wanted_as_target ||
            !entity_is_seen_by(&world->entities[entry->slot], unit->camp, world->tick)) {
            consider(sighting, view, index, unit, world, alarms);
            rays++;
        } else {
            view->candidates[index] = view->candidates[--view->count];
        }
    }
}

static Sighting look(const Senses *senses, const Entity *unit, World *world, Alarms *alarms)
{
    View view;
    Sighting sighting = {0};
    gather(&view, world, unit);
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
