/* Carries out the moving part of every intent. Walls are hard; bodies only push, and always more
 * weakly than a unit can drive, so nobody can be boxed in by others. */
#pragma once

#include "navigator.h"

/* It also lists each unit where that ends up, for world_index. */
void movement_step(Navigator *nav);
