/* Finds who is near a place in a frame, with no help from the simulation's own grids. */
#pragma once

#include "sim/frame.h"

typedef struct Neighbours {
    const Frame *frame;
    int columns, rows;
    int32_t *first; /* the slot, by camp and square; 0 for none */
    int32_t *next;  /* by slot */
} Neighbours;

typedef bool UnitFilter(const Frame *frame, const Entity *unit);

/* It needs neighbours_free whatever is returned. */
bool neighbours_init(Neighbours *neighbours, const Frame *first);
void neighbours_free(Neighbours *neighbours);

/* Lists the units that are alive, and are not riders or empty vehicles. */
void neighbours_update(Neighbours *neighbours, const Frame *frame);

/* The nearest of the camp within the radius, or NULL. `filter` may be NULL. */
const Entity *neighbours_nearest(const Neighbours *neighbours, Camp camp, Vec2 place,
                                 float radius_m, UnitFilter *filter);
