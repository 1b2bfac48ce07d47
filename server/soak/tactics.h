/* Measures how well the bots fight, from frames alone, so that no brain marks its own work. */
#pragma once

#include "soak/result.h"

/* By Measure. */
extern const char *const MEASURE_NAMES[MEASURE_COUNT];

typedef struct Tactics Tactics;

/* It adds to `ratios`, which must outlive it. NULL without memory. */
Tactics *tactics_create(const MatchDef *def, const Frame *first, Ratio ratios[MEASURE_COUNT]);
void tactics_destroy(Tactics *tactics);

/* Give it every frame. */
void tactics_watch(Tactics *tactics, const Frame *frame);
