/* One match of legion, timed, weighed and refereed. Only the simulation's own steps count. */
#pragma once

#include "census.h"
#include "eyesight.h"
#include "sim/match.h"
#include "soak/referee.h"
#include "tick_timer.h"

typedef struct Trial {
    MatchDef def;
    Match *match;
    Referee *referee;
    TickTimer *timer;
    Census census;
    Eyesight eyesight;
    Findings findings;
    Timing timing;
    Memory memory; /* that the definition, the match and its steps have added to the process */
} Trial;

/* Whatever it returns, the trial needs trial_free afterwards. */
bool trial_init(Trial *trial, int soldiers_per_camp, uint32_t most_ticks, Problem *problem);
void trial_free(Trial *trial);

/* Brings `timing` up to date. Fails if the match ends, as an idle world would flatter it. */
bool trial_play(Trial *trial, int ticks, Problem *problem);
