/* The lists of what a scenario places: bases, points, vehicles, guards, drones and crates. */
#pragma once

#include "map.h"

bool scenario_list_read(Scenario *scenario, const YamlTree *tree, MapKey key, const YamlNode *list,
                        Problem *problem);

/* Makes one list of the scenario's map that of `source`. Returns false when memory runs out. */
bool scenario_list_replace(Scenario *scenario, MapKey key, const MatchDef *source);

MapKey scenario_list_of(const Scenario *scenario, const PostDef *post);
