/* The free-form `meta:` of a scenario, which is passed to clients as it is. */
#pragma once

#include "content/scenario.h"
#include "yaml/tree.h"

#define SCENARIO_MAX_META_BYTES 16384

bool scenario_meta_read(Scenario *scenario, const YamlNode *node, Problem *problem);
