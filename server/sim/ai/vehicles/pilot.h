/* The brain of an aircraft that cannot hover: attack runs on its team's target, then home to rearm.
 */
#pragma once

#include "bot.h"

typedef struct Pilot {
    OrderProgress progress;
    bool extending; /* flying on, to get room for the next run */
    uint32_t extend_until_tick;
    int missiles_at_run_start;
    EntityId target;
    uint32_t blind_tick; /* when it last had no target in view */
} Pilot;

Intent pilot_think(Pilot *pilot, const Bot *bot);

/* These two are for any aircraft. One that is not fit goes home, and stays until it is as new. */
bool pilot_is_fit(const Bot *bot);

/* The enemy in sight if it is the team's business, or NULL. */
const Entity *pilot_quarry(const Bot *bot, const Objective *objective);
