/* A match's result as the JSON line that docs/soak.md describes. */
#pragma once

#include "soak/soak.h"

#include <jansson.h>

/* `command` repeats the match once "--ticks N" is put after it. */
json_t *line_create(const SoakDef *def, const MatchResult *result, const char *command);

/* A digest of all that the matches follow from, apart from their seeds. */
uint64_t line_series_of(const SoakDef *def);
