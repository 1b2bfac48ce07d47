/* All that a built-in commander knows: the points, its own teams, and the enemies that its camp has
 * seen. It is never shown the world. Strength is counted in soldiers. */
#pragma once

#include "sim/definition.h"
#include "sim/frame.h"

#define MAX_OPTIONS 16

/* An objective that the camp wants and the team can walk to. Of many, only the near are offered. */
typedef struct Option {
    int point;
    Want want;
    float worth;
    float progress; /* 1 is ours and −1 is theirs */
    float travel_s;
    float depth;          /* 0 at our base, and 1 at theirs */
    float enemy_strength; /* seen near it lately */
    float committed;      /* of our other teams that are sent there */
    bool capturable;
} Option;

typedef struct Situation {
    int lead;            /* how many more of the options are ours than theirs */
    bool is_outnumbered; /* by the sizes of the camps, which are public */
    float strength;      /* of the team that needs an order, with those about to respawn */
    const Order *order;  /* that it has */
    float order_age_s;
    Option options[MAX_OPTIONS];
    int option_count; /* at least 1 */
} Situation;

typedef struct Decision {
    OrderKind kind; /* ORDER_NONE leaves the present order standing */
    int point;
    char reason[ORDER_REASON_SIZE];
} Decision;
