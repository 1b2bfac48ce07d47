/* Spectators in this process, who decode the real snapshot stream over a network that loses,
 * delays and repeats packets. They take turns at the three views and the three rates. */
#pragma once

#include "game/game.h"
#include "soak/result.h"

typedef struct TestSpectators TestSpectators;

/* The game must be staged. NULL without memory. */
TestSpectators *test_spectators_create(Game *game, int count, float loss);
void test_spectators_destroy(TestSpectators *audience);

/* Must see every tick. Each spectator's fault is reported once. */
void test_spectators_watch(TestSpectators *audience, Findings *findings);

/* Lets every loss heal, and compares one last time. */
Viewing test_spectators_finish(TestSpectators *audience, Findings *findings);
