/* One match of a soak, in this process. `progress` is kept at the tick being played. */
#pragma once

#include "soak/soak.h"

/* Says only which match it is. */
void result_begin(MatchResult *result, const SoakDef *def, uint64_t match_index);

void play_match(const SoakDef *def, MatchResult *result, volatile uint32_t *progress);

/* Plays a match that failed once more, to record it. */
void play_into_recording(const SoakDef *def, MatchResult *result, volatile uint32_t *progress);
