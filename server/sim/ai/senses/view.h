/* The enemies that a unit would see if there were no walls, and how much each matters to it. */
#pragma once

#include "index_batch.h"
#include "world.h"

#define VIEW_CAPACITY 128

typedef struct View {
    const GridEntry *entries; /* of the enemy's grid */
    IndexBatch enemies;       /* among those */

    /* 0 for something that it would not shoot at, and up to a whole number of lanes. */
    float urgencies[VIEW_CAPACITY + LANES];
} View;

typedef struct Glance {
    uint32_t turn; /* one more at each, and different for each unit */
    EntityId target;
} Glance;

/* Everything in range and in the unit's cone or box. Of a larger crowd it keeps the target, and by
 * turns the most urgent or a sample. */
void view_gather(View *view, const World *world, const Entity *unit, Glance glance);

/* What one enemy's would be in the unit's view. It is 0 outside that. */
float view_urgency(const World *world, const Entity *unit, const GridEntry *enemy);

/* How far such a unit sees at this time of day. */
float view_range_m(const World *world, const TypeDef *type);

static inline const GridEntry *view_enemy(const View *view, int64_t index)
{
    return view->entries + view->enemies.kept[index];
}
