/* A match definition in the making, with what is needed to find room on its terrain. */
#pragma once

#include "content/scenario.h"
#include "sim/random.h"
#include "sim/search.h"
#include "sim/sizes.h"

typedef struct Layout {
    const Scenario *scenario;
    MatchDef *def; /* until it is finished, crates are in its terrain */
    Random random;
    Sizes sizes;
    const Clearance *foot, *tank; /* of those sizes; automatic points are planned for the tank */
    Search *search;
    Warnings *warnings;
    Problem *problem;
    const SourceLocation *problem_location; /* or NULL when it is not known */
} Layout;

/* The layout needs layout_end whatever is returned. */
bool layout_begin(Layout *layout);
void layout_end(Layout *layout);

/* The camp's base after `after`, going round again at the end. NULL when it has none. */
const BaseDef *layout_next_base(const Layout *layout, Camp camp, const BaseDef *after);

typedef struct Noun {
    char text[64];
} Noun;

/* For messages: "tanks", "aircraft" or "vehicles of the type jeep". */
Noun layout_vehicles(const Rules *rules, int type);

/* The cell nearest its middle where a body fits, or NO_CELL. */
static inline int layout_point_cell(const Clearance *clearance, const PointDef *point)
{
    return clearance_nearest(clearance, point->position, NO_REGION, point->radius_m + 1.0f);
}

/* Whether a body in `region` can get into the point. */
bool layout_reaches(const Clearance *clearance, int region, const PointDef *point);
