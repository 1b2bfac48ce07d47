/* Picks numbers out of a batch without a branch for each. A processor cannot guess which units are
 * dead or firing, and a wrong guess costs more than most of what a unit does in a tick. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The most that may be offered. */
#define BATCH_SIZE 256

typedef struct IndexBatch {
    int64_t count; /* of another type than the rest, so that no store to them can change it */
    int32_t kept[BATCH_SIZE];
} IndexBatch;

static inline void index_batch_offer(IndexBatch *batch, int number, bool keep)
{
    batch->kept[batch->count] = number;
    batch->count += keep;
}
