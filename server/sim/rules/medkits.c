#include "medkits.h"

static Entity *worst_hurt_in_reach(const World *world, const Entity *medic)
{
    Entity *worst = NULL;
    GridQuery query =
        grid_near(&world->camps[medic->camp], medic->position, world->rules->soldier.heal_reach_m);
    for (const GridEntry *entry = grid_next(&query); entry; entry = grid_next(&query)) {
        Entity *person = &world->entities[entry->slot];
        if (!grid_entry_is_on_foot(entry) ||
            person->hp >= rules_full_hp(world->rules, person->kind))
            continue;
        if ((!worst || person->hp < worst->hp) &&
            world_line_of_sight(world, medic->position, person->position))
            worst = person;
    }
    return worst;
}

void medkit_work(World *world, Entity *medic, bool applied)
{
    const SoldierDef *def = &world->rules->soldier;
    uint32_t *work_ticks = &world->gear[world_slot_of(world, medic)].work_ticks;
    bool steady =
        applied && medic->medkits > 0 && vec2_length(medic->drive) < 0.25f * def->body.speed_mps;
    Entity *patient = steady ? worst_hurt_in_reach(world, medic) : NULL;
    *work_ticks = patient ? *work_ticks + 1 : 0;
    if (!patient || *work_ticks < ticks_from_seconds(def->heal_s))
        return;
    patient->hp = int_min(patient->hp + def->heal_hp, rules_full_hp(world->rules, patient->kind));
    medic->medkits--;
    *work_ticks = 0;
    world->counts.heals++;
}
