/* Measures a match's CPU time, tick by tick, and its memory. */
#pragma once

#include "soak/result.h"

typedef struct Gauge Gauge;

/* NULL without memory. */
Gauge *gauge_create(uint32_t most_ticks, Timing *timing);
void gauge_destroy(Gauge *gauge);

/* Around what is to be timed, and then once for the tick. */
void gauge_start(Gauge *gauge);
void gauge_stop(Gauge *gauge);
void gauge_count(Gauge *gauge, uint32_t tick, int living_units);

void gauge_finish(Gauge *gauge);

/* Of this process. Both are 0 where the system does not say. */
typedef struct Memory {
    int resident_kb, reserved_kb;
} Memory;

Memory memory_now(void);
