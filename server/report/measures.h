/* The measures of how well the bots fight, added up over matches. */
#pragma once

#include "json_fields.h"

#include <stdbool.h>

#define MEASURE_COUNT 8

typedef struct MeasureDef {
    const char *key, *title;
    double scale; /* from a line's ratio to what is shown */
    const char *unit;
} MeasureDef;

extern const MeasureDef MEASURES[MEASURE_COUNT];

/* Over the matches that give a measure as [count, out of]. Zero is none. */
typedef struct MeasureSums {
    double matches, counts, totals;
    double counts_squared, totals_squared, products;
} MeasureSums;

typedef struct Estimate {
    double value;
    bool has_interval; /* which takes two matches */
    double low, high;  /* at 95% */
} Estimate;

void measures_add(MeasureSums sums[MEASURE_COUNT], const json_t *tactics);

/* In the measure's unit. `sums.totals` must be above 0. */
Estimate measure_estimate(const MeasureDef *def, const MeasureSums *sums);
