/* Checks that a match can be played, and warns of what would make it a poor one. */
#pragma once

#include "layout.h"

/* Checks what the map itself places, before anything is placed around it. */
bool playable_placements(Layout *layout);

/* Checks the finished match. */
bool playable_match(Layout *layout);
