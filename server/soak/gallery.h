/* Spectators in this process, who decode the real snapshot stream over a network that loses,
 * delays and repeats packets. They take turns at the three views and the three rates. */
#pragma once

#include "game/game.h"
#include "soak/result.h"

typedef struct Gallery Gallery;

/* The game must be staged. NULL without memory. */
Gallery *gallery_create(Game *game, int count, float loss);
void gallery_destroy(Gallery *gallery);

/* Must see every tick. Each spectator's fault is reported once. */
void gallery_watch(Gallery *gallery, Findings *findings);

/* Lets every loss heal, and compares one last time. */
Viewing gallery_finish(Gallery *gallery, Findings *findings);
