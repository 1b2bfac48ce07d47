#include "weapons.h"

#include "contact.h"
#include "firearms.h"
#include "index_batch.h"
#include "medkits.h"
#include "projectiles.h"

#include <string.h>

/* Each returns whether the weapon was used. */
static bool (*const DELIVER[DELIVERY_COUNT])(World *, const Shot *) = {
    [DELIVERY_BULLET] = firearm_shoot,
    [DELIVERY_SHELL] = projectile_fire_shell,
    [DELIVERY_MISSILE] = projectile_launch_missile,
    [DELIVERY_CONTACT] = contact_strike,
    [DELIVERY_THROWN] = projectile_throw,
    [DELIVERY_HEAL] = medkit_apply,
};

/* How far the body, or a ground vehicle's turret, may be off the aim when a weapon goes off. */
static const float AIM_TOLERANCES[LOCOMOTION_COUNT] = {
    [LOCOMOTION_WALK] = 0.35f, [LOCOMOTION_DRIVE] = 0.02f, [LOCOMOTION_FLOAT] = 2.0f * PI,
    [LOCOMOTION_FLY] = 0.4f,   [LOCOMOTION_HOVER] = 0.4f,
};

static bool is_healing(const World *world, const Entity *unit)
{
    return world->profiles.healing >> unit->weapon & 1;
}

static void rearm(World *world, Entity *aircraft)
{
    const TypeDef *type = world_type(world, aircraft);
    uint32_t *work_ticks = &world->gear[world_slot_of(world, aircraft)].work_ticks;
    *work_ticks = world_is_on_pad(world, aircraft) && !unit_is_replenished(world, aircraft)
                      ? *work_ticks + 1
                      : 0;
    if (*work_ticks > ticks_from_seconds(type->rearm_s)) {
        world_arm(world, aircraft);
        aircraft->hp = type->hp;
    }
}

bool unit_is_replenished(const World *world, const Entity *unit)
{
    Entity fresh = *unit;
    world_arm(world, &fresh);
    return unit->hp >= world_type(world, unit)->hp &&
           memcmp(fresh.ammo, unit->ammo, sizeof unit->ammo) == 0;
}

/* Letting go of a medkit, or putting it away, loses the work done so far. */
static void take_in_hand(World *world, Entity *unit, const Intent *intent)
{
    int index = intent->weapon == unit->weapon
                    ? -1
                    : type_weapon_index(world_type(world, unit), intent->weapon);
    bool changes = index >= 0 && unit->ammo[index] > 0;
    if (is_healing(world, unit) && (changes || !intent->fire))
        world->gear[world_slot_of(world, unit)].work_ticks = 0;
    if (changes)
        unit->weapon = intent->weapon;
}

static bool is_on_aim(const Entity *unit, Locomotion locomotion, float aim)
{
    float facing = locomotion == LOCOMOTION_DRIVE ? unit->turret : unit->heading;
    return fabsf(angle_wrap(aim - facing)) <= AIM_TOLERANCES[locomotion] &&
           (locomotion < LOCOMOTION_FLOAT || unit->altitude == 1.0f);
}

/* Returns whether the weapon goes off. */
static bool pull_trigger(const World *world, Entity *unit, const Intent *intent, Shot *shot)
{
    const Gear *gear = &world->gear[world_slot_of(world, unit)];
    Locomotion locomotion = world_profile(world, unit)->locomotion;
    int index = type_weapon_index(world_type(world, unit), unit->weapon);
    if (index < 0 || unit->ammo[index] == 0 || world->tick < gear->ready_ticks[index] ||
        (!is_healing(world, unit) && !is_on_aim(unit, locomotion, intent->aim)))
        return false;
    *shot =
        (Shot){unit, &world->rules->weapons[unit->weapon],
               locomotion == LOCOMOTION_DRIVE ? unit->turret : intent->aim, intent->aim_range_m};
    if (shot->weapon->delivery == DELIVERY_BULLET)
        shot->impact = firearm_trace(world, shot);
    return true;
}

static bool use_weapons(World *world, int slot, Shot *shot)
{
    Entity *unit = &world->entities[slot];
    const Intent *intent = &world->intents[slot];
    if (!entity_is_active(unit) || unit->state == STATE_RIDE)
        return false;
    if (world_profile(world, unit)->locomotion >= LOCOMOTION_FLY)
        rearm(world, unit);
    take_in_hand(world, unit, intent);
    return intent->fire && pull_trigger(world, unit, intent, shot);
}

static void gather_shots(void *context, Part part)
{
    Volley *volley = context;
    World *world = volley->world;
    Shot *shot = volley->shots + part.first;
    int soldier_end = int_clamp(world->soldier_end, part.first, part.end);
    for (int first = part.first; first < soldier_end; first += BATCH_SIZE) {
        IndexBatch busy;
        slot_set_list(&world->handling, first, int_min(first + BATCH_SIZE, soldier_end), &busy);
        for (int i = 0; i < busy.count; i++) {
            __builtin_prefetch(&world->entities[busy.kept[i]].weapon);
            __builtin_prefetch(&world->intents[busy.kept[i]].fire);
            __builtin_prefetch(&world->gear[busy.kept[i]]);
        }
        for (int i = 0; i < busy.count; i++)
            shot += use_weapons(world, busy.kept[i], shot);
    }
    /* An aircraft rearms with idle hands. */
    for (int slot = soldier_end; slot < part.end; slot++)
        shot += use_weapons(world, slot, shot);
    volley->ends[part.index] = (int)(shot - volley->shots);
}

static void deliver(World *world, const Shot *shot)
{
    Entity *unit = shot->shooter;
    if (!DELIVER[shot->weapon->delivery](world, shot))
        return;
    int index = type_weapon_index(world_type(world, unit), unit->weapon);
    if (unit->ammo[index] != AMMO_UNLIMITED)
        unit->ammo[index]--;
    if (is_healing(world, unit))
        return;
    Gear *gear = &world->gear[world_slot_of(world, unit)];
    gear->ready_ticks[index] = world->tick + ticks_from_seconds(shot->weapon->interval_s);
    gear->loud_until_tick = world->tick + TICKS_PER_SECOND / 2;
    world->counts.shots++;
    unit->shots++;
}

void volley_init(Volley *volley, Arena *arena, World *world)
{
    volley->world = world;
    volley->shots = arena_take(arena, world->unit_end, sizeof *volley->shots);
    volley->ends = arena_take(arena, parts_count(world->unit_end), sizeof *volley->ends);
}

void weapons_fire(Volley *volley)
{
    World *world = volley->world;
    parallel_for_parts(world->threads, gather_shots, volley, world->unit_end);
    for (int part = 0; part < parts_count(world->unit_end); part++)
        for (int i = part * PART_SLOTS; i < volley->ends[part]; i++)
            deliver(world, &volley->shots[i]);
}
