#include "sim/rules.h"

#include "world.h"

static SoldierDef soldier_defaults(void)
{
    return (SoldierDef){
        .body = {.hp = 100, .radius_m = 0.25f, .speed_mps = 4, .turn_dps = 540, .bullet_share = 1},
        .rifle = {.range_m = 45,
                  .interval_s = 0.5f,
                  .base_damage = 12,
                  .bonus_damage = 22,
                  .falloff_m = 30,
                  .spread_deg = 0.3f,
                  .moving_spread_deg = 3},
        .launcher = {.ordnance = {.range_m = 45,
                                  .interval_s = 7,
                                  .speed_mps = 40,
                                  .damage = 200,
                                  .splash_damage = 40,
                                  .splash_m = 2},
                     .lock_m = 42,
                     .release_m = 0.5f,
                     .lifetime_s = 2,
                     .carried = 3},
        .launcher_share = 0.25f,
        .hit_radius_m = 0.4f,
        .spacing_m = 1.5f,
        .climb_speed_mps = 1.2f,
        .detour_m = 15,
        .flank_share = 0.5f,
        .medkits = 2,
        .heal_hp = 50,
        .heal_s = 3,
        .heal_reach_m = 1.5f,
        .heal_below_share = 0.6f,
        .board_search_m = 30,
        .board_search_s = 1,
        .board_reach_m = 1,
    };
}

static GuardDef guard_defaults(void)
{
    return (GuardDef){
        .hp = 100,
        .rifle = {.range_m = 45,
                  .interval_s = 1,
                  .base_damage = 30,
                  .bonus_damage = 90,
                  .falloff_m = 10,
                  .spread_deg = 0.3f,
                  .moving_spread_deg = 3},
        .patrol_speed_mps = 0.5f,
        .chase_speed_mps = 3,
        .return_speed_mps = 2,
        .waypoint_m = 0.5f,
        .sentry_waypoint_m = 0.1f,
        .rest_s = 3,
        .search_m = 2,
        .search_s = 3,
        .return_s = 60,
    };
}

static DroneDef drone_defaults(void)
{
    return (DroneDef){
        .body = {.hp = 40, .radius_m = 0.4f, .speed_mps = 4.5f, .turn_dps = 360, .bullet_share = 1},
        .arrive_m = 0.1f,
        .wait_s = 2,
        .box_m = 16,
        .damage = 15,
        .interval_s = 1,
        .return_s = 60,
    };
}

static TankDef tank_defaults(void)
{
    return (TankDef){
        .body = {.hp = 900, .radius_m = 1.35f, .speed_mps = 6, .turn_dps = 80, .bullet_share = 0},
        .cannon = {.range_m = 55,
                   .interval_s = 3.5f,
                   .speed_mps = 60,
                   .damage = 200,
                   .splash_damage = 110,
                   .splash_m = 3.5f},
        .scan_m = 50,
        .turret_dps = 90,
        .shove_speed_mps = 2.5f,
    };
}

static AircraftDef aircraft_defaults(void)
{
    return (AircraftDef){
        .body = {.hp = 700, .radius_m = 2, .speed_mps = 22, .turn_dps = 90, .bullet_share = 0.25f},
        .missile = {.ordnance = {.range_m = 60,
                                 .interval_s = 0.8f,
                                 .speed_mps = 55,
                                 .damage = 200,
                                 .splash_damage = 100,
                                 .splash_m = 4},
                    .lock_m = 56,
                    .release_m = 0.5f,
                    .lifetime_s = 2,
                    .carried = 4},
        .min_speed_mps = 14,
        .turn_radius_m = 18,
        .takeoff_s = 2.5f,
        .sight_m = 70,
        .rearm_s = 15,
    };
}

Rules rules_defaults(void)
{
    CampDef camp = {.soldiers = 48,
                    .teams = 3,
                    .tickets = 550,
                    .bleed_factor = 1,
                    .skill = SKILL_NORMAL,
                    .commander = COMMANDER_TACTICIAN};
    return (Rules){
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
        .skills =
            {[SKILL_EASY] = {0.9f, 6}, [SKILL_NORMAL] = {0.5f, 3.5f}, [SKILL_HARD] = {0.25f, 1.8f}},
        .ease_s = 0.3f,
        .soldier = soldier_defaults(),
        .guard = guard_defaults(),
        .drone = drone_defaults(),
        .tank = tank_defaults(),
        .aircraft = aircraft_defaults(),
        .crate_hp = 120,
    };
}

int rules_full_hp(const Rules *rules, Kind kind)
{
    if (kind == KIND_GUARD)
        return rules->guard.hp;
    if (kind == KIND_CRATE)
        return rules->crate_hp;
    return kind_is_unit(kind) ? rules_body(rules, kind)->hp : 0;
}

float rules_top_speed_mps(const Rules *rules, Kind kind)
{
    float speed_mps = rules_body(rules, kind)->speed_mps;
    if (kind == KIND_GUARD)
        speed_mps =
            float_max(float_max(rules->guard.chase_speed_mps, rules->guard.return_speed_mps),
                      rules->guard.patrol_speed_mps);
    return kind == KIND_AIRCRAFT || kind == KIND_DRONE ? speed_mps : speed_mps + MAX_PUSH_MPS;
}
