/* A frame's events as reliable messages, for the audience and the recording. */
#pragma once

#include "game/game.h"

void bulletin_tell(Game *game, const Audience *audience);
