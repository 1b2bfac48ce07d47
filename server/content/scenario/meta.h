/* The free-form `meta:` of a scenario, a type or a weapon, which is passed to clients as it is. */
#pragma once

#include "content/scenario.h"
#include "yaml/tree.h"

#define SCENARIO_MAX_META_BYTES 16384

#define ROW_MAX_META_BYTES 1024

/* `limit` must be the same in every call for one Meta. */
bool meta_read(Meta *meta, size_t limit, const YamlNode *node, Problem *problem);
