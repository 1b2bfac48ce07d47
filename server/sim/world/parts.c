#include "parts.h"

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

static void run_part(void *context, int turn)
{
    const PartsJob *job = context;
    job->task(job->context, parts_take(job->slot_end, turn));
}

void parallel_for_parts(ParallelFor threads, PartTask *task, void *context, int slot_end)
{
    parallel_for(threads, run_part, &(PartsJob){task, context, slot_end}, parts_count(slot_end));
}
