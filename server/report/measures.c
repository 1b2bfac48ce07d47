#include "measures.h"

#include <math.h>

#define TICKS_A_MINUTE 1800.0

const MeasureDef MEASURES[MEASURE_COUNT] = {
    {"fighting_from_cover", "Fighting from cover", 100, "%"},
    {"hits_answered", "Hits from outside the cone that are answered", 100, "%"},
    {"fatal_retreats", "Retreats that are fatal", 100, "%"},
    {"changes_undone", "Changes of state undone", TICKS_A_MINUTE, " a soldier-minute"},
    {"points_lost_unopposed", "Points lost unopposed", 100, "%"},
    {"tanks_unescorted", "Tanks fighting with no infantry near", 100, "%"},
    {"tanks_too_close", "Tanks fighting with an enemy within 10 m", 100, "%"},
    {"aircraft_attacking", "Aircraft attacking", 100, "%"},
};

void measures_add(MeasureSums sums[MEASURE_COUNT], const json_t *tactics)
{
    for (int i = 0; i < MEASURE_COUNT; i++) {
        const json_t *pair = json_object_get(tactics, MEASURES[i].key);
        double count = (double)json_integer_value(json_array_get(pair, 0));
        double total = (double)json_integer_value(json_array_get(pair, 1));
        if (total <= 0 || count < 0 || count > total)
            continue;
        sums[i].matches++;
        sums[i].counts += count;
        sums[i].totals += total;
        sums[i].counts_squared += count * count;
        sums[i].totals_squared += total * total;
        sums[i].products += count * total;
    }
}

/* Student's t at 95%, by the first terms of Fisher's series, which is a little low below 3. */
static double students_t(double freedom)
{
    const double z = 1.96;
    return freedom < 2 ? 12.71
                       : z + 2.372 / freedom + 2.823 / pow(freedom, 2) + 2.556 / pow(freedom, 3);
}

/* What happens within one match hangs together, so the interval comes from how matches differ: it
 * is that of a ratio of two means. */
Estimate measure_estimate(const MeasureDef *def, const MeasureSums *sums)
{
    double ratio = sums->counts / sums->totals;
    if (sums->matches < 2)
        return (Estimate){ratio * def->scale};
    double residuals =
        sums->counts_squared - 2 * ratio * sums->products + ratio * ratio * sums->totals_squared;
    double error = sqrt(fmax(residuals, 0) * sums->matches / (sums->matches - 1)) / sums->totals;
    double half = students_t(sums->matches - 1) * error;
    return (Estimate){ratio * def->scale, true, fmax(ratio - half, 0) * def->scale,
                      fmin(ratio + half, 1) * def->scale};
}
