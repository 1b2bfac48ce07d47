/* The brain of an aircraft that has a pilot: attack runs on its team's target, then home to rearm.
 */
#pragma once

#include "bot.h"

typedef struct Pilot {
    OrderProgress progress;
    bool extending; /* flying on, to get room for the next run */
    uint32_t extend_until_tick;
    int missiles_at_run_start;
} Pilot;

Intent pilot_think(Pilot *pilot, const Bot *bot);
