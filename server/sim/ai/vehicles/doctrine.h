/* How a ground vehicle with tactics departs from driving straight to its target. */
#pragma once

#include "bot.h"

typedef enum Manoeuvre {
    MANOEUVRE_NONE,
    MANOEUVRE_HALT,
    MANOEUVRE_BACK_AWAY, /* from `place` */
    MANOEUVRE_GO,        /* to `place` */
} Manoeuvre;

typedef struct Doctrine {
    Manoeuvre manoeuvre;
    Reason reason;
    Vec2 place;
    uint32_t until_tick;      /* it is kept at least this long */
    uint32_t wait_since_tick; /* when it began to put infantry before its target, or 0 */
    uint32_t next_wait_tick;
    uint32_t hunt_since_tick, next_hunt_tick; /* likewise for a menace */
    Headway headway;
    Idleness idleness;
} Doctrine;

/* Picks the manoeuvre. `way` is the direction in which its order would take it, or zero, which it
 * also is while it waits for a path or for passengers. */
void doctrine_decide(Doctrine *doctrine, const Bot *bot, const Objective *objective, Vec2 way,
                     bool is_at_end_of_way);

/* It goes after no armour for a good while. */
void doctrine_give_up_hunt(Doctrine *doctrine, const Bot *bot);
