/* Two simple commanders, to measure others against. Holding every point, they defend the nearest.
 */
#pragma once

#include "sim/random.h"
#include "situation.h"

Decision nearest_decide(const Situation *situation);
Decision random_decide(const Situation *situation, Random *random);
