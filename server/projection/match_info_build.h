/* A match definition as match info. */
#pragma once

#include "projection/projection.h"

/* The match info needs match_info_free whatever is returned. */
bool match_info_build(MatchInfo *info, const MatchDef *def, const Frame *frame,
                      const MatchLabels *labels);
