#include "arguments.h"

#include "content/map_file.h"
#include "json_output.h"

static const Flag MAP_FLAGS[] = {{"json", NULL, "print one JSON object"}, {0}};

static void describe(const Terrain *terrain, bool json)
{
    int open = terrain_count(terrain, GROUND_OPEN);
    int walls = terrain_count(terrain, GROUND_WALL);
    int water = terrain_count(terrain, GROUND_WATER);
    Warnings warnings = {0};
    if (open == 0)
        warnings_add(&warnings, "the map has no open cell");
    warn(&warnings);
    if (json)
        json_print(json_pack("{s:i, s:i, s:i, s:i, s:i, s:o}", "width", terrain->width, "height",
                             terrain->height, "open_cells", open, "wall_cells", walls,
                             "water_cells", water, "warnings", json_warnings(&warnings)));
    else
        printf("%d by %d cells: %d open, %d wall, %d water\n", terrain->width, terrain->height,
               open, walls, water);
}

static ExitCode run(Arguments *arguments)
{
    MatchDef map = {0};
    bool read = map_file_read(arguments->operand, &map, &arguments->problem);
    if (read)
        describe(&map.terrain, arguments_find(arguments, "json") != NULL);
    match_def_free(&map);
    return read ? EXIT_OK : fail(EXIT_BAD_INPUT, &arguments->problem);
}

const Subcommand MAP_COMMAND = {
    .name = "map",
    .operand = "FILE",
    .summary = "Read a map alone, and count its cells.",
    .examples = "  salient map Berlin_0_256.map --json\n",
    .flags = {MAP_FLAGS},
    .run = run,
};
