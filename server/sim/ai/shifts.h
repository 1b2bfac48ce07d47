/* Spreads over the ticks what each unit does only now and then. */
#pragma once

#include "world.h"

/* In a battle too large for the cache, this many neighbouring slots take their turn together. They
 * are mostly team-mates and their opponents, who look at one another and at the same ground. */
#define LARGE_SHIFT_SLOTS 256

static inline int shift_slots(const World *world)
{
    return world->unit_end < PART_SLOTS ? 1 : LARGE_SHIFT_SLOTS;
}

/* The first tick after this one at which it is the slot's turn, once in `period_ticks`. */
static inline uint32_t shift_next_tick(const World *world, int slot, uint32_t period_ticks)
{
    uint32_t phase = (uint32_t)(slot / shift_slots(world)) % period_ticks;
    return world->tick + period_ticks - (world->tick + period_ticks - phase) % period_ticks;
}

/* Calls `act` for each run of the part's slots whose turn it is. A part that does not start at 0
 * must start a whole round of shifts. */
static inline void shifts_take_turns(const World *world, Part part, uint32_t period_ticks,
                                     void (*act)(void *context, int first, int end), void *context)
{
    int shift = shift_slots(world);
    for (int first = part.first + (int)(world->tick % period_ticks) * shift; first < part.end;
         first += (int)period_ticks * shift)
        act(context, first, int_min(first + shift, part.end));
}
