/* The vocabulary that definitions, commands and frames share. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum Camp { CAMP_RED, CAMP_BLUE, CAMP_NONE } Camp;
#define CAMP_COUNT 2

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

typedef enum Item { ITEM_NONE, ITEM_RIFLE, ITEM_MEDKIT, ITEM_LAUNCHER, ITEM_COUNT } Item;
typedef enum Weapon {
    WEAPON_RIFLE,
    WEAPON_SHELL,
    WEAPON_MISSILE,
    WEAPON_CONTACT,
    WEAPON_COUNT
} Weapon;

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
