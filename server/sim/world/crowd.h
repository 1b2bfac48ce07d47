/* How the people on foot press on one another.
 *
 * Few are close to anyone, and in a few ticks nobody gets far. So the pairs who could meet are
 * listed now and then, and only those are measured in every tick. */
#pragma once

#include "grid.h"
#include "sim/rules.h"

/* The place of one who is not on foot. It is within no distance of anything. */
#define CROWD_NOWHERE ((Vec2){NAN, NAN})

typedef struct Crowd {
    const Rules *rules;
    const Grid *hulls;
    int slot_count;
    float touching_m, felt_m, top_speed_mps; /* the most for any type of person */

    /* By slot. The owner sets the types and places, and the rest follow from them. */
    uint8_t *types;
    Vec2 *places;
    bool *touching;   /* a person or a hull; or it may be, as the last list missed it */
    Vec2 *overlaps;   /* of one who is touching: away from other people, in metres */
    Vec2 *separation; /* away from those within its spacing, by up to 1 for each */

    /* As of the last list of pairs. */
    Grid grid;
    bool *absent; /* by slot */
    struct Pair *pairs;
    int pair_count, pair_capacity;
    bool holds_all_pairs; /* in a crush they may not fit, and then they are listed in every tick */
} Crowd;

void crowd_init(Crowd *crowd, Arena *arena, const Rules *rules, const Grid *hulls, int slot_count,
                Rect bounds);

/* For places that may be anywhere. */
void crowd_list_pairs(Crowd *crowd);

/* For places that have moved by one tick. Others feel a newcomer from the next list on. */
void crowd_update(Crowd *crowd, uint32_t tick);

/* Two units on the very same spot still need different ways out. */
static inline Vec2 crowd_way_out(Vec2 other, Vec2 position, int slot)
{
    Vec2 away = vec2_direction(other, position);
    return vec2_is_zero(away) ? vec2_from_angle((float)(slot % 64) * 2.4f) : away;
}
