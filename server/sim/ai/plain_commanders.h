/* Two simple commanders, to measure others against. Holding every point, they defend the nearest.
 */
#pragma once

#include "briefing.h"
#include "sim/random.h"

Decision nearest_decide(const Briefing *briefing);
Decision random_decide(const Briefing *briefing, Random *random);
