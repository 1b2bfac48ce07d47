/* Sight. What a unit sees lifts the fog for its whole camp, and raises an alarm. */
#pragma once

#include "alarms.h"

/* Each unit senses once in this many ticks. */
#define SENSE_EVERY_TICKS 6

typedef struct Sighting {
    EntityId target; /* the one that it would shoot first */
    bool any_enemy;
} Sighting;

/* `present` is its target so far, which it is slow to give up. */
Sighting sight_look(World *world, Alarms *alarms, const Entity *unit, EntityId present);
