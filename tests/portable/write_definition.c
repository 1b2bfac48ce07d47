/* write_definition SCENARIO SEED [KEY VALUE]…    writes the match's definition to stdout */
#include "content/scenario.h"

#include <stdlib.h>

static void write_items(const void *items, int count, size_t size)
{
    if (count > 0)
        fwrite(items, size, (size_t)count, stdout);
}

int main(int argc, char **argv)
{
    Scenario scenario = {0};
    MatchDef def = {0};
    Warnings warnings;
    Problem problem = {"too few arguments"};
    bool built = argc >= 3 && scenario_load(&scenario, argv[1], &problem);
    for (int i = 3; i + 1 < argc && built; i += 2)
        built = scenario_set(&scenario, argv[i], argv[i + 1], &problem);
    built =
        built && scenario_build(&scenario, strtoull(argv[2], NULL, 10), &def, &warnings, &problem);
    if (built) {
        write_items(&def, 1, sizeof def);
        write_items(def.terrain.cells, terrain_cell_count(&def.terrain), 1);
        write_items(def.bases, def.base_count, sizeof *def.bases);
        write_items(def.points, def.point_count, sizeof *def.points);
        write_items(def.posts, def.post_count, sizeof *def.posts);
        write_items(def.waypoints, def.waypoint_count, sizeof *def.waypoints);
    } else {
        fprintf(stderr, "%s\n", problem.message);
    }
    match_def_free(&def);
    scenario_free(&scenario);
    return built ? EXIT_SUCCESS : EXIT_FAILURE;
}
