#include "parts.h"

#include "sim/maths.h"

typedef struct PartsJob {
    PartTask *task;
    void *context;
    int slot_end;
} PartsJob;

void parallel_for(ParallelFor threads, ParallelTask *task, void *context, int count)
{
    if (threads.run && count > 1) {
        threads.run(threads.self, task, context, count);
        return;
    }
    for (int index = 0; index < count; index++)
        task(context, index);
}

/* Vehicles have the last slots and the most to do, so the last part goes first. */
static void run_part(void *context, int turn)
{
    const PartsJob *job = context;
    int index = parts_count(job->slot_end) - 1 - turn;
    int first = index * PART_SLOTS;
    job->task(job->context, (Part){index, first, int_min(first + PART_SLOTS, job->slot_end)});
}

void parallel_for_parts(ParallelFor threads, PartTask *task, void *context, int slot_end)
{
    parallel_for(threads, run_part, &(PartsJob){task, context, slot_end}, parts_count(slot_end));
}
