/* Splits the work of a tick, for as many threads as the caller lends.
 *
 * The split depends on the match alone. A task reads what the last phase left, and writes only what
 * belongs to its own part or camp, so the order of the tasks cannot change a bit. */
#pragma once

#include "sim/parallel.h"

/* Whole cache lines of a SlotSet, so a part may add its own slots to one that all parts share. */
#define PART_SLOTS 1536

typedef struct Part {
    int index;
    int first, end; /* slots, from 0 */
} Part;

typedef void PartTask(void *context, Part part);

static inline int parts_count(int slot_end)
{
    return (slot_end + PART_SLOTS - 1) / PART_SLOTS;
}

/* Without threads, these call the tasks in turn. */
void parallel_for(ParallelFor threads, ParallelTask *task, void *context, int count);
void parallel_for_parts(ParallelFor threads, PartTask *task, void *context, int slot_end);
