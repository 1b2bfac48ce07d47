/* When ticks are due. Deadlines are absolute, so timer rounding never adds up to drift. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Ticker {
    double period_ns;
    uint64_t origin_ns;
    uint64_t ticks;       /* since the origin */
    uint64_t lateness_ns; /* of the tick that was taken last */
    bool was_late;        /* the next was due already */
    bool stalled;         /* and it was too late to make good */
} Ticker;

Ticker ticker_start(uint64_t now_ns, double ticks_per_second);

/* Takes a tick if one is due. After a stall it carries on from now, without a burst to catch up. */
bool ticker_take(Ticker *ticker, uint64_t now_ns);

/* At least 1: a timer of 0 ms would starve the sockets. */
uint64_t ticker_wait_ms(const Ticker *ticker, uint64_t now_ns);
