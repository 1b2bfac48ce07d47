/* The exact state of a match after a tick. It is read-only, and valid until the next step. */
#pragma once

#include "sim/command.h"
#include "sim/objective.h"
#include "sim/rules.h"
#include "sim/terrain.h"

/* What others read of an entity comes first, so that it is seldom on two cache lines. */
typedef struct Entity {
    EntityId id; /* NO_ENTITY in an empty slot */
    uint8_t kind;
    uint8_t camp;
    uint8_t state;
    uint8_t type; /* in Rules.types; NO_TYPE for a projectile */
    Vec2 position;
    float altitude; /* 0 on the ground, 1 in full flight */
    int32_t hp;
    EntityId seat; /* a rider's vehicle, or a vehicle's driver */
    uint8_t player;
    uint8_t weapon; /* in Rules.weapons: the one in hand, or the one that a projectile is from */
    uint8_t ammo[MAX_CARRIED_WEAPONS]; /* for each weapon of its type, in that order */
    uint32_t exposed_until_tick;       /* the other camp sees it before this tick */
    Vec2 velocity;                     /* how it really moved in the last tick */
    Vec2 drive;                        /* how it is trying to move, before walls and other bodies */
    float heading;
    float turn_rate; /* radians a second */
    float turret;
    float shot_range_m;
    EntityId reservation; /* like `seat`, for a driver's seat that is promised */
    int16_t team;         /* in Frame.teams, or NO_TEAM */
    uint8_t shots;        /* wraps */
    uint8_t passengers;   /* in a vehicle, besides its driver */
    bool enemy_in_sight;
} Entity;

/* Where a bot is trying to get to. It has arrived within `radius_m`; 0 means that it has no goal.
 */
typedef struct Goal {
    Vec2 position;
    float radius_m;
} Goal;

typedef struct Team {
    Camp camp;
    int number; /* within the camp: 0 is A */
    int base;   /* in MatchDef.bases */
    Order order;
    uint32_t order_tick;
    uint32_t order_serial; /* changes with each new order, but not when a route grows */
} Team;

typedef struct Player {
    int slot; /* of its soldier, living or not; 0 when nobody has this number */
    Camp camp;
    int type;  /* of its next life */
    int spawn; /* as in Command */
    int kills, deaths, captures;
    uint32_t respawn_tick; /* while dead; UINT32_MAX until the rules bring it back */
    uint32_t hit_tick;     /* when it last hurt an enemy that its camp could see */
    EntityId pointed_out;  /* the last enemy that it showed its camp, at `pointed_tick` */
    uint32_t pointed_tick;
} Player;

/* One party to a kill. */
typedef struct Party {
    EntityId id;
    uint8_t kind, camp, player, type;
} Party;

typedef enum EventKind { EVENT_KILL, EVENT_CAPTURE, EVENT_ORDER, EVENT_DROP } EventKind;

typedef struct Event {
    EventKind kind;
    Party killer, victim;
    int weapon; /* in Rules.weapons */
    Camp camp;  /* a captured point's new owner; CAMP_NONE when it has only been lost */
    int point;  /* that changed hands, or that lost its carrier */
    int team;   /* that got an order, in Frame.teams */
} Event;

typedef struct Counts {
    uint64_t shots, kills, captures, orders, boardings, heals, alarms, missiles;
    uint64_t pool_overflows;
} Counts;

typedef enum Outcome { OUTCOME_UNDECIDED, OUTCOME_RED, OUTCOME_BLUE, OUTCOME_DRAW } Outcome;

typedef struct Frame {
    uint32_t tick;
    const Rules *rules;
    const Terrain *terrain; /* with the crates that still stand */
    const Entity *entities; /* these three are indexed by slot */
    const Goal *goals;
    const Intent *intents;
    int slot_count;
    int unit_end; /* units have the slots below this */
    const Point *points;
    int point_count;    /* it can grow during a match, */
    int point_capacity; /* but not past this */
    const Team *teams;
    int team_count;
    const Player *players; /* indexed by player number */
    const Event *events;   /* of this tick */
    int event_count;
    int tickets[CAMP_COUNT]; /* the score: the camp with more is ahead */
    bool keeps_tickets;      /* the score is conquest's, which only falls */
    float time_of_day;       /* 0..1 through one day and its night */
    float daylight;          /* 1 by day, 0 at night */
    Outcome outcome;
    Counts counts;
} Frame;

static inline bool entity_is_alive(const Entity *entity)
{
    return entity->id != NO_ENTITY && entity->state != STATE_DEAD;
}
static inline bool entity_is_airborne(const Entity *entity)
{
    return entity->altitude > 0.0f;
}

static inline bool entity_is_passenger(const Entity *entities, const Entity *entity)
{
    return entity->state == STATE_RIDE && entities[entity_slot(entity->seat)].seat != entity->id;
}

/* A thrown weapon that has burst into a cloud, of its weapon's smoke_m in radius. */
static inline bool entity_is_smoke(const Entity *entity)
{
    return entity->kind == KIND_SHELL && entity->state == STATE_HOLD;
}

/* What a person has in hand; ITEM_NONE for everything else. */
static inline Item entity_item(const Rules *rules, const Entity *entity)
{
    return kind_is_person(entity->kind) && entity->weapon != NO_WEAPON
               ? DELIVERIES[rules->weapons[entity->weapon].delivery].item
               : ITEM_NONE;
}

/* What is left in all of its weapons that look like `item` and can run out. */
static inline int entity_supplies(const Rules *rules, const Entity *entity, Item item)
{
    int count = 0;
    for (int i = 0; i < MAX_CARRIED_WEAPONS; i++) {
        if (entity->ammo[i] == 0 || entity->ammo[i] == AMMO_UNLIMITED)
            continue;
        const WeaponDef *weapon = &rules->weapons[rules->types[entity->type].weapons.items[i]];
        count += DELIVERIES[weapon->delivery].item == item ? entity->ammo[i] : 0;
    }
    return count;
}

/* Whether `camp` knows where the entity is at `tick`. */
static inline bool entity_is_seen_by(const Entity *entity, Camp camp, uint32_t tick)
{
    return entity->camp != camp_opponent(camp) || tick < entity->exposed_until_tick;
}
