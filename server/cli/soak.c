#include "match_flags.h"

#include "soak/soak.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define MAX_MATCHES 1000000000000

static const Flag SOAK_FLAGS[] = {
    {"matches", "N", "how many to play (1)"},
    {"ticks", "N", "stop each match there"},
    {"duration", "TIME", "start no match after 90s, 30m or 8h; alone, it lifts the match limit"},
    {"jobs", "N", "matches at once (one for each core)"},
    {"shard", "I/N", "play only share I of N of the matches, with I from 0"},
    {"json", NULL, "print one JSON line for each match"},
    {"no-checks", NULL, "skip the invariants and the search for stuck units"},
    {0},
};

typedef struct Tally {
    const Playlist *playlist;
    bool json;
    FILE *text; /* where results go when they are not JSON */
    uint64_t outcomes[OUTCOME_DRAW + 1];
    uint64_t matches, failed_matches;
    bool aborted;
    Problem problem;
} Tally;

static volatile sig_atomic_t interrupted;

static void on_signal(int number)
{
    (void)number;
    interrupted = 1;
}

static double read_duration_s(Arguments *arguments)
{
    const GivenFlag *given = arguments_find(arguments, "duration");
    if (!given)
        return 0;
    static const char UNITS[] = "smhd";
    static const double SECONDS[] = {1, 60, 3600, 86400};
    char *end = NULL;
    double amount = strtod(given->value, &end);
    const char *unit = *end && !end[1] ? strchr(UNITS, *end) : NULL;
    if (unit && amount > 0 && amount < 1e9)
        return amount * SECONDS[unit - UNITS];
    return arguments_refuse(arguments, given,
                            "found \"%.40s\", but it must be a time such as 90s, 30m or 8h",
                            given->value);
}

static void read_shard(Arguments *arguments, SoakDef *def)
{
    const GivenFlag *given = arguments_find(arguments, "shard");
    char *end = NULL;
    long shard = given ? strtol(given->value, &end, 10) : 0;
    long count = !given ? 1 : end != given->value && *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (given && (*end || shard < 0 || shard >= count || count > INT32_MAX))
        arguments_refuse(arguments, given,
                         "found \"%.40s\", but it must be I/N with I from 0 to N - 1, as in 0/4",
                         given->value);
    def->shard = (uint64_t)shard;
    def->shard_count = (uint64_t)count;
}

static SoakDef read_def(Arguments *arguments, const Playlist *playlist)
{
    SoakDef def = {.playlist = playlist,
                   .duration_s = read_duration_s(arguments),
                   .interrupted = &interrupted};
    def.match_count = (uint64_t)arguments_int(arguments, "matches", 1, MAX_MATCHES,
                                              def.duration_s > 0 ? MAX_MATCHES : 1);
    def.tick_limit = (uint32_t)arguments_int(arguments, "ticks", 1, INT32_MAX, INT32_MAX);
    def.jobs = (int)arguments_int(arguments, "jobs", 1, 1024, uv_available_parallelism());
    def.checks = !arguments_find(arguments, "no-checks");
    def.trace = trace_flags_read(arguments);
    /* The lines of two matches would be mixed up. */
    def.jobs = arguments_find(arguments, "trace") ? 1 : def.jobs;
    read_shard(arguments, &def);
    return def;
}

static bool report(void *context, const MatchResult *result)
{
    Tally *tally = context;
    tally->aborted = !result->played;
    tally->problem = result->problem;
    if (tally->aborted)
        return false;
    char command[4096];
    match_flags_command(tally->playlist, result->index, command, sizeof command);
    if (tally->json)
        result_print_json(result, command, stdout);
    else
        result_print_text(result, tally->text);
    bool written = fflush(stdout) == 0;
    result_print_failures(result, command, stderr);
    tally->matches++;
    tally->outcomes[result->outcome]++;
    tally->failed_matches += result->findings.failure_count > 0;
    return written;
}

static void warn_of_first_matches(const Playlist *playlist)
{
    for (uint64_t index = 0; index < (uint64_t)playlist->count; index++) {
        MatchDef def;
        Warnings warnings;
        Problem problem;
        scenario_build(playlist_scenario(playlist, index), playlist_seed(playlist, index), &def,
                       &warnings, &problem);
        match_def_free(&def);
        warn(&warnings);
    }
}

static void print_summary(const Tally *tally, bool checked)
{
    const uint64_t *outcomes = tally->outcomes;
    fprintf(tally->json ? stderr : tally->text,
            "%s%" PRIu64 " match%s: red won %" PRIu64 ", blue %" PRIu64 ", drawn %" PRIu64
            ", cut short %" PRIu64 "; %" PRIu64 " failed%s.\n",
            interrupted ? "Stopped after " : "", tally->matches, tally->matches == 1 ? "" : "es",
            outcomes[OUTCOME_RED], outcomes[OUTCOME_BLUE], outcomes[OUTCOME_DRAW],
            outcomes[OUTCOME_UNDECIDED], tally->failed_matches, checked ? "" : ", with checks off");
}

static ExitCode play_matches(const Arguments *arguments, SoakDef *def)
{
    Tally tally = {.playlist = def->playlist, .json = arguments_find(arguments, "json") != NULL};
    if (!trace_flags_open(arguments, &def->trace, &tally.problem))
        return fail(EXIT_RUN_FAILED, &tally.problem);
    /* A trace on stdout stays pure JSON. */
    tally.text = def->trace.file == stdout ? stderr : stdout;
    if (strcmp(arguments_text(arguments, "seed", ""), "random") == 0)
        fprintf(stderr, "The first seed is %" PRIu64 ".\n", def->playlist->first_seed);
    warn_of_first_matches(def->playlist);

    struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    bool ran = soak_run(def, report, &tally, &tally.problem);
    trace_flags_close(&def->trace);
    if (!ran || tally.aborted)
        return fail(EXIT_RUN_FAILED, &tally.problem);
    print_summary(&tally, def->checks);
    return tally.failed_matches > 0 ? EXIT_CHECK_FAILED : EXIT_OK;
}

static ExitCode run(Arguments *arguments)
{
    Playlist playlist;
    SoakDef def = read_def(arguments, &playlist);
    ExitCode code = match_flags_load(arguments, "1", &playlist)
                        ? play_matches(arguments, &def)
                        : fail(EXIT_BAD_INPUT, &arguments->problem);
    playlist_free(&playlist);
    return code;
}

const Subcommand SOAK_COMMAND = {
    .name = "soak",
    .summary = "Play bot matches flat out, and check them for stuck units and broken rules.",
    .examples = "  salient soak --matches 100\n"
                "  salient soak --duration 8h --seed random --json > night.jsonl\n"
                "  salient soak --seed 7 --ticks 900 --trace - --trace-unit 12\n",
    .flags = {MATCH_FLAGS, SOAK_FLAGS, TRACE_FLAGS},
    .reads_environment = true,
    .run = run,
};
