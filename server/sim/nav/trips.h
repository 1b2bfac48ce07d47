/* A unit's trip, as the parts of the navigator share it. */
#pragma once

#include "navigator.h"

/* Starts afresh when the slot has a new entity. */
static inline Trip *trip_of(Navigator *nav, const Entity *unit)
{
    Trip *trip = &nav->trips[entity_slot(unit->id)];
    if (trip->owner != unit->id)
        *trip = (Trip){.owner = unit->id, .point = NO_POINT};
    return trip;
}

/* Bends a velocity round people and vehicles, unless doing so has got the unit nowhere. */
Vec2 trip_avoid(Navigator *nav, const Entity *unit, Vec2 wanted, Vec2 toward);

/* Runs the waiting A* searches for at most `budget_nodes` cells. */
void trips_search(Navigator *nav, SearchQueue *queue, int budget_nodes);
