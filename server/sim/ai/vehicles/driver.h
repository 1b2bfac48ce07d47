/* The brain of a ground vehicle that has a driver. The hull follows the order and the turret the
 * enemy. */
#pragma once

#include "carrier.h"
#include "doctrine.h"

typedef struct Driver {
    OrderProgress progress;
    Carrier carrier;
    Doctrine doctrine;
    Vec2 way;            /* in which its order last took it */
    Objective objective; /* these three are from when it last steered */
    Intent course;
    uint8_t state;
    bool arrived;
    bool laid;       /* the errors for the next shot are drawn */
    float aim_error; /* kept until it fires, or the turret would never catch up with its aim */
    float range_error;
} Driver;

Intent driver_think(Driver *driver, const Bot *bot);
