/* All that a built-in commander knows: the points, its own teams, and the enemies that its camp has
 * seen. It is never shown the world. Strength is counted in soldiers. */
#pragma once

#include "sim/definition.h"
#include "sim/frame.h"

#define MAX_OPTIONS 16

/* A point that the team can walk to. With many points, only those around the team are offered. */
typedef struct Option {
    int point;
    Camp owner;
    float progress; /* 1 is ours and −1 is theirs */
    float travel_s;
    float enemy_strength; /* seen near it lately */
    float committed;      /* of our other teams that are sent there */

} Option;

typedef struct Situation {
    Camp camp;

    float strength;     /* of the team that needs an order, with those about to respawn */
    const Order *order; /* that it has */
    float order_age_s;
    Option options[MAX_OPTIONS];
    int option_count; /* at least 1 */
} Situation;

typedef struct Decision {
    OrderKind kind; /* ORDER_NONE leaves the present order standing */
    int point;
    const char *reason;
} Decision;
