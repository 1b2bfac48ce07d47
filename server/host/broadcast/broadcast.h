/* A match as clients are sent it: a match start and a change tracker for each view, and the map.
 * Each is encoded once, however many clients need it. */
#pragma once

#include "replication/change_tracker.h"

/* Red's, blue's and everything, indexed by SalientCamp. */
#define BROADCAST_VIEW_COUNT 3

typedef struct BroadcastView {
    Writer match_start;
    ChangeTracker *tracker;
    uint32_t tick, last_tick; /* of its scene in this step, and in the step before */
    uint32_t still_steps;     /* for which that has not changed */
} BroadcastView;

/* Zero is a broadcast of nothing. */
typedef struct Broadcast {
    const MatchInfo *info; /* borrowed */
    BroadcastView views[BROADCAST_VIEW_COUNT];
    Writer map; /* its chunks so far, each after its size */
    int cells_encoded;
} Broadcast;

/* Forgets the last match. Returns false when memory runs out. */
bool broadcast_start_match(Broadcast *broadcast, const MatchInfo *info);
void broadcast_free(Broadcast *broadcast);

/* Call once in each step. */
void broadcast_view_step(BroadcastView *view, uint32_t tick);

/* Lends out the map's chunk at `*offset`, which starts at 0, and moves that on. Returns false when
 * there is no more of the map yet, or `map.failed` is set. */
bool broadcast_next_map_chunk(Broadcast *broadcast, size_t *offset, Writer *chunk);
