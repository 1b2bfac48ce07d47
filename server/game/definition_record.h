/* A recording's RECORD_DEFINITION. With the stage's map, it is all that a match is made from. */
#pragma once

#include "sim/definition.h"
#include "stage.h"

void definition_record_encode(Writer *writer, const MatchDef *def);

/* Refuses what the simulation could not play. `def` needs match_def_free either way. */
bool definition_record_decode(Reader *reader, const Stage *stage, MatchDef *def);
