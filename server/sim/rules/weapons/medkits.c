#include "medkits.h"

static Entity *worst_hurt_in_reach(const World *world, const Entity *medic, float reach_m)
{
    Entity *worst = NULL;
    GridQuery query = grid_near(&world->camps[medic->camp], medic->position, reach_m);
    for (const GridEntry *entry = grid_next(&query); entry; entry = grid_next(&query)) {
        Entity *person = &world->entities[entry->slot];
        if (!world_is_on_foot(world, entry) || person->hp >= world_type(world, person)->hp)
            continue;
        if ((!worst || person->hp < worst->hp) &&
            world_line_of_sight(world, medic->position, person->position))
            worst = person;
    }
    return worst;
}

bool medkit_apply(World *world, const Shot *shot)
{
    const Entity *medic = shot->shooter;
    const WeaponDef *medkit = shot->weapon;
    uint32_t *work_ticks = &world->gear[world_slot_of(world, medic)].work_ticks;
    bool steady = vec2_length(medic->drive) < 0.25f * world_type(world, medic)->speed_mps;
    bool is_done = *work_ticks + 1 >= ticks_from_seconds(medkit->interval_s);
    /* A hurt medic has a patient, and who needs it most matters only in the end. */
    if (steady && !is_done && kind_is_person(medic->kind) &&
        medic->hp < world_type(world, medic)->hp) {
        ++*work_ticks;
        return false;
    }
    Entity *patient = steady ? worst_hurt_in_reach(world, medic, medkit->range_m) : NULL;
    *work_ticks = patient ? *work_ticks + 1 : 0;
    if (!patient || !is_done)
        return false;
    patient->hp = int_min(patient->hp + medkit->heal_hp, world_type(world, patient)->hp);
    *work_ticks = 0;
    world->counts.heals++;
    return true;
}
