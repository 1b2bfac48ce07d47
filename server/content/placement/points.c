#include "points.h"

#include <string.h>

/* For each metre by which two points overlap. It outweighs any other fault of a place. */
#define OVERLAP_FAULT 1e5f

/* Where a place lies between the camps. Each lead is how much further it is for red. */
typedef struct Standing {
    float total_m; /* of the walks from both bases */
    float base_lead_m, home_lead_m;
    float line_lead_m; /* straight from the bases */
} Standing;

static float lead_m(const Planner *planner, const Walks walks[CAMP_COUNT], int cell)
{
    float red_m = walks_to_m(&walks[CAMP_RED], cell);
    float blue_m = walks_to_m(&walks[CAMP_BLUE], cell);
    return (red_m < 0.0f ? planner_reach_m(planner) : red_m) -
           (blue_m < 0.0f ? planner_reach_m(planner) : blue_m);
}

static Standing standing_of(const Planner *planner, int cell)
{
    const Layout *layout = planner->layout;
    Vec2 place = terrain_centre_of(&layout->def->terrain, cell);
    return (Standing){
        walks_to_m(&planner->from_bases[CAMP_RED], cell) +
            walks_to_m(&planner->from_bases[CAMP_BLUE], cell),
        lead_m(planner, planner->from_bases, cell),
        planner->has_homes ? lead_m(planner, planner->from_homes, cell) : 0.0f,
        vec2_distance(place, layout_next_base(layout, CAMP_RED, NULL)->position) -
            vec2_distance(place, layout_next_base(layout, CAMP_BLUE, NULL)->position)};
}

/* `shares` has the walks from the two bases, as shares of the span. */
static Standing standing_at(const Planner *planner, Vec2 shares)
{
    float wanted_m = (shares.x - shares.y) * planner->span_m;
    return (Standing){(shares.x + shares.y) * planner->span_m, wanted_m,
                      planner->has_homes ? wanted_m : 0.0f, wanted_m};
}

static Standing mirrored(Standing standing)
{
    return (Standing){standing.total_m, -standing.base_lead_m, -standing.home_lead_m,
                      -standing.line_lead_m};
}

/* Favouring a camp is far worse than being further from both. The straight line only picks among
 * equal walks, which on a symmetric map finds the true twin of a point. */
static float fault_of(const Planner *planner, int cell, Standing wanted, float to_beat)
{
    const MatchDef *def = planner->layout->def;
    float fault = 2.0f * fabsf(lead_m(planner, planner->from_bases, cell) - wanted.base_lead_m);
    if (fault >= to_beat || walks_to_m(&planner->from_bases[CAMP_RED], cell) < 0.0f)
        return INFINITY;
    Standing standing = standing_of(planner, cell);
    fault += fabsf(standing.home_lead_m - wanted.home_lead_m) +
             0.25f * fabsf(standing.total_m - wanted.total_m) +
             0.1f * fabsf(standing.line_lead_m - wanted.line_lead_m) +
             0.25f * planner->span_m * planner_crampedness(planner, cell);

    float width_m = 2.0f * planner->layout->scenario->placement.point_radius_m;
    float apart_m = float_max(0.3f * planner->span_m, 1.1f * width_m);
    Vec2 place = terrain_centre_of(&def->terrain, cell);
    for (int point = 0; point < def->point_count && fault < to_beat; point++) {
        float gap_m = vec2_distance(place, def->points[point].position);
        fault += 3.0f * float_max(apart_m - gap_m, 0.0f) +
                 OVERLAP_FAULT * float_max(width_m - gap_m, 0.0f);
    }
    return fault;
}

/* At the cell that is nearest to the standing, away from the other points. */
static bool place_point(Planner *planner, Standing wanted, Camp owner, int *placed)
{
    MatchDef *def = planner->layout->def;
    const Walks *blue = &planner->from_bases[CAMP_BLUE];
    float least = INFINITY;
    *placed = blue->cells[0];
    for (int i = 0; i < blue->count; i++) {
        float fault = fault_of(planner, blue->cells[i], wanted, least);
        if (fault < least) {
            least = fault;
            *placed = blue->cells[i];
        }
    }
    return match_def_add_point(
        def, (PointDef){.position = terrain_centre_of(&def->terrain, *placed), .owner = owner});
}

static bool place_pair(Planner *planner, int pair)
{
    /* The walks from the two bases to the first point of each pair, as shares of the span. */
    static const Vec2 PAIRS[] = {{0.22f, 0.8f}, {0.62f, 0.62f}, {0.45f, 0.8f}, {0.42f, 0.62f}};
    /* Where the map gives the bases, only this makes one try differ from another. */
    float stray = random_range(&planner->layout->random, -0.04f, 0.04f);
    Standing first = standing_at(planner, vec2_add(PAIRS[pair], (Vec2){stray, stray}));
    int cell;
    return place_point(planner, first, pair == 0 ? CAMP_RED : CAMP_NONE, &cell) &&
           place_point(planner, mirrored(standing_of(planner, cell)),
                       pair == 0 ? CAMP_BLUE : CAMP_NONE, &cell);
}

static const PointDef *home_of(const MatchDef *def, Camp camp)
{
    for (int i = 0; i < def->point_count; i++)
        if (def->points[i].owner == camp)
            return &def->points[i];
    return NULL;
}

void flood_from_homes(Planner *planner)
{
    const Layout *layout = planner->layout;
    planner->has_homes = home_of(layout->def, CAMP_RED) && home_of(layout->def, CAMP_BLUE);
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT && planner->has_homes; camp++)
        walks_flood(&planner->from_homes[camp],
                    layout_point_cell(layout->foot, home_of(layout->def, camp)),
                    planner_reach_m(planner), NULL);
}

/* On a map too small to keep them apart, all shrink alike, so that neither camp is favoured. */
static void shrink_overlapping_points(const Layout *layout)
{
    MatchDef *def = layout->def;
    float radius_m = layout->scenario->placement.point_radius_m;
    for (int i = 0; i < def->point_count; i++)
        for (int j = 0; j < i; j++)
            radius_m = float_min(
                radius_m, 0.5f * vec2_distance(def->points[i].position, def->points[j].position));
    for (int i = 0; i < def->point_count; i++)
        def->points[i].radius_m = float_max(radius_m, 0.5f * def->terrain.cell_m);
}

/* The homes are placed first, as the others must be fair from there too. */
bool place_points(Planner *planner)
{
    MatchDef *def = planner->layout->def;
    int count = planner->layout->scenario->placement.points;
    planner->has_homes = false;
    if (count >= 2 && !place_pair(planner, 0))
        return false;
    flood_from_homes(planner);
    if (count % 2 == 1) {
        int cell;
        if (!place_point(planner, standing_at(planner, (Vec2){0.5f, 0.5f}), CAMP_NONE, &cell))
            return false;
        /* The middle is listed first, as on a town. */
        PointDef middle = def->points[def->point_count - 1];
        memmove(def->points + 1, def->points, (size_t)(def->point_count - 1) * sizeof middle);
        def->points[0] = middle;
    }
    for (int pair = 1; pair < count / 2; pair++)
        if (!place_pair(planner, pair))
            return false;
    shrink_overlapping_points(planner->layout);
    return true;
}
