#include "alarms.h"

#define SPREAD_EVERY_TICKS 6

/* Armour unseen for longer than this has probably moved on. */
#define ARMOUR_MEMORY_TICKS (8 * TICKS_PER_SECOND)

void alarms_init(Alarms *alarms, Arena *arena, const World *world)
{
    Rect bounds = terrain_bounds(&world->terrain);
    alarms->contacts = arena_take(arena, world->unit_end, sizeof *alarms->contacts);
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        grid_init(&alarms->raised[camp], arena, world->unit_end, 16.0f, bounds);
        grid_init(&alarms->armour[camp], arena, world->unit_end - world->soldier_end, 64.0f,
                  bounds);
    }
}

bool alarms_report(Alarms *alarms, const Entity *enemy, uint32_t tick)
{
    Contact *contact = &alarms->contacts[entity_slot(enemy->id)];
    /* Nobody can run after something that flies. */
    bool alarming = !entity_is_airborne(enemy);
    bool is_new = alarming && !(contact->enemy == enemy->id && contact->alarm_raised);
    *contact = (Contact){enemy->id, enemy->position, tick, alarming};
    return is_new;
}

void alarms_clear(Alarms *alarms, EntityId enemy)
{
    Contact *contact = &alarms->contacts[entity_slot(enemy)];
    if (contact->enemy == enemy)
        contact->alarm_raised = false;
}

void alarms_spread(Alarms *alarms, const World *world)
{
    if (world->tick % SPREAD_EVERY_TICKS != 0)
        return;
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        grid_clear(&alarms->raised[camp]);
        grid_clear(&alarms->armour[camp]);
    }
    uint32_t lifetime_ticks = ticks_from_seconds(world->rules->senses.alarm_s);
    for (int slot = 1; slot < world->unit_end; slot++) {
        Contact *contact = &alarms->contacts[slot];
        const Entity *enemy = contact->alarm_raised ? world_living(world, contact->enemy) : NULL;
        contact->alarm_raised = enemy && world->tick - contact->tick <= lifetime_ticks;
        if (!contact->alarm_raised)
            continue;
        GridEntry entry = {.position = contact->position,
                           .slot = slot,
                           .type = enemy->type,
                           .age_ticks =
                               (uint16_t)int_min((int)(world->tick - contact->tick), UINT16_MAX)};
        grid_add(&alarms->raised[camp_opponent(enemy->camp)], entry);
        if (world_profile(world, enemy)->is_armour &&
            world->tick - contact->tick <= ARMOUR_MEMORY_TICKS)
            grid_add(&alarms->armour[camp_opponent(enemy->camp)], entry);
    }
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        grid_sort(&alarms->raised[camp]);
        grid_sort(&alarms->armour[camp]);
    }
}

const Contact *alarms_find(const Alarms *alarms, const World *world, EntityId enemy)
{
    const Contact *contact = &alarms->contacts[entity_slot(enemy)];
    return contact->enemy == enemy && contact->alarm_raised && world_living(world, enemy) ? contact
                                                                                          : NULL;
}

const Contact *alarms_nearest(const Alarms *alarms, const Grid *grid, Vec2 position, float radius_m)
{
    const Contact *nearest = NULL;
    float nearest_squared = INFINITY;
    GridQuery query = grid_near(grid, position, radius_m);
    for (IndexBatch near; grid_next_batch(&query, &near);) {
        for (int i = 0; i < near.count; i++) {
            const GridEntry *entry = &grid->entries[near.kept[i]];
            float squared = vec2_distance_squared(entry->position, position);
            bool is_nearer =
                (squared < nearest_squared) & alarms->contacts[entry->slot].alarm_raised;
            nearest = is_nearer ? &alarms->contacts[entry->slot] : nearest;
            nearest_squared = is_nearer ? squared : nearest_squared;
        }
    }
    return nearest;
}

float alarms_strength(const Alarms *alarms, const World *world, Camp camp, Vec2 place,
                      float radius_m, float seconds)
{
    float strength = 0.0f;
    uint32_t oldest_ticks = ticks_from_seconds(seconds);
    GridQuery query = grid_near(&alarms->raised[camp], place, radius_m);
    while (grid_next_span(&query))
        for (const GridEntry *entry = query.next; entry != query.end; entry++)
            strength += (float)(grid_reaches(&query, entry) & (entry->age_ticks < oldest_ticks)) *
                        world->profiles.of[entry->type].strength;
    return strength;
}
