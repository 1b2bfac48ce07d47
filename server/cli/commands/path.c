#include "flags/match_flags.h"

#include "content/map_file.h"
#include "sim/search.h"

#include <stdlib.h>

/* Some files give their lengths to only two decimals. */
#define TOLERANCE 0.0051
#define MAX_MISMATCHES_SHOWN 20

static const Flag PATH_FLAGS[] = {
    {"scen", "FILE", "a Moving AI scenario: one start and goal in each row"},
    {"verify", NULL, "compare with the file's own lengths, and exit 3 if any differs"},
    WALL_LAYER_FLAG,
    {0},
};

/* Returns how many lengths differ from the file's. */
static int solve(const Clearance *clearance, Search *search, const PathQueries *queries,
                 bool verify)
{
    int mismatches = 0;
    for (const PathQuery *query = queries->items; query < queries->items + queries->count;
         query++) {
        double length =
            search_distance_m(search, clearance, query->start, query->goal, SEARCH_NO_LIMIT);
        char text[32] = "unreachable";
        if (length >= 0)
            snprintf(text, sizeof text, "%.8f", length);
        puts(text);
        /* Files give a walk that cannot be made as 0 or −1. */
        bool listed_as_unreachable =
            query->length < 0 || (query->length == 0 && query->start != query->goal);
        bool matches =
            length < 0 ? listed_as_unreachable : fabs(length - query->length) <= TOLERANCE;
        if (verify && !matches && mismatches++ < MAX_MISMATCHES_SHOWN)
            fprintf(stderr, "line %d: the file says %.8f, but the shortest walk is %s\n",
                    query->line, query->length, text);
    }
    if (verify)
        fprintf(stderr, "%d of %d rows match.\n", queries->count - mismatches, queries->count);
    return mismatches;
}

/* With the same clearance and search that soldiers use. */
static ExitCode walk(const Terrain *terrain, const PathQueries *queries, bool verify,
                     Problem *problem)
{
    Clearance clearance = {0};
    Search *search = search_create(terrain);
    ExitCode code = EXIT_OK;
    problem_out_of_memory(problem);
    if (!search ||
        !clearance_init(&clearance, terrain, rules_defaults().types[TYPE_SOLDIER].radius_m))
        code = fail(EXIT_RUN_FAILED, problem);
    else if (solve(&clearance, search, queries, verify) > 0)
        code = EXIT_CHECK_FAILED;
    clearance_free(&clearance);
    search_destroy(search);
    return code;
}

static ExitCode run(Arguments *arguments)
{
    const char *scen = arguments_text(arguments, "scen", NULL);
    Problem *problem = &arguments->problem;
    MapOptions options = {.cell_m = 1.0f};
    MapFile map = {0};
    PathQueries queries = {0};
    bool read = (scen || problem_set(problem, "\"path\" needs --scen FILE")) &&
                wall_layer_flags_read(arguments, &options.wall_layers) &&
                map_file_read(arguments->operand, &options, &map, problem) &&
                movingai_read_queries(scen, &map.def.terrain, &queries, problem);
    warn(&map.warnings);
    ExitCode code = read ? walk(&map.def.terrain, &queries,
                                arguments_find(arguments, "verify") != NULL, problem)
                         : fail(EXIT_BAD_INPUT, problem);
    free(queries.items);
    map_file_free(&map);
    return code;
}

const Subcommand PATH_COMMAND = {
    .name = "path",
    .operand = "MAP",
    .summary = "Print the shortest walking length for each row of a Moving AI scenario.",
    .examples = "  salient path Berlin_0_256.map --scen Berlin_0_256.map.scen --verify\n",
    .flags = {PATH_FLAGS},
    .run = run,
};
