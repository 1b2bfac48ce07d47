/* What is known of the ground while one layout of bases and points after another is tried. */
#pragma once

#include "layout.h"
#include "walks.h"

typedef struct Planner {
    Layout *layout;
    int region, tank_region;
    int given_bases, given_points; /* by the map */
    Walks from_bases[CAMP_COUNT];
    Walks
        from_homes[CAMP_COUNT]; /* the points that the camps start with, where their dead return */
    bool has_homes;
    Walks scratch;
    float base_limit_m;
    float luck;   /* the share by which a base may fall short of the farthest cell */
    float span_m; /* the walk between the bases */
} Planner;

/* How far its floods go. */
static inline float planner_reach_m(const Planner *planner)
{
    return 1.2f * planner->span_m + 10.0f;
}

/* 0 for a cell with room all round, rising to 1 for a cramped one. */
static inline float planner_crampedness(const Planner *planner, int cell)
{
    const Layout *layout = planner->layout;
    if (planner->tank_region != NO_REGION &&
        clearance_region(layout->tank, cell) != planner->tank_region)
        return 1.0f;
    if (layout->tank->exits[cell] == ALL_EXITS)
        return 0.0f;
    return layout->foot->exits[cell] == ALL_EXITS ? 0.1f : 0.3f;
}
