/* What a subcommand says about itself, and how it ends. */
#pragma once

#include "base/problem.h"

typedef enum ExitCode {
    EXIT_OK = 0,
    EXIT_RUN_FAILED = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_CHECK_FAILED = 3,
} ExitCode;

/* A list of flags ends with one that has no name. */
typedef struct Flag {
    const char *name;
    const char *value_name; /* NULL for a switch */
    const char *help;
    bool repeats;
} Flag;

typedef struct Arguments Arguments;

typedef struct Subcommand {
    const char *name;
    const char *operand; /* the name of the one that it needs, or NULL */
    const char *summary;
    const char *examples;
    const Flag *flags[8]; /* ends with NULL */
    bool operand_repeats;
    bool reads_environment;
    ExitCode (*run)(Arguments *arguments);

    /* Instead of `run`: those named by a second word, as "replay info" is. Ends with NULL. */
    const struct Subcommand *const *actions;
} Subcommand;

extern const Subcommand SERVE_COMMAND, RELAY_COMMAND, SOAK_COMMAND, REPORT_COMMAND, REPLAY_COMMAND,
    CHECK_COMMAND, MAP_COMMAND, PATH_COMMAND, SCENARIO_COMMAND, CTL_COMMAND, HEALTH_COMMAND;

/* Prints the problem as one line on stderr, and returns the code. */
ExitCode fail(ExitCode code, const Problem *problem);
void warn(const Warnings *warnings);
