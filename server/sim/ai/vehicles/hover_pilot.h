/* The brain of an aircraft that hovers. It takes on passengers at its pad, sets them down by its
 * team's point, and then hangs over that point until it has to go home. */
#pragma once

#include "carrier.h"

typedef struct HoverPilot {
    OrderProgress progress;
    Carrier carrier;
    bool has_site;
    Vec2 site;              /* where it will set its passengers down */
    uint32_t lift_off_tick; /* 0 in the air */
} HoverPilot;

Intent hover_pilot_think(HoverPilot *pilot, const Bot *bot);
