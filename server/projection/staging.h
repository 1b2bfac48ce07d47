/* A match definition as a stage. */
#pragma once

#include "projection/projection.h"

/* The stage needs stage_free whatever is returned. */
bool staging_build(Stage *stage, const MatchDef *def, const Frame *frame, const Billing *billing);
