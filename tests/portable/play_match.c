/* The simulation alone, which is all that has to build for another machine.
 *
 *   play_match DEFINITION SEED TICKS    prints the hash
 *
 * The file is write_definition's raw structs, which 64-bit little-endian targets lay out alike. */
#include "sim/match.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void *read_items(FILE *file, int count, size_t size)
{
    void *items = calloc((size_t)count + 1, size);
    if (!items || fread(items, size, (size_t)count, file) != (size_t)count)
        abort();
    return items;
}

int main(int argc, char **argv)
{
    FILE *file = argc == 4 ? fopen(argv[1], "rb") : NULL;
    if (!file)
        return EXIT_FAILURE;
    MatchDef *def = read_items(file, 1, sizeof *def);
    def->terrain.cells = read_items(file, terrain_cell_count(&def->terrain), 1);
    def->bases = read_items(file, def->base_count, sizeof *def->bases);
    def->points = read_items(file, def->point_count, sizeof *def->points);
    def->posts = read_items(file, def->post_count, sizeof *def->posts);
    def->waypoints = read_items(file, def->waypoint_count, sizeof *def->waypoints);
    fclose(file);

    Match *match = match_create(def, strtoull(argv[2], NULL, 10));
    uint32_t ticks = (uint32_t)strtoul(argv[3], NULL, 10);
    while (match_frame(match)->tick < ticks && match_frame(match)->outcome == OUTCOME_UNDECIDED)
        match_step(match, NULL, 0);
    printf("%016" PRIx64 "\n", match_hash(match));
    match_destroy(match);
    match_def_free(def);
    free(def);
    return EXIT_SUCCESS;
}
