/* Capture points between two bases, in pairs that mirror each other. */
#pragma once

#include "planner.h"

/* The planner's walks must be from the bases. It leaves those from the homes too. False when memory
 * runs out. */
bool place_points(Planner *planner);

/* For points that a map gives. */
void flood_from_homes(Planner *planner);
