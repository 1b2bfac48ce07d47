/* Every tunable number of the battle. server/content/settings.c says what each one means. */
#pragma once

#include "sim/kinds.h"

#include <assert.h>

typedef enum Skill { SKILL_EASY, SKILL_NORMAL, SKILL_HARD, SKILL_COUNT } Skill;
typedef enum CommanderKind {
    COMMANDER_TACTICIAN,
    COMMANDER_NEAREST,
    COMMANDER_RANDOM,
    COMMANDER_COUNT
} CommanderKind;

typedef struct BodyDef {
    int hp;
    float radius_m;
    float speed_mps;
    float turn_dps;
    float bullet_share; /* of a bullet's damage that gets through */
} BodyDef;

/* A hit does base_damage + bonus_damage × (1 − distance ÷ falloff_m), and at least base_damage. */
typedef struct FirearmDef {
    float range_m;
    float interval_s;
    int base_damage;
    int bonus_damage;
    float falloff_m;
    float spread_deg;
    float moving_spread_deg;
} FirearmDef;

typedef struct OrdnanceDef {
    float range_m;
    float interval_s;
    float speed_mps;
    int damage;
    int splash_damage;
    float splash_m;
} OrdnanceDef;

typedef struct MissileDef {
    OrdnanceDef ordnance;
    float lock_m;
    float release_m;
    float lifetime_s;
    int carried;
} MissileDef;

typedef struct SoldierDef {
    BodyDef body;
    FirearmDef rifle;
    MissileDef launcher;
    float launcher_share;
    float hit_radius_m;
    float spacing_m;
    float climb_speed_mps;
    float detour_m;
    float flank_share;
    int medkits;
    int heal_hp;
    float heal_s;
    float heal_reach_m;
    float heal_below_share;
    float board_search_m;
    float board_search_s;
    float board_reach_m;
} SoldierDef;

typedef struct GuardDef {
    int hp;
    FirearmDef rifle;
    float patrol_speed_mps;
    float chase_speed_mps;
    float return_speed_mps;
    float waypoint_m;
    float sentry_waypoint_m;
    float rest_s;
    float search_m;
    float search_s;
    float return_s;
} GuardDef;

typedef struct DroneDef {
    BodyDef body;
    float arrive_m;
    float wait_s;
    float box_m;
    int damage;
    float interval_s;
    float return_s;
} DroneDef;

typedef struct TankDef {
    BodyDef body;
    OrdnanceDef cannon;
    float scan_m;
    float turret_dps;
    float shove_speed_mps;
} TankDef;

typedef struct AircraftDef {
    BodyDef body;
    MissileDef missile;
    float min_speed_mps;
    float turn_radius_m;
    float takeoff_s;
    float sight_m;
    float rearm_s;
} AircraftDef;

typedef struct SensesDef {
    float sight_m;
    float night_sight_m;
    float cone_deg;
    float hearing_m;
    float gunfire_m;
    float alarm_reach_m;
    float alarm_s;
    float fog_linger_s;
} SensesDef;

typedef struct SkillDef {
    float reaction_s;
    float aim_error_deg;
} SkillDef;

typedef struct DaylightDef {
    float day_s;
    float night_s;
    float twilight_s;
    float start_s;
} DaylightDef;

typedef struct ConquestDef {
    float time_limit_s;
    float capture_s;
    int capture_crowd;
    float bleed_per_min;
    float wave_s;
    float respawn_s;
    float safe_m;
    float wreck_s;
    float vehicle_return_s;
} ConquestDef;

typedef struct CampDef {
    int soldiers;
    int teams;
    int tickets;
    float bleed_factor;
    int skill;     /* a Skill */
    int commander; /* a CommanderKind */
} CampDef;

typedef struct Rules {
    ConquestDef match;
    CampDef camps[CAMP_COUNT];
    DaylightDef daylight;
    SensesDef senses;
    SkillDef skills[SKILL_COUNT];
    float ease_s;
    SoldierDef soldier;
    GuardDef guard;
    DroneDef drone;
    TankDef tank;
    AircraftDef aircraft;
    int crate_hp;
} Rules;

Rules rules_defaults(void);

/* Guards have a soldier's size and agility. Projectiles and crates have no body. */
static inline const BodyDef *rules_body(const Rules *rules, Kind kind)
{
    assert(kind_is_unit(kind));
    switch (kind) {
    case KIND_DRONE:
        return &rules->drone.body;
    case KIND_TANK:
        return &rules->tank.body;
    case KIND_AIRCRAFT:
        return &rules->aircraft.body;
    default:
        return &rules->soldier.body;
    }
}

int rules_full_hp(const Rules *rules, Kind kind);

/* The fastest that a unit of this kind ever moves, with pushes from others. */
float rules_top_speed_mps(const Rules *rules, Kind kind);
