/* Judges a match from its frames alone: the invariants, and whether any unit is stuck. */
#pragma once

#include "soak/result.h"

typedef struct Referee Referee;

/* NULL without memory. */
Referee *referee_create(const MatchDef *def, const Frame *first);
void referee_destroy(Referee *referee);

/* Must see every frame. A unit's fault is reported once in its life. */
void referee_watch(Referee *referee, const Frame *frame, Findings *findings);
