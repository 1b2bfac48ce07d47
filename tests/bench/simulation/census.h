/* Counts, from frames alone, how busy and how crowded a battle is. */
#pragma once

#include "sim/frame.h"

#define CENSUS_WINDOW_TICKS (10 * TICKS_PER_SECOND)

/* The worst seen so far. Shares of moving and firing are of all units, the dead included. */
typedef struct Extremes {
    int fewest_living;
    double least_moving, least_firing; /* in one window */
    double most_crowded;               /* of the soldiers on foot, at one moment */
} Extremes;

typedef struct Census {
    struct UnitRecord *records; /* by slot */
    Vec2 *places;
    int unit_count;
    Extremes extremes;
} Census;

/* Returns false without memory. */
bool census_init(Census *census, const Frame *first);
void census_free(Census *census);

/* Must see every frame. Returns how many units are alive. */
int census_watch(Census *census, const Frame *frame);
