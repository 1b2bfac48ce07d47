/* The drone's brain. Each decides alone, and takes no notice of alarms. */
#pragma once

#include "bot.h"

typedef struct Drone {
    bool has_spot;
    Vec2 spot;
    uint32_t wait_until_tick; /* 0 while it flies */
} Drone;

Intent drone_think(Drone *drone, const Bot *bot);
