/* A frame's events as reliable messages, for the audience and the recording. */
#pragma once

#include "game/game.h"

void event_messages_send(Game *game, const Audience *audience);
