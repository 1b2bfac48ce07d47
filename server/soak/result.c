#include "soak/result.h"

#include "salient/types.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

void findings_add(Findings *findings, Failure failure)
{
    findings->stuck += failure.kind == FAILURE_STUCK;
    findings->violations += failure.kind != FAILURE_STUCK;
    if (findings->failure_count < RESULT_MAX_FAILURES)
        findings->failures[findings->failure_count++] = failure;
}

const char *failure_name(FailureKind kind)
{
    static const char *const NAMES[FAILURE_KIND_COUNT] = {
        "stuck", "in_wall",        "off_map",   "too_fast", "not_finite", "out_of_range",
        "seats", "pool_exhausted", "stalemate", "crash",    "hang"};
    return NAMES[kind];
}

typedef struct Text {
    char text[8192];
} Text;

static Text clean(const char *text)
{
    Text copy;
    snprintf(copy.text, sizeof copy.text, "%s", text);
    salient_text_clean(copy.text);
    return copy;
}

static Text reproduction(const char *command, const Failure *failure)
{
    Text line;
    snprintf(line.text, sizeof line.text, "%s --ticks %" PRIu32, command,
             failure->tick > 0 ? failure->tick : 1);
    return clean(line.text);
}

static json_t *number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *failures_json(const Findings *findings, const char *command)
{
    json_t *list = json_array();
    for (const Failure *failure = findings->failures;
         failure < findings->failures + findings->failure_count; failure++) {
        bool has_unit = failure->unit != NO_ENTITY;
        json_array_append_new(
            list,
            json_pack("{s:s, s:I, s:o, s:o, s:s}", "kind", failure_name(failure->kind), "tick",
                      (json_int_t)failure->tick, "unit",
                      has_unit ? json_integer(failure->unit) : json_null(), "place",
                      has_unit ? json_pack("{s:o, s:o}", "x", number((double)failure->place.x), "y",
                                           number((double)failure->place.y))
                               : json_null(),
                      "command", reproduction(command, failure).text));
    }
    return list;
}

static json_t *counts_json(const Counts *counts)
{
    return json_pack("{s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:I}", "shots", (json_int_t)counts->shots,
                     "kills", (json_int_t)counts->kills, "captures", (json_int_t)counts->captures,
                     "orders", (json_int_t)counts->orders, "boardings",
                     (json_int_t)counts->boardings, "heals", (json_int_t)counts->heals, "alarms",
                     (json_int_t)counts->alarms, "missiles", (json_int_t)counts->missiles);
}

static json_t *activity_json(const Activity *activity)
{
    return json_pack(
        "{s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i}", "tanks", activity->tanks, "tanks_boarded",
        activity->tanks_boarded, "tanks_that_killed", activity->tanks_that_killed, "aircraft",
        activity->aircraft, "fewest_aircraft_runs", activity->fewest_aircraft_runs,
        "fewest_aircraft_rearms", activity->fewest_aircraft_rearms, "soldier_lives",
        activity->soldier_lives, "soldier_lives_that_fired", activity->soldier_lives_that_fired);
}

void result_print_json(const MatchResult *result, const char *command, FILE *file)
{
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, result->hash);
    const Timing *timing = &result->timing;
    json_t *line = json_pack(
        "{s:I, s:I, s:s?, s:s, s:i, s:i, s:o, s:{s:o, s:o, s:o}, s:s, s:s, s:s, s:{s:i, s:i}, s:o, "
        "s:o}",
        "seed", (json_int_t)result->seed, "ticks", (json_int_t)result->ticks, "winner",
        result->outcome == OUTCOME_UNDECIDED
            ? NULL
            : salient_outcome_name((SalientOutcome)result->outcome),
        "hash", hash, "violations", result->findings.violations, "stuck", result->findings.stuck,
        "counts", counts_json(&result->counts), "timing", "ns_per_unit_tick",
        number(timing->ns_per_unit_tick), "tick_p50_ms", number(timing->tick_p50_ms), "tick_p99_ms",
        number(timing->tick_p99_ms), "version", SALIENT_VERSION, "scenario",
        clean(result->scenario).text, "map", clean(result->map).text, "tickets", "red",
        result->tickets[CAMP_RED], "blue", result->tickets[CAMP_BLUE], "activity",
        activity_json(&result->activity), "failures", failures_json(&result->findings, command));
    json_dumpf(line, file, JSON_COMPACT | JSON_REAL_PRECISION(6));
    fputc('\n', file);
    json_decref(line);
}

void result_print_text(const MatchResult *result, FILE *file)
{
    static const char *const ENDINGS[] = {"cut short", "red wins", "blue wins", "a draw"};
    uint32_t seconds = result->ticks / TICKS_PER_SECOND;
    fprintf(file,
            "seed %" PRIu64 ": %s on %s, %s after %" PRIu32 ":%02" PRIu32
            ", tickets %d to %d, %" PRIu64 " kills, %" PRIu64 " captures, hash %016" PRIx64 "\n",
            result->seed, clean(result->scenario).text, clean(result->map).text,
            ENDINGS[result->outcome], seconds / 60, seconds % 60, result->tickets[CAMP_RED],
            result->tickets[CAMP_BLUE], result->counts.kills, result->counts.captures,
            result->hash);
}

void result_print_failures(const MatchResult *result, const char *command, FILE *file)
{
    const Findings *findings = &result->findings;
    for (const Failure *failure = findings->failures;
         failure < findings->failures + findings->failure_count; failure++) {
        fprintf(file, "FAILED seed %" PRIu64 ", tick %" PRIu32 ": %s", result->seed, failure->tick,
                failure_name(failure->kind));
        if (failure->unit != NO_ENTITY)
            fprintf(file, ", unit %" PRIu32 " at (%.1f, %.1f)", failure->unit,
                    (double)failure->place.x, (double)failure->place.y);
        fprintf(file, "\n  %s\n", reproduction(command, failure).text);
    }
    if (findings->stuck + findings->violations > findings->failure_count)
        fprintf(file, "FAILED seed %" PRIu64 ": %d more\n", result->seed,
                findings->stuck + findings->violations - findings->failure_count);
}
