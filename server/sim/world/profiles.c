#include "profiles.h"

/* How many soldiers each built-in unit counts for. Other types are measured against these. */
static const float BUILT_IN_STRENGTHS[BUILT_IN_TYPES] = {[TYPE_SOLDIER] = 1.0f,
                                                         [TYPE_GUARD] = 1.5f,
                                                         [TYPE_DRONE] = 0.5f,
                                                         [TYPE_TANK] = 5.0f,
                                                         [TYPE_AIRCRAFT] = 1.0f};

#define MAX_RELATIVE_STRENGTH 8.0f

typedef enum Target {
    TARGET_PERSON,
    TARGET_PERSON_WITH_LAUNCHER,
    TARGET_DRONE,
    TARGET_LIGHT_VEHICLE,
    TARGET_ARMOUR,
    TARGET_LANDED_AIRCRAFT,
    TARGET_FLYING_AIRCRAFT,
    TARGET_COUNT
} Target;

/* By how the shooter moves, whether its weapon pierces armour, and the Target. */
/* clang-format off */
static const float WORTHS[LOCOMOTION_COUNT][2][TARGET_COUNT] = {
    [LOCOMOTION_WALK] =  {{1, 1, 1,    1,     0.05f, 0.2f,  0.2f},  {1, 1, 1,     3,  4,  0.5f, 0.5f}},
    [LOCOMOTION_DRIVE] = {{1, 6, 0.5f, 3,     0.05f, 1,     0.5f},  {1, 6, 0.05f, 10, 20, 1,    0.05f}},
    [LOCOMOTION_FLOAT] = {{1, 1, 0.5f, 0.05f, 0.05f, 0.05f, 0.05f}, {1, 1, 0.05f, 3,  4,  0.5f, 0.5f}},
    [LOCOMOTION_FLY] =   {{1, 1, 0,    3,     0.05f, 1,     1},     {1, 1, 0,     5,  10, 1,    1}},
    [LOCOMOTION_HOVER] = {{1, 3, 0.5f, 3,     0.05f, 1,     1},     {1, 3, 0,     5,  10, 1,    1}},
};
/* clang-format on */

/* Those who keep a post have nowhere else to be, and take on even what they cannot hurt. */
#define HOPELESS_WORTH 0.05f

static bool reaches_the_air(const WeaponDef *weapon)
{
    return weapon->delivery != DELIVERY_THROWN && weapon->delivery != DELIVERY_CONTACT;
}

float weapon_harm(const WeaponDef *weapon, const TypeDef *target, bool airborne, float distance_m)
{
    if (airborne && !reaches_the_air(weapon))
        return 0.0f;
    if (DELIVERIES[weapon->delivery].pierces)
        return float_max((float)weapon->damage,
                         (float)weapon->splash_damage * target->bullet_share);
    float closeness =
        weapon->bonus_damage > 0 ? float_max(1.0f - distance_m / weapon->falloff_m, 0.0f) : 0.0f;
    float damage = (float)(weapon->base_damage + weapon->damage + weapon->splash_damage) +
                   (float)weapon->bonus_damage * closeness;
    return (float)int_round(damage * target->bullet_share);
}

/* Against something that nothing protects, at point-blank range. */
static float full_harm(const WeaponDef *weapon)
{
    return weapon_harm(weapon, &(TypeDef){.bullet_share = 1.0f}, false, 0.0f);
}

/* Health times the damage a second of its best weapon, which Lanchester's square law makes the
 * square of a strength. What runs out counts for no more than its load over a minute. */
static float power_of(const Rules *rules, const TypeDef *type)
{
    float best = 0.0f;
    for (int i = 0; i < type->weapons.count; i++) {
        const WeaponDef *weapon = &rules->weapons[type->weapons.items[i]];
        float rate = 1.0f / weapon->interval_s;
        if (DELIVERIES[weapon->delivery].counted)
            rate = float_min(rate, (float)weapon->carried / 60.0f);
        best = float_max(best, full_harm(weapon) * rate);
    }
    return (float)type->hp / (0.25f + type->bullet_share) * (1.0f + best);
}

static float relative_strength(const Rules *rules, int type)
{
    float ratio = power_of(rules, &rules->types[type]) /
                  power_of(rules, &rules->types[rules_built_in_ancestor(rules, type)]);
    return float_clamp(sqrtf(ratio), 1.0f / MAX_RELATIVE_STRENGTH, MAX_RELATIVE_STRENGTH);
}

static Target target_of(const TypeDef *type, bool airborne, bool holds_launcher)
{
    if (kind_is_person(type->kind))
        return holds_launcher ? TARGET_PERSON_WITH_LAUNCHER : TARGET_PERSON;
    if (type_drives(type))
        return type_is_armour(type) ? TARGET_ARMOUR : TARGET_LIGHT_VEHICLE;
    if (type_is_aircraft(type))
        return airborne ? TARGET_FLYING_AIRCRAFT : TARGET_LANDED_AIRCRAFT;
    return TARGET_DRONE;
}

static float worth_with(const WeaponDef *weapon, const TypeDef *shooter, const TypeDef *enemy,
                        bool airborne, bool holds_launcher)
{
    if (weapon_harm(weapon, enemy, airborne, 0.0f) > 0.0f)
        return WORTHS[type_locomotion(shooter)][DELIVERIES[weapon->delivery].pierces]
                     [target_of(enemy, airborne, holds_launcher)];
    bool keeps_post = shooter->kind == KIND_GUARD || shooter->kind == KIND_DRONE;
    return keeps_post && (!airborne || reaches_the_air(weapon)) ? HOPELESS_WORTH : 0.0f;
}

/* The row of a set of weapons is the greater of its first weapon's and that of the rest. */
static void fill_worths(const Profiles *profiles, const Rules *rules, int type,
                        const float *strengths)
{
    const TypeDef *shooter = &rules->types[type];
    ptrdiff_t size = profiles->worth_row_size;
    float *worths = profiles->of[type].worths;
    for (int set = 1; set < 1 << shooter->weapons.count; set++) {
        const WeaponDef *weapon =
            &rules->weapons[shooter->weapons.items[weapons_first((WeaponSet)set)]];
        const float *rest = worths + (set & (set - 1)) * size;
        for (int i = 0; i < size; i++) {
            GridEntry enemy = {.type = (uint8_t)(i / GRID_FLAG_VALUES),
                               .flags = (uint8_t)(i % GRID_FLAG_VALUES)};
            float worth = worth_with(weapon, shooter, &rules->types[enemy.type], enemy.airborne,
                                     enemy.holds_launcher);
            worths[set * size + i] =
                enemy.active ? float_max(rest[i], strengths[enemy.type] * worth) : 0.0f;
        }
    }
}

static Vec2 cone_edge_of(const Rules *rules, const TypeDef *type)
{
    /* Below any real cosine, so that rounding leaves no blind line behind. */
    const Vec2 all_round = {-2.0f, 0.0f};
    return type->scan_m + type->box_m == 0.0f
               ? vec2_from_angle(0.5f * radians_from_degrees(rules->senses.cone_deg))
               : all_round;
}

static Profile profile_of(const Rules *rules, const TypeDef *type)
{
    Profile profile = {.locomotion = type_locomotion(type),
                       .is_armour = type_is_armour(type),
                       .top_speed_mps = type_top_speed_mps(type),
                       .hit_radius_m = type_hit_radius_m(type),
                       .cone_edge = cone_edge_of(rules, type)};
    for (int i = 0; i < type->weapons.count; i++) {
        const WeaponDef *weapon = &rules->weapons[type->weapons.items[i]];
        WeaponSet bit = (WeaponSet)(1u << i);
        profile.harms |= full_harm(weapon) > 0.0f ? bit : 0;
        profile.heals |= weapon->heal_hp > 0 ? bit : 0;
        profile.smokes |= weapon->smoke_m > 0.0f ? bit : 0;
        profile.counted |= DELIVERIES[weapon->delivery].counted ? bit : 0;
        profile.pierces |= DELIVERIES[weapon->delivery].pierces ? bit : 0;
        profile.homes |= weapon->delivery == DELIVERY_MISSILE ? bit : 0;
        profile.thrown |= weapon->delivery == DELIVERY_THROWN ? bit : 0;
    }
    WeaponSet lasting = profile.harms & (WeaponSet)~profile.counted;
    if (type->weapons.count > 0)
        profile.main_weapon = type->weapons.items[lasting ? weapons_first(lasting) : 0];
    return profile;
}

static void take_in_type(Profiles *profiles, const TypeDef *type)
{
    profiles->widest_hit_radius_m =
        float_max(profiles->widest_hit_radius_m, type_hit_radius_m(type));
    if (kind_is_vehicle(type->kind))
        profiles->widest_hull_m = float_max(profiles->widest_hull_m, type->radius_m);
    if (kind_is_person(type->kind))
        profiles->slowest_turn_dps = float_min(profiles->slowest_turn_dps, type->turn_dps);
    profiles->has_carriers |= type->seats > 1;
}

void profiles_init(Profiles *profiles, Arena *arena, const Rules *rules)
{
    *profiles = (Profiles){.slowest_turn_dps = INFINITY,
                           .worth_row_size = GRID_FLAG_VALUES * rules->type_count};
    for (int i = NO_WEAPON + 1; i < int_min(rules->weapon_count, MAX_WEAPONS); i++) {
        const WeaponDef *weapon = &rules->weapons[i];
        profiles->healing |= (uint64_t)(weapon->heal_hp > 0) << i;
        profiles->piercing |= (uint64_t)DELIVERIES[weapon->delivery].pierces << i;
        profiles->widest_smoke_m = float_max(profiles->widest_smoke_m, weapon->smoke_m);
    }
    float strengths[MAX_TYPES] = {0};
    for (int i = 0; i < rules->type_count; i++)
        strengths[i] = relative_strength(rules, i);
    for (int i = 0; i < rules->type_count; i++) {
        const TypeDef *type = &rules->types[i];
        Profile *profile = &profiles->of[i];
        *profile = profile_of(rules, type);
        profile->strength = BUILT_IN_STRENGTHS[rules_built_in_ancestor(rules, i)] * strengths[i];
        profile->worths =
            arena_take(arena, profiles->worth_row_size << type->weapons.count, sizeof(float));
        if (profile->worths)
            fill_worths(profiles, rules, i, strengths);
        take_in_type(profiles, type);
    }
}
