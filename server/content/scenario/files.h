/* The first halves of scenario_load and scenario_set, for a caller that has more to change before
 * scenario_map_load reads the map file. */
#pragma once

#include "content/scenario.h"

bool scenario_read_files(Scenario *scenario, const char *name_or_path, bool is_unattended,
                         Problem *problem);
bool scenario_change(Scenario *scenario, const char *key, const char *value, Problem *problem);
