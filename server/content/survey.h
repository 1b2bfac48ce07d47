/* A match definition in the making, with what is needed to find room on its terrain. */
#pragma once

#include "content/scenario.h"
#include "sim/random.h"
#include "sim/search.h"

typedef struct Survey {
    const Scenario *scenario;
    MatchDef *def; /* until it is finished, crates are in its terrain */
    Random random;
    Clearance foot, tank;
    Search *search;
    Warnings *warnings;
    Problem *problem;
    const Citation *culprit; /* of the problem, when it is known */
} Survey;

/* It needs survey_end whatever is returned. */
bool survey_begin(Survey *survey);
void survey_end(Survey *survey);

/* The camp's base after `after`, going round again at the end. NULL when it has none. */
const BaseDef *survey_next_base(const Survey *survey, Camp camp, const BaseDef *after);

/* Whether a body in `region` can get into the point. */
bool survey_reaches(const Clearance *clearance, int region, const PointDef *point);
