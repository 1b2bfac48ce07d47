/* Plays matches flat out, each in a process of its own, so that a crash or hang costs only that
 * match. */
#pragma once

#include "content/playlist.h"
#include "projection/trace.h"
#include "soak/result.h"

#include <signal.h>

typedef struct SoakDef {
    const Playlist *playlist;
    uint64_t match_count; /* over all shards */
    uint64_t shard, shard_count;
    uint32_t tick_limit;
    double duration_s; /* 0 for no limit; matches under way are finished */
    int jobs;
    bool checks;
    Trace trace;
    const volatile sig_atomic_t *interrupted; /* matches under way are abandoned */
} SoakDef;

/* A result that only says which match it is. */
MatchResult soak_blank_result(const SoakDef *def, uint64_t match_index);

/* Plays one match in this process. `progress`, unless NULL, is kept at the tick being played. */
MatchResult soak_play(const SoakDef *def, uint64_t match_index, volatile uint32_t *progress);

/* Reports results in the order of their seeds, for as long as `report` returns true. */
bool soak_run(const SoakDef *def, bool (*report)(void *context, const MatchResult *result),
              void *context, Problem *problem);
