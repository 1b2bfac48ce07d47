/* A recording's RECORD_DEFINITION. With the match info's map, it is all that a match is made from.
 */
#pragma once

#include "match_info.h"
#include "sim/definition.h"

void definition_record_encode(Writer *writer, const MatchDef *def);

/* Refuses what the simulation could not play. `def` needs match_def_free either way. */
bool definition_record_decode(Reader *reader, const MatchInfo *info, MatchDef *def);
