/* The keys of a YAML map that has just been read. */
#pragma once

#include "tree.h"

/* Refuses a key that is given twice or is half a number, and brings in the keys of "<<: *anchor".
 * After a problem, `here` has the line and column to point at. */
bool yaml_keys_settle(YamlNode *map, YamlNode *here, Problem *problem);
