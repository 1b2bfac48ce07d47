/* An input is a Tiled map and then the files that it links to, with a form feed before each. A
 * path that ends in a digit, such as "tiles1", names the file with that number. */
#pragma once

#include "content_checks.h"

static const char *linked_texts;

static inline char *read_linked(const char *path, Problem *problem)
{
    const char *text = linked_texts;
    int number = path[strlen(path) - 1] - '0';
    for (int i = 1; i < number && text; i++)
        text = strchr(text + 1, '\f');
    if (text && number >= 1)
        return strndup(text + 1, strcspn(text + 1, "\f"));
    problem_set(problem, "there is no such file");
    return NULL;
}

static inline void build_on(const MapFile *map)
{
    static Scenario skirmish;
    Problem problem;
    require(*skirmish.name || scenario_load(&skirmish, "skirmish", &problem));
    Scenario scenario = skirmish;
    scenario.map = map->def;
    scenario.locations = map->locations;
    require_that_it_builds_or_says_why(&scenario);
}

/* `mark` is what the format starts with, so that each target keeps to its own. */
static inline void read_tiled_input(const uint8_t *bytes, size_t size, char mark)
{
    Problem problem = {""};
    char *text = text_decode((const char *)bytes, size, &problem);
    char *map_text =
        text && text_first_mark(text) == mark ? strndup(text, strcspn(text, "\f")) : NULL;
    if (map_text) {
        Rules rules = rules_defaults();
        rules_extend_type(&rules, "jeep", TYPE_TANK);
        rules_extend_type(&rules, "sandbags", TYPE_CRATE);
        MapOptions options = {.cell_m = 1.0f, .rules = &rules, .read_linked = read_linked};
        MapFile map;
        linked_texts = strchr(text, '\f');
        if (strstr(map_text, "Houses"))
            layer_names_add(&options.wall_layers, "houses", &problem);
        if (map_file_parse(NOWHERE "map", map_text, &options, &map, &problem)) {
            require_sound_terrain(&map.def.terrain);
            require_one_msgpack_value(map.objects, map.objects_size);
            build_on(&map);
        } else {
            require(*problem.message != '\0');
        }
        map_file_free(&map);
    }
    free(map_text);
    free(text);
}
