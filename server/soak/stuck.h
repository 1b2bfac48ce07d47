/* A unit is stuck when it has not reached its goal, is not fighting, healing or resting, and either
 * stays within 1 m for 20 s or sets no new best walking distance to its goal for 60 s. Picking a
 * goal again does not reset either clock. */
#pragma once

#include "soak/result.h"

typedef struct StuckJudge StuckJudge;

StuckJudge *stuck_judge_create(const MatchDef *def, const Frame *first);
void stuck_judge_destroy(StuckJudge *judge);
void stuck_judge_watch(StuckJudge *judge, const Frame *frame, Findings *findings);
