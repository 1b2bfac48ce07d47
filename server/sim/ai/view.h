/* The enemies that a unit would see if there were no walls, and how much each matters to it. */
#pragma once

#include "world.h"

#define VIEW_CAPACITY 64

typedef struct Candidate {
    const GridEntry *entry;
    float urgency; /* 0 for something that it would not shoot at */
    uint32_t exposed_until_tick;
} Candidate;

typedef struct View {
    Candidate candidates[VIEW_CAPACITY];
    int count;
} View;

/* Everything in range and in the unit's cone or box. */
void view_gather(View *view, const World *world, const Entity *unit);

/* These two give an index, or −1 for none. */
int view_most_urgent(const View *view, float above);

/* The one whose exposure ends soonest after one tick, and before another. */
int view_next_to_fade(const View *view, uint32_t after_tick, uint32_t before_tick);

static inline Candidate view_take(View *view, int index)
{
    Candidate taken = view->candidates[index];
    view->candidates[index] = view->candidates[--view->count];
    return taken;
}
