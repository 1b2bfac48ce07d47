/* The keys under `map:` that are not plain settings: its terrain, and the lists of what it places.
 */
#pragma once

#include "content/scenario.h"
#include "yaml_tree.h"

/* "map.rows" and so on, ending with NULL. */
extern const char *const SCENARIO_MAP_KEYS[];

/* Drops the terrain and all that it placed, which leaves a generated town. */
void scenario_map_clear(Scenario *scenario);

/* `key` is one of SCENARIO_MAP_KEYS. A list replaces the one that the scenario inherited. */
bool scenario_map_read(Scenario *scenario, const YamlTree *tree, const char *key,
                       const YamlNode *value, Problem *problem);

/* A path as a file at `from` means it. Returns false when it is too long. */
bool path_beside(const char *from, const char *path, char *resolved, size_t size);

/* The file's name without its folder and extension, cut between characters if it is too long. */
void scenario_name_from_path(const char *path, char name[SCENARIO_NAME_SIZE]);
