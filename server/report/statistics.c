#include "summary_state.h"

#include <math.h>
#include <stdlib.h>

Share share_of(uint64_t count, uint64_t total)
{
    if (total == 0)
        return (Share){0, 0, 1};
    const double z = 1.96;
    double trials = (double)total;
    double rate = (double)count / trials;
    double middle = rate + z * z / (2 * trials);
    double half = z * sqrt(rate * (1 - rate) / trials + z * z / (4 * trials * trials));
    double scale = 1 + z * z / trials;
    return (Share){rate, fmax((middle - half) / scale, 0.0), fmin((middle + half) / scale, 1.0)};
}

/* The length of the group's nth shortest match, counted from 1. Bisection needs no sorted copy. */
static uint32_t nth_length_ticks(const Summary *summary, int group, uint64_t nth, bool only_ended)
{
    uint32_t low = 0;
    uint32_t high = UINT32_MAX;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        uint64_t count = 0;
        for (uint64_t i = 0; i < summary->matches; i++)
            count += summary->scores[i].group == group && summary->scores[i].ticks <= middle &&
                     (!only_ended || summary->scores[i].winner != WINNER_NONE);
        low = count >= nth ? low : middle + 1;
        high = count >= nth ? middle : high;
    }
    return low;
}

uint32_t group_length_ticks(const Summary *summary, int group, double rank)
{
    uint64_t nth = (uint64_t)(rank * (double)(summary->groups[group].matches - 1)) + 1;
    return nth_length_ticks(summary, group, nth, false);
}

double group_median_ticks(const Summary *summary, int group)
{
    const Group *whole = &summary->groups[group];
    uint64_t ended = whole->matches - whole->winners[WINNER_NONE];
    uint64_t count = ended > 0 ? ended : whole->matches;
    double lower = nth_length_ticks(summary, group, (count + 1) / 2, ended > 0);
    double upper = nth_length_ticks(summary, group, count / 2 + 1, ended > 0);
    return (lower + upper) / 2;
}

double time_bin_ms(int bin)
{
    return exp2((double)bin / TIME_BINS_PER_DOUBLING) / 1000.0;
}

double group_tick_ms(const Group *group, double rank)
{
    double total = 0;
    for (int bin = 0; bin < TIME_BINS; bin++)
        total += group->tick_bins[bin];
    double passed = 0;
    for (int bin = 0; bin < TIME_BINS && total > 0; bin++) {
        passed += group->tick_bins[bin];
        if (passed >= rank * total && passed > 0)
            return time_bin_ms(bin);
    }
    return 0;
}
