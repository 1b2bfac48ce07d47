/* What one match of a soak came to. It has no pointers, so that it can cross a pipe. */
#pragma once

#include "content/scenario.h"
#include "sim/frame.h"

#define RESULT_MAX_FAILURES 16

typedef enum FailureKind {
    FAILURE_STUCK,
    FAILURE_IN_WALL,
    FAILURE_OFF_MAP,
    FAILURE_TOO_FAST,
    FAILURE_NOT_FINITE,
    FAILURE_OUT_OF_RANGE,
    FAILURE_SEATS,
    FAILURE_POOL,
    FAILURE_STALEMATE,
    FAILURE_CRASH,
    FAILURE_HANG,
    FAILURE_KIND_COUNT
} FailureKind;

typedef struct Failure {
    FailureKind kind;
    uint32_t tick;
    EntityId unit; /* or NO_ENTITY */
    Vec2 place;
} Failure;

typedef struct Findings {
    int stuck, violations; /* all of them, though only the first are listed */
    Failure failures[RESULT_MAX_FAILURES];
    int failure_count;
} Findings;

/* How fully the forces were used. A vehicle counts once, however often it returns. */
typedef struct Activity {
    int tanks, tanks_boarded, tanks_that_killed;
    int aircraft, fewest_aircraft_runs, fewest_aircraft_rearms;
    int soldier_lives, soldier_lives_that_fired;
} Activity;

typedef struct Timing {
    double ns_per_unit_tick, tick_p50_ms, tick_p99_ms;
} Timing;

typedef struct MatchResult {
    uint64_t index, seed;
    char scenario[SCENARIO_NAME_SIZE], map[SCENARIO_NAME_SIZE];
    bool played; /* if not, `problem` says why */
    Problem problem;
    uint32_t ticks;
    Outcome outcome;
    int tickets[CAMP_COUNT];
    uint64_t hash;
    Counts counts;
    Findings findings;
    Activity activity;
    Timing timing;
} MatchResult;

void findings_add(Findings *findings, Failure failure);
const char *failure_name(FailureKind kind);

/* `command` repeats the match once "--ticks N" is put after it. */
void result_print_json(const MatchResult *result, const char *command, FILE *file);
void result_print_text(const MatchResult *result, FILE *file);
void result_print_failures(const MatchResult *result, const char *command, FILE *file);
