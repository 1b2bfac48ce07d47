/* The vocabulary that definitions, commands and frames share. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum Camp { CAMP_RED, CAMP_BLUE, CAMP_NONE } Camp;
#define CAMP_COUNT 2

/* What an entity is, broadly. Each type has the kind of the built-in one that it descends from.
 * What is thrown counts as a shell, and so does its smoke. */
typedef enum Kind {
    KIND_SOLDIER,
    KIND_GUARD,
    KIND_DRONE,
    KIND_TANK,
    KIND_AIRCRAFT,
    KIND_MISSILE,
    KIND_SHELL,
    KIND_CRATE,
    KIND_COUNT
} Kind;

typedef enum State {
    STATE_HOLD,
    STATE_ADVANCE,
    STATE_PATROL,
    STATE_WANDER,
    STATE_CHASE,
    STATE_ATTACK,
    STATE_HEAL,
    STATE_BOARD,
    STATE_RIDE,
    STATE_PARKED,
    STATE_DEAD,
    STATE_EVADE,
    STATE_REARM,
    STATE_FLY,
    STATE_COUNT
} State;

/* What a weapon looks like in the hand. Whatever is launched or thrown counts as a launcher. */
typedef enum Item { ITEM_NONE, ITEM_RIFLE, ITEM_MEDKIT, ITEM_LAUNCHER, ITEM_COUNT } Item;

/* The first rows of Rules.types. */
enum { TYPE_SOLDIER, TYPE_GUARD, TYPE_DRONE, TYPE_TANK, TYPE_AIRCRAFT, TYPE_CRATE, BUILT_IN_TYPES };
#define MAX_TYPES 64
#define NO_TYPE 255

/* The first rows of Rules.weapons. Row 0 is blank, and stands for empty hands. */
enum {
    NO_WEAPON,
    WEAPON_RIFLE,
    WEAPON_MEDKIT,
    WEAPON_LAUNCHER,
    WEAPON_GUARD_RIFLE,
    WEAPON_STING,
    WEAPON_CANNON,
    WEAPON_MISSILE,
    BUILT_IN_WEAPONS
};
#define MAX_WEAPONS 64

/* Of one type. */
#define MAX_CARRIED_WEAPONS 6

/* The ammunition of a weapon that never runs out. */
#define AMMO_UNLIMITED 255

/* generation << ENTITY_SLOT_BITS | slot. Slot 0 is never used, so no entity has the id 0. */
typedef uint32_t EntityId;
#define NO_ENTITY 0u
#define ENTITY_SLOT_BITS 20
#define ENTITY_GENERATIONS 2048u

#define MAX_PLAYERS 255
#define NO_PLAYER 0
#define NO_POINT (-1)
#define NO_TEAM (-1)

static inline int entity_slot(EntityId id)
{
    return (int)(id & ((1u << ENTITY_SLOT_BITS) - 1u));
}
static inline Camp camp_opponent(Camp camp)
{
    return camp == CAMP_RED ? CAMP_BLUE : CAMP_RED;
}
static inline bool kind_is_person(Kind kind)
{
    return kind == KIND_SOLDIER || kind == KIND_GUARD;
}
static inline bool kind_is_vehicle(Kind kind)
{
    return kind == KIND_TANK || kind == KIND_AIRCRAFT;
}
static inline bool kind_is_unit(Kind kind)
{
    return kind <= KIND_AIRCRAFT;
}
