/* What a unit knows of the enemy, from sight, hearing and shared alarms. */
#pragma once

#include "navigator.h"
#include "sight.h"

typedef struct Senses {
    EntityId enemy;            /* the one in sight that it would shoot first */
    uint32_t enemy_since_tick; /* when it picked that one */
    uint32_t sighting_tick;    /* when it last saw any; 0 for never */
    EntityId alarm;            /* the enemy of the nearest alarm in reach */
    EntityId armour;           /* and of the nearest about armour that could fire on it */
    Vec2 noise;
    uint32_t noise_tick; /* 0 for never */
} Senses;

void senses_update(Senses *senses, Entity *unit, Navigator *nav, Alarms *alarms);
