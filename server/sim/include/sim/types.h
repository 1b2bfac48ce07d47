/* The rows of the two tables that say what fights: types and weapons. world/definition/params.c
 * says what each number means, and which kinds or deliveries have it. The others' are zero. */
#pragma once

#include "sim/kinds.h"

#define ROW_NAME_SIZE 32

/* The most that other bodies add to the speed of a unit on the ground. */
#define MAX_PUSH_MPS 3.0f

/* Slower than this, an aircraft could not keep to a turn radius. It must then hover. */
#define MIN_FLYING_MPS 2.0f

typedef enum Delivery {
    DELIVERY_BULLET,
    DELIVERY_SHELL,
    DELIVERY_MISSILE,
    DELIVERY_CONTACT,
    DELIVERY_THROWN,
    DELIVERY_HEAL,
    DELIVERY_COUNT
} Delivery;

typedef enum Locomotion {
    LOCOMOTION_NONE,
    LOCOMOTION_WALK,
    LOCOMOTION_DRIVE,
    LOCOMOTION_FLOAT, /* always in the air, and in any direction */
    LOCOMOTION_FLY,   /* from its pad and back, and never slower than its least speed */
    LOCOMOTION_HOVER, /* in any direction or none, and down on any open ground */
    LOCOMOTION_COUNT
} Locomotion;

/* What a row of either table starts with. Every member after it is four or eight bytes wide. */
typedef struct Row {
    char name[ROW_NAME_SIZE];
    int parent;     /* an earlier row that it extends, or NO_PARENT */
    uint64_t given; /* a bit for each four bytes of the row that it does not inherit */
} Row;

#define NO_PARENT (-1)

typedef struct WeaponDef {
    Row row;
    Delivery delivery;
    float range_m;
    float interval_s;
    int carried;

    int base_damage;
    int bonus_damage;
    float falloff_m;
    float spread_deg;
    float moving_spread_deg;

    float speed_mps;
    int damage;
    int splash_damage;
    float splash_m;

    float lock_m;
    float release_m;
    float lifetime_s;

    float fuse_s;
    float smoke_m;
    float smoke_s;

    int heal_hp;
} WeaponDef;

/* Rows of Rules.weapons, each at most once. */
typedef struct WeaponList {
    uint8_t count;
    uint8_t items[MAX_CARRIED_WEAPONS + 1]; /* one spare, for a width of eight bytes */
} WeaponList;

typedef struct TypeDef {
    Row row;
    Kind kind;
    int hp;
    float radius_m;
    float speed_mps;
    float turn_dps;
    float bullet_share;
    float sight_m;
    float return_s;
    int seats;
    WeaponList weapons;

    /* People */
    float hit_radius_m;
    float spacing_m;
    float climb_speed_mps;

    /* Soldiers */
    float detour_m;
    float flank_share;
    float launcher_share;
    float heal_below_share;
    float board_search_m;
    float board_search_s;
    float board_reach_m;

    /* Guards */
    float patrol_speed_mps;
    float chase_speed_mps;
    float return_speed_mps;
    float waypoint_m;
    float sentry_waypoint_m;
    float rest_s;
    float search_m;
    float search_s;

    /* Drones */
    float arrive_m;
    float wait_s;
    float box_m;

    /* Ground vehicles */
    float scan_m;
    float turret_dps;
    float shove_speed_mps;

    /* Aircraft */
    float min_speed_mps;
    float turn_radius_m;
    float takeoff_s;
    float rearm_s;

    /* Crates */
    int blocks_sight;
} TypeDef;

typedef struct DeliveryTraits {
    Item item;
    bool counted; /* it runs out after `carried` uses */
    bool pierces; /* a direct hit takes no notice of bullet_share */
    WeaponDef defaults;
} DeliveryTraits;

/* Both by Delivery. The names end with NULL. */
extern const DeliveryTraits DELIVERIES[DELIVERY_COUNT];
extern const char *const DELIVERY_NAMES[DELIVERY_COUNT + 1];

static inline Locomotion type_locomotion(const TypeDef *type)
{
    static const uint8_t OF_KIND[KIND_COUNT] = {[KIND_SOLDIER] = LOCOMOTION_WALK,
                                                [KIND_GUARD] = LOCOMOTION_WALK,
                                                [KIND_DRONE] = LOCOMOTION_FLOAT,
                                                [KIND_TANK] = LOCOMOTION_DRIVE,
                                                [KIND_AIRCRAFT] = LOCOMOTION_FLY};
    Locomotion locomotion = OF_KIND[type->kind];
    return locomotion == LOCOMOTION_FLY && type->min_speed_mps == 0.0f ? LOCOMOTION_HOVER
                                                                       : locomotion;
}

/* A ground vehicle, which has a turret. */
static inline bool type_drives(const TypeDef *type)
{
    return type_locomotion(type) == LOCOMOTION_DRIVE;
}

static inline bool type_flies(const TypeDef *type)
{
    return type_locomotion(type) >= LOCOMOTION_FLOAT;
}

/* A vehicle that flies, and has a pad. */
static inline bool type_is_aircraft(const TypeDef *type)
{
    return type_flies(type) && kind_is_vehicle(type->kind);
}

/* A ground vehicle that bullets do little or nothing to. */
static inline bool type_is_armour(const TypeDef *type)
{
    return type_drives(type) && type->bullet_share < 0.2f;
}

/* How close to its centre a shot must pass. */
static inline float type_hit_radius_m(const TypeDef *type)
{
    return kind_is_person(type->kind) ? type->hit_radius_m : type->radius_m;
}

/* The weapon's place in the type's list, which is that of its ammunition; −1 when it lacks it. */
static inline int type_weapon_index(const TypeDef *type, int weapon)
{
    for (int i = 0; i < type->weapons.count; i++)
        if (type->weapons.items[i] == weapon)
            return i;
    return -1;
}

/* The fastest that it ever moves, with pushes from others. */
float type_top_speed_mps(const TypeDef *type);
