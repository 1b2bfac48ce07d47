/* One match of a soak. */
#include "soak/soak.h"

#include "activity.h"
#include "soak/referee.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct Run {
    const SoakDef *soak;
    MatchDef def;
    Match *match;
    Referee *referee;
    SlotActivity *activity;
    float *tick_ms;
} Run;

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static int ascending(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static Timing summarise(float *tick_ms, size_t ticks, uint64_t unit_ticks)
{
    double total_ms = 0;
    for (size_t i = 0; i < ticks; i++)
        total_ms += (double)tick_ms[i];
    qsort(tick_ms, ticks, sizeof *tick_ms, ascending);
    return (Timing){unit_ticks ? total_ms * 1e6 / (double)unit_ticks : 0.0,
                    (double)tick_ms[ticks / 2], (double)tick_ms[ticks * 99 / 100]};
}

/* Only the simulation is timed. */
static bool play(Run *run, MatchResult *result, volatile uint32_t *progress)
{
    const Frame *frame = match_frame(run->match);
    uint32_t number = (uint32_t)(result->index + 1);
    uint64_t unit_ticks = 0;
    bool traced = trace_write(&run->soak->trace, run->match, number);
    while (traced && frame->outcome == OUTCOME_UNDECIDED && frame->tick < run->soak->tick_limit) {
        if (progress)
            *progress = frame->tick + 1;
        double began_ms = now_ms();
        frame = match_step(run->match, NULL, 0);
        run->tick_ms[frame->tick - 1] = (float)(now_ms() - began_ms);
        unit_ticks += (uint64_t)activity_watch(run->activity, frame);
        if (run->referee)
            referee_watch(run->referee, frame, &result->findings);
        traced = trace_write(&run->soak->trace, run->match, number);
    }
    if (!traced)
        return problem_set(&result->problem, "cannot write the trace: %s", strerror(errno));
    result->ticks = frame->tick;
    result->outcome = frame->outcome;
    memcpy(result->tickets, frame->tickets, sizeof result->tickets);
    result->hash = match_hash(run->match);
    result->counts = frame->counts;
    result->activity = activity_total(run->activity, frame->slot_count);
    result->timing = summarise(run->tick_ms, frame->tick, unit_ticks);
    return true;
}

static bool set_up(Run *run, MatchResult *result)
{
    Warnings warnings;
    if (!scenario_build(playlist_scenario(run->soak->playlist, result->index), result->seed,
                        &run->def, &warnings, &result->problem))
        return false;
    run->match = match_create(&run->def, result->seed);
    if (!run->match)
        return problem_out_of_memory(&result->problem);
    const Frame *first = match_frame(run->match);
    run->referee = run->soak->checks ? referee_create(&run->def, first) : NULL;
    run->activity = calloc((size_t)first->slot_count, sizeof *run->activity);
    run->tick_ms =
        calloc(ticks_from_seconds(run->def.rules.match.time_limit_s) + 1, sizeof *run->tick_ms);
    return (run->activity && run->tick_ms && (run->referee || !run->soak->checks)) ||
           problem_out_of_memory(&result->problem);
}

MatchResult soak_blank_result(const SoakDef *def, uint64_t match_index)
{
    const Scenario *scenario = playlist_scenario(def->playlist, match_index);
    MatchResult result = {.index = match_index, .seed = playlist_seed(def->playlist, match_index)};
    memcpy(result.scenario, scenario->name, sizeof result.scenario);
    memcpy(result.map, scenario->map_name, sizeof result.map);
    return result;
}

MatchResult soak_play(const SoakDef *def, uint64_t match_index, volatile uint32_t *progress)
{
    MatchResult result = soak_blank_result(def, match_index);
    Run run = {.soak = def};
    result.played = set_up(&run, &result) && play(&run, &result, progress);
    free(run.tick_ms);
    free(run.activity);
    referee_destroy(run.referee);
    match_destroy(run.match);
    match_def_free(&run.def);
    return result;
}
