/* Where a scenario's terrain comes from: rows that it draws, a map file or a generated town. */
#pragma once

#include "content/scenario.h"
#include "yaml/tree.h"

/* The keys under `map:` that are not plain settings. */
typedef enum MapKey {
    MAP_ROWS,
    MAP_FILE,
    MAP_WALL_LAYERS,
    MAP_WATER_LAYERS,
    MAP_BASES,
    MAP_POINTS,
    MAP_VEHICLES,
    MAP_GUARDS,
    MAP_DRONES,
    MAP_CRATES,
    MAP_KEY_COUNT
} MapKey;

/* "map.rows" and so on, ending with NULL. */
extern const char *const SCENARIO_MAP_KEYS[];

/* Drops the terrain and all that it placed, which leaves a generated town. */
void scenario_map_clear(Scenario *scenario);
bool scenario_map_is_town(const Scenario *scenario);

/* A list replaces the one that the scenario inherited, or that its map file has. */
bool scenario_map_read(Scenario *scenario, const YamlTree *tree, MapKey key, const YamlNode *value,
                       Problem *problem);

/* A map file is only noted at first, because how it is read depends on keys that may come later,
 * from a file that extends this one or from a flag. scenario_map_load reads it, if there is one. */
bool scenario_map_choose(Scenario *scenario, const char *path, Problem *problem);
bool scenario_map_load(Scenario *scenario, Problem *problem);
