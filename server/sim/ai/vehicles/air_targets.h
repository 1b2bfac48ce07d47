/* What is worth an aircraft's run. */
#pragma once

#include "bot.h"

/* Of the enemies on the ground that the camp has in sight, the one where a missile would do most,
 * or NO_ENTITY. */
EntityId air_target_choose(const Bot *bot, const Objective *objective);

/* Where the camp has just seen that enemy, or NULL. */
const Contact *air_target_find(const Bot *bot, EntityId enemy);
