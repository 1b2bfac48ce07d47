/* The camp that holds fewer points bleeds tickets. The match ends at zero, or at its time limit. */
#pragma once

#include "world.h"

void tickets_step(World *world);
