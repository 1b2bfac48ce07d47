/* Sight. What a unit sees lifts the fog for its whole camp, and raises an alarm. */
#pragma once

#include "world.h"

/* Each unit senses once in this many ticks. */
#define SENSE_EVERY_TICKS 6

typedef struct Sighting {
    EntityId target; /* the one that it would shoot first */
    bool any_enemy;
} Sighting;

/* `present` is its target so far, which it is slow to give up. It adds to `seen`, and spends no
 * spare rays on those who are there already. While a squad-mate scans, one who still has its target
 * in sight looks no further, unless somebody else hits it. */
Sighting sight_look(const World *world, const Entity *unit, EntityId present, bool mate_scans,
                    SlotSet seen);
