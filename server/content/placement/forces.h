/* The vehicles, guards and drones that a camp has and the map does not place. */
#pragma once

#include "layout.h"

/* With `mirrored`, the terrain turned half round is itself, and equal forces are placed likewise.
 */
bool place_forces(Layout *layout, const Forces forces[CAMP_COUNT], bool mirrored);
