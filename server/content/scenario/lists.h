/* The lists of what a scenario places: bases, points, vehicles, guards and drones. */
#pragma once

#include "map.h"

bool scenario_list_read(Scenario *scenario, const YamlTree *tree, MapKey key, const YamlNode *list,
                        Problem *problem);

/* Makes one list of `map` that of `source`. Returns false when memory runs out. */
bool scenario_list_replace(MatchDef *map, MapKey key, const MatchDef *source);
