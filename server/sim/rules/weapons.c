#include "weapons.h"

#include "damage.h"
#include "firearms.h"
#include "index_batch.h"
#include "medkits.h"
#include "projectiles.h"

/* How far the body or turret may be off the aim when a weapon goes off. */
#define PERSON_AIM_TOLERANCE 0.35f
#define TURRET_AIM_TOLERANCE 0.02f
#define AIRCRAFT_AIM_TOLERANCE 0.4f

#define DRONE_REACH_M 0.3f

static bool is_on_aim(float facing, const Intent *intent, float tolerance)
{
    return fabsf(angle_wrap(intent->aim - facing)) <= tolerance;
}

static void note_shot(World *world, Entity *shooter, uint32_t *ready_tick, float interval_s)
{
    *ready_tick = world->tick + ticks_from_seconds(interval_s);
    world->gear[world_slot_of(world, shooter)].loud_until_tick = world->tick + TICKS_PER_SECOND / 2;
    world->counts.shots++;
    shooter->shots++;
}

static void launch_missile(World *world, Entity *shooter, const MissileDef *def,
                           const Intent *intent)
{
    Gear *gear = &world->gear[world_slot_of(world, shooter)];
    if (shooter->missiles == 0 || world->tick < gear->missile_ready_tick ||
        !projectile_launch_missile(world, shooter, def, intent->aim, intent->aim_range_m))
        return;
    shooter->missiles--;
    shooter->shot_range_m = 0.0f;
    world->counts.missiles++;
    note_shot(world, shooter, &gear->missile_ready_tick, def->ordnance.interval_s);
}

static bool carries(const Entity *person, Item item)
{
    return item == ITEM_RIFLE || (item == ITEM_MEDKIT && person->medkits > 0) ||
           (item == ITEM_LAUNCHER && person->missiles > 0);
}

static void use_item(World *world, Entity *person, const Intent *intent)
{
    Gear *gear = &world->gear[world_slot_of(world, person)];
    bool held_medkit = person->item == ITEM_MEDKIT;
    if (intent->item != person->item && carries(person, intent->item))
        person->item = intent->item;
    if (held_medkit || person->item == ITEM_MEDKIT)
        medkit_work(world, person, intent->fire && person->item == ITEM_MEDKIT);
    if (!intent->fire || !is_on_aim(person->heading, intent, PERSON_AIM_TOLERANCE))
        return;
    if (person->item == ITEM_LAUNCHER)
        launch_missile(world, person, &world->rules->soldier.launcher, intent);
    if (person->item == ITEM_RIFLE && world->tick >= gear->gun_ready_tick) {
        const FirearmDef *def =
            person->kind == KIND_GUARD ? &world->rules->guard.rifle : &world->rules->soldier.rifle;
        firearm_shoot(world, person, def, intent);
        note_shot(world, person, &gear->gun_ready_tick, def->interval_s);
    }
}

static void use_cannon(World *world, Entity *tank, const Intent *intent)
{
    const OrdnanceDef *cannon = &world->rules->tank.cannon;
    Gear *gear = &world->gear[world_slot_of(world, tank)];
    if (!intent->fire || world->tick < gear->gun_ready_tick ||
        !is_on_aim(tank->turret, intent, TURRET_AIM_TOLERANCE))
        return;
    if (projectile_fire_shell(world, tank, float_clamp(intent->aim_range_m, 0.0f, cannon->range_m)))
        note_shot(world, tank, &gear->gun_ready_tick, cannon->interval_s);
}

static void rearm(World *world, Entity *aircraft)
{
    const AircraftDef *def = &world->rules->aircraft;
    uint32_t *work_ticks = &world->gear[world_slot_of(world, aircraft)].work_ticks;
    bool wanting = aircraft->missiles < def->missile.carried || aircraft->hp < def->body.hp;
    *work_ticks = wanting && !entity_is_airborne(aircraft) ? *work_ticks + 1 : 0;
    if (*work_ticks > ticks_from_seconds(def->rearm_s)) {
        aircraft->missiles = (uint8_t)def->missile.carried;
        aircraft->hp = def->body.hp;
    }
}

static void use_racks(World *world, Entity *aircraft, const Intent *intent)
{
    rearm(world, aircraft);
    if (intent->fire && aircraft->altitude == 1.0f &&
        is_on_aim(aircraft->heading, intent, AIRCRAFT_AIM_TOLERANCE))
        launch_missile(world, aircraft, &world->rules->aircraft.missile, intent);
}

static void sting(World *world, Entity *drone)
{
    const Rules *rules = world->rules;
    Gear *gear = &world->gear[world_slot_of(world, drone)];
    float reach_m = rules->drone.body.radius_m + DRONE_REACH_M;
    GridQuery query = grid_near(&world->camps[camp_opponent(drone->camp)], drone->position,
                                reach_m + damage_widest_hit_radius_m(rules));
    for (const GridEntry *enemy = grid_next(&query); enemy && world->tick >= gear->gun_ready_tick;
         enemy = grid_next(&query)) {
        const BodyDef *body = rules_body(rules, enemy->kind);
        if (!enemy->active ||
            !vec2_within(enemy->position, drone->position, reach_m + body->radius_m))
            continue;
        damage_deal(world, &world->entities[enemy->slot],
                    int_round((float)rules->drone.damage * body->bullet_share), party_of(drone),
                    WEAPON_CONTACT, drone->position);
        note_shot(world, drone, &gear->gun_ready_tick, rules->drone.interval_s);
    }
}

static void use_weapon(World *world, Entity *unit, const Intent *intent)
{
    if (!entity_is_active(unit) || unit->state == STATE_RIDE)
        return;
    if (kind_is_person(unit->kind))
        use_item(world, unit, intent);
    else if (unit->kind == KIND_TANK)
        use_cannon(world, unit, intent);
    else if (unit->kind == KIND_AIRCRAFT)
        use_racks(world, unit, intent);
    else if (intent->fire)
        sting(world, unit);
}

/* Most soldiers, most of the time, just go on holding a rifle or a launcher. */
static bool has_busy_hands(const Entity *soldier, const Intent *intent)
{
    return intent->fire | (soldier->item == ITEM_MEDKIT) |
           ((intent->item != soldier->item) & (intent->item != ITEM_NONE));
}

void weapons_fire(World *world)
{
    for (int first = 1; first < world->soldier_end; first += BATCH_SIZE) {
        IndexBatch busy;
        busy.count = 0;
        int end = int_min(first + BATCH_SIZE, world->soldier_end);
        for (int slot = first; slot < end; slot++)
            index_batch_offer(&busy, slot,
                              has_busy_hands(&world->entities[slot], &world->intents[slot]));
        for (int i = 0; i < busy.count; i++)
            use_weapon(world, &world->entities[busy.kept[i]], &world->intents[busy.kept[i]]);
    }
    for (int slot = world->soldier_end; slot < world->unit_end; slot++)
        use_weapon(world, &world->entities[slot], &world->intents[slot]);
}
