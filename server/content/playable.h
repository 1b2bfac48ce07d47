/* Checks that a match can be played, and warns of what would make it a poor one. */
#pragma once

#include "survey.h"

/* What the map itself places, before anything is placed around it. */
bool playable_placements(Survey *survey);

/* The finished match. */
bool playable_match(Survey *survey);
