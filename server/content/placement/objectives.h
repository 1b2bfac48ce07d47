/* Bases and capture points for a map that lacks them: in its largest connected region, at a spot
 * that the seed picks, and fair by walking distance. */
#pragma once

#include "layout.h"

bool place_objectives(Layout *layout);
