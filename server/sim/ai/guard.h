/* The brain of a guard or sentry. */
#pragma once

#include "bot.h"

typedef struct Guard {
    int waypoint;
    uint32_t rest_until_tick; /* 0 while it walks */
    bool off_route;
    Vec2 departure;             /* where it left its route */
    EntityId alarm;             /* the enemy whose alarm it is chasing */
    uint32_t search_until_tick; /* 0 until it gets there */
    uint32_t chase_until_tick;
    uint32_t noise_tick;      /* of the last sound that it has finished with */
    uint32_t deaf_until_tick; /* after a chase that led nowhere */
} Guard;

Intent guard_think(Guard *guard, const Bot *bot);
