/* The default commander. It sends a team where it adds most to the points that we can expect to
 * hold. */
#pragma once

#include "situation.h"

Decision tactician_decide(const Situation *situation);
