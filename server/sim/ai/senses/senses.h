/* What a unit knows of the enemy, from sight, hearing and shared alarms. */
#pragma once

#include "alarms.h"
#include "navigator.h"
#include "sight.h"

/* A target that ducks is remembered for this long, and needs no new reaction if it comes back. */
#define TARGET_MEMORY_S 1.5f

/* Where a grenade is going to burst. */
typedef struct Blast {
    Vec2 position;
    float radius_m;
    uint32_t since_tick, tick; /* when it was first and last seen; 0 for never */
} Blast;

typedef struct Sound {
    Vec2 source;
    float loudness_m; /* how far it carries; 0 for none */
} Sound;

typedef struct Senses {
    EntityId owner;
    EntityId enemy;            /* the one in sight that it would shoot first */
    uint32_t enemy_since_tick; /* when it picked that one */
    Contact last_enemy;        /* where and when it last had one */
    uint32_t sighting_tick;    /* when it last saw any; 0 for never */
    EntityId alarm;            /* the enemy of the nearest alarm in reach */
    Vec2 noise;
    uint32_t noise_tick; /* 0 for never */
    Sound muffled;       /* one that must go round a wall, which is tried later in the tick */
    Blast blast;         /* the last that it has seen coming */
} Senses;

/* It writes only what is the unit's own, and adds those whom it sees to `seen`. */
void senses_update(Senses *senses, Entity *unit, const Navigator *nav, const Alarms *alarms,
                   bool mate_scans, SlotSet seen);
void senses_listen_round_walls(Senses *senses, const Entity *person, Navigator *nav);

/* Tells those whom a grenade would hurt, if their camp can see it. `senses` is by slot. */
void senses_warn_of_grenades(Senses *senses, const World *world);

/* The enemy in sight, or NULL. */
static inline const Entity *senses_enemy(const Senses *senses, const World *world)
{
    const Entity *enemy = world_living(world, senses->enemy);
    return enemy && enemy->state != STATE_RIDE ? enemy : NULL;
}

/* The target that is in sight or has only just gone out of it, or NULL. */
static inline const Contact *senses_recall(const Senses *senses, const World *world)
{
    return world_is_recent(world, senses->last_enemy.tick, TARGET_MEMORY_S) &&
                   world_living(world, senses->last_enemy.enemy)
               ? &senses->last_enemy
               : NULL;
}
