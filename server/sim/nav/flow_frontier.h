/* The cells that a field has yet to expand, in buckets by cost. Only flow.c uses it.
 *
 * No step costs as much as there are buckets, so they serve in a ring. Each is a stack of chunks
 * from a common pool. */
#pragma once

#include "flow.h"

#define CHUNK_PLACES 30

typedef struct FlowPlace {
    int16_t x, y;
} FlowPlace;

typedef struct FlowChunk {
    int32_t below; /* chunk 0 ends a stack */
    int32_t count;
    FlowPlace places[CHUNK_PLACES];
} FlowChunk;

/* A chunk with room for `count` more, in the bucket that is `cost` past the cheapest. */
static inline FlowChunk *frontier_chunk(Flow *flow, FlowField *field, uint32_t cost, int count)
{
    int32_t *top = &field->buckets[(field->bucket + cost) % FLOW_BUCKETS];
    if (*top && flow->chunks[*top].count + count <= CHUNK_PLACES)
        return &flow->chunks[*top];
    int chunk = flow->spare_chunk;
    if (chunk)
        flow->spare_chunk = flow->chunks[chunk].below;
    else
        chunk = flow->chunks_touched++;
    flow->chunks[chunk].below = *top;
    flow->chunks[chunk].count = 0;
    flow->chunks_in_use++;
    field->chunk_count++;
    *top = chunk;
    return &flow->chunks[chunk];
}

static inline void frontier_push(Flow *flow, FlowField *field, int x, int y, uint32_t cost)
{
    FlowChunk *chunk = frontier_chunk(flow, field, cost, 1);
    chunk->places[chunk->count++] = (FlowPlace){(int16_t)x, (int16_t)y};
}

/* Some of the cheapest. The field must have a chunk. */
static inline FlowChunk frontier_pop(Flow *flow, FlowField *field)
{
    while (!field->buckets[field->bucket])
        field->bucket = (field->bucket + 1) % FLOW_BUCKETS;
    int chunk = field->buckets[field->bucket];
    FlowChunk popped = flow->chunks[chunk];
    field->buckets[field->bucket] = popped.below;
    flow->chunks[chunk].below = flow->spare_chunk;
    flow->spare_chunk = chunk;
    flow->chunks_in_use--;
    field->chunk_count--;
    return popped;
}
