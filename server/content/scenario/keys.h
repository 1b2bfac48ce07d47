/* Gives a scenario the values of one YAML document, key by key. */
#pragma once

#include "content/scenario.h"
#include "yaml/tree.h"

/* Whether a document has a key that only a scenario would. `root` may be NULL or unfinished. */
bool scenario_keys_recognise(const Scenario *scenario, const YamlNode *root);

/* Reads every key but "extends". */
bool scenario_keys_read(Scenario *scenario, const YamlTree *tree, Problem *problem);

/* Leaves `text` as it is when the document lacks the key, or gives nothing for it. */
bool scenario_keys_read_text(const YamlTree *tree, const char *key, char *text, size_t size,
                             Problem *problem);
