/* The numbers that a scenario starts from, and the built-in rows of the two tables. */
#include "sim/params.h"

#include <string.h>

const char *const CAMP_NAMES[] = {"red", "blue", "none", NULL};
const char *const SKILL_NAMES[] = {"easy", "normal", "hard", NULL};
const char *const COMMANDER_NAMES[] = {"tactician", "nearest", "random", "none", NULL};
const char *const DELIVERY_NAMES[] = {"bullet", "shell", "missile", "contact",
                                      "thrown", "heal",  NULL};

/* clang-format off */
const DeliveryTraits DELIVERIES[] = {
    [DELIVERY_BULLET] = {ITEM_RIFLE, .defaults = {
        .range_m = 45, .interval_s = 0.5f, .base_damage = 20, .falloff_m = 30, .spread_deg = 0.3f,
        .moving_spread_deg = 3}},
    [DELIVERY_SHELL] = {ITEM_LAUNCHER, .pierces = true, .defaults = {
        .range_m = 55, .interval_s = 3.5f, .speed_mps = 60, .damage = 200, .splash_damage = 110,
        .splash_m = 3.5f}},
    [DELIVERY_MISSILE] = {ITEM_LAUNCHER, .counted = true, .pierces = true, .defaults = {
        .range_m = 45, .interval_s = 7, .carried = 3, .speed_mps = 40, .damage = 200,
        .splash_damage = 40, .splash_m = 2, .lock_m = 42, .release_m = 0.5f, .lifetime_s = 2}},
    [DELIVERY_CONTACT] = {ITEM_RIFLE, .defaults = {.range_m = 0.3f, .interval_s = 1, .damage = 15}},
    [DELIVERY_THROWN] = {ITEM_LAUNCHER, .counted = true, .defaults = {
        .range_m = 25, .interval_s = 4, .carried = 2, .speed_mps = 18, .splash_damage = 100,
        .splash_m = 4, .fuse_s = 0.5f, .smoke_s = 12}},
    [DELIVERY_HEAL] = {ITEM_MEDKIT, .counted = true, .defaults = {
        .range_m = 1.5f, .interval_s = 3, .carried = 2, .heal_hp = 50}},
};

static const WeaponDef WEAPONS[BUILT_IN_WEAPONS] = {
    [NO_WEAPON] = {{"none", NO_PARENT}},
    [WEAPON_RIFLE] = {{"rifle", NO_PARENT}, DELIVERY_BULLET,
        .range_m = 45, .interval_s = 0.5f, .base_damage = 12, .bonus_damage = 22, .falloff_m = 30,
        .spread_deg = 0.3f, .moving_spread_deg = 3},
    [WEAPON_MEDKIT] = {{"medkit", NO_PARENT}, DELIVERY_HEAL,
        .range_m = 1.5f, .interval_s = 3, .carried = 2, .heal_hp = 50},
    [WEAPON_LAUNCHER] = {{"launcher", NO_PARENT}, DELIVERY_MISSILE,
        .range_m = 45, .interval_s = 7, .carried = 3, .speed_mps = 40, .damage = 200,
        .splash_damage = 40, .splash_m = 2, .lock_m = 42, .release_m = 0.5f, .lifetime_s = 2},
    [WEAPON_GUARD_RIFLE] = {{"guard_rifle", NO_PARENT}, DELIVERY_BULLET,
        .range_m = 45, .interval_s = 1, .base_damage = 30, .bonus_damage = 90, .falloff_m = 10,
        .spread_deg = 0.3f, .moving_spread_deg = 3},
    [WEAPON_STING] = {{"sting", NO_PARENT}, DELIVERY_CONTACT,
        .range_m = 0.3f, .interval_s = 1, .damage = 15},
    [WEAPON_CANNON] = {{"cannon", NO_PARENT}, DELIVERY_SHELL,
        .range_m = 55, .interval_s = 3.5f, .speed_mps = 60, .damage = 200, .splash_damage = 110,
        .splash_m = 3.5f},
    [WEAPON_MISSILE] = {{"missile", NO_PARENT}, DELIVERY_MISSILE,
        .range_m = 60, .interval_s = 0.8f, .carried = 6, .speed_mps = 55, .damage = 200,
        .splash_damage = 100, .splash_m = 4, .lock_m = 56, .release_m = 0.5f, .lifetime_s = 2},
};

/* A guard inherits what it has no key for, which is its size and agility. */
static const TypeDef TYPES[BUILT_IN_TYPES] = {
    [TYPE_SOLDIER] = {{"soldier", NO_PARENT}, KIND_SOLDIER,
        .hp = 100, .radius_m = 0.25f, .speed_mps = 4, .turn_dps = 540, .bullet_share = 1,
        .weapons = {3, {WEAPON_RIFLE, WEAPON_MEDKIT, WEAPON_LAUNCHER}},
        .hit_radius_m = 0.4f, .spacing_m = 1.5f, .climb_speed_mps = 1.2f, .detour_m = 15,
        .flank_share = 0.5f, .launcher_share = 0.25f, .heal_below_share = 0.6f,
        .board_search_m = 30, .board_search_s = 1, .board_reach_m = 1},
    [TYPE_GUARD] = {{"guard", TYPE_SOLDIER}, KIND_GUARD,
        .hp = 100, .return_s = 60, .weapons = {1, {WEAPON_GUARD_RIFLE}},
        .patrol_speed_mps = 0.5f, .chase_speed_mps = 3, .return_speed_mps = 2, .waypoint_m = 0.5f,
        .sentry_waypoint_m = 0.1f, .rest_s = 3, .search_m = 2, .search_s = 3},
    [TYPE_DRONE] = {{"drone", NO_PARENT}, KIND_DRONE,
        .hp = 40, .radius_m = 0.4f, .speed_mps = 4.5f, .turn_dps = 360, .bullet_share = 1,
        .return_s = 60, .weapons = {1, {WEAPON_STING}}, .arrive_m = 0.1f, .wait_s = 2, .box_m = 16},
    [TYPE_TANK] = {{"tank", NO_PARENT}, KIND_TANK,
        .hp = 900, .radius_m = 1.35f, .speed_mps = 6, .turn_dps = 80, .bullet_share = 0, .seats = 1,
        .weapons = {1, {WEAPON_CANNON}}, .scan_m = 50, .turret_dps = 90, .shove_speed_mps = 2.5f},
    [TYPE_AIRCRAFT] = {{"aircraft", NO_PARENT}, KIND_AIRCRAFT,
        .hp = 700, .radius_m = 2, .speed_mps = 22, .turn_dps = 90, .bullet_share = 0.25f,
        .sight_m = 70, .seats = 1, .weapons = {1, {WEAPON_MISSILE}},
        .min_speed_mps = 14, .turn_radius_m = 18, .takeoff_s = 2.5f, .rearm_s = 6},
    [TYPE_CRATE] = {{"crate", NO_PARENT}, KIND_CRATE, .hp = 120, .bullet_share = 1, .blocks_sight = true},
};
/* clang-format on */

static bool mark_given(void *rules, const Param *param)
{
    rules_mark_given(rules, (char *)rules + param->offset, param->type);
    return true;
}

Rules rules_defaults(void)
{
    CampDef camp = {.soldiers = 48,
                    .teams = 3,
                    .tickets = 550,
                    .bleed_factor = 1,
                    .skill = SKILL_NORMAL,
                    .commander = COMMANDER_TACTICIAN,
                    .tactics = true};
    Rules rules = {
        .match = {.time_limit_s = 900,
                  .capture_s = 30,
                  .capture_crowd = 4,
                  .bleed_per_min = 20,
                  .wave_s = 10,
                  .respawn_s = 8,
                  .safe_m = 30,
                  .wreck_s = 30,
                  .vehicle_return_s = 45},
        .camps = {camp, camp},
        .daylight = {.day_s = 240, .night_s = 120, .twilight_s = 20, .start_s = 20},
        .senses = {.sight_m = 45,
                   .night_sight_m = 22,
                   .cone_deg = 110,
                   .hearing_m = 8,
                   .gunfire_m = 25,
                   .alarm_reach_m = 30,
                   .alarm_s = 30,
                   .fog_linger_s = 1},
        .cover = {.reach_m = 1.5f, .low_share = 0.75f, .corner_share = 0.65f},
        .suppression = {.near_miss_m = 1.2f,
                        .per_miss_s = 0.3f,
                        .longest_s = 1.5f,
                        .spread_deg = 3},
        .skills = {[SKILL_EASY] = {0.55f, 3.55f, 0.55f},
                   [SKILL_NORMAL] = {0.5f, 3.5f, 0.5f},
                   [SKILL_HARD] = {0.45f, 3.4f, 0.45f}},
        .ease_s = 0.3f,
        .type_count = BUILT_IN_TYPES,
        .weapon_count = BUILT_IN_WEAPONS,
    };
    memcpy(rules.types, TYPES, sizeof TYPES);
    memcpy(rules.weapons, WEAPONS, sizeof WEAPONS);
    rules_visit_type(&rules, TYPE_GUARD, mark_given, &rules);
    rules_inherit(&rules);
    return rules;
}
