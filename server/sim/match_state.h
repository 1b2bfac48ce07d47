/* The parts of a match. Only the simulation and its tests see inside. */
#pragma once

#include "commanders.h"
#include "minds.h"
#include "sim/match.h"

struct Match {
    Arena arena;
    World world;
    Navigator nav;
    Minds minds;
    Commanders commanders;
    Frame frame;
};
