/* Picks numbers out of a batch without a branch for each. A processor cannot guess which units are
 * dead or firing, and a wrong guess costs more than most of what a unit does in a tick. */
#pragma once

#include "lanes.h"

/* The most that may be offered. */
#define BATCH_SIZE 256

typedef struct IndexBatch {
    int64_t count; /* of another type than the rest, so that no store to them can change it */
    int32_t kept[BATCH_SIZE + LANES];
} IndexBatch;

static inline void index_batch_offer(IndexBatch *batch, int number, bool keep)
{
    batch->kept[batch->count] = number;
    batch->count += keep;
}

/* Offers `first` and the three numbers after it. */
static inline void index_batch_offer_four(IndexBatch *batch, int first, LaneSet keep)
{
    static const Ints PACKED[] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                  {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                  {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t COUNTS[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    int64_t count = batch->count;
    Ints numbers = PACKED[keep] + first;
    memcpy(batch->kept + count, &numbers, sizeof numbers);
    batch->count = count + COUNTS[keep];
}
