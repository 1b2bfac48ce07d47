#include "objectives.h"

#include <stdlib.h>

#define MIN_REGION_CELLS 16

/* Tanks are planned for when their largest region is at least this share of the soldiers'. */
#define TANK_COUNTRY_SHARE 0.15f

/* Larger forces than this get more room between their bases. */
#define USUAL_SOLDIERS 200.0f

/* For each metre by which two points overlap. It outweighs any other fault of a place. */
#define OVERLAP_FAULT 1e5f

typedef struct Planner {
    Layout *layout;
    int region, tank_region;
    float *walks_m[CAMP_COUNT]; /* from each camp's base, by cell; negative where not reached */
    int32_t *cells;             /* the cells that the last flood reached */
    int cell_count;
    float span_m; /* the walk between the bases */
} Planner;

/* The region with the most cells, within `host_region` of `host` unless that is NULL. `sizes` is
 * scratch space, one for each cell.
 */
static int largest_region(const Clearance *clearance, const Clearance *host, int host_region,
                          int32_t *sizes, int *size)
{
    int cell_count = terrain_cell_count(clearance->terrain);
    int largest = NO_REGION;
    *size = 0;
    for (int cell = 0; cell < cell_count; cell++)
        sizes[cell] = 0;
    for (int cell = 0; cell < cell_count; cell++) {
        int region = clearance_region(clearance, cell);
        if (region != NO_REGION && (!host || clearance_region(host, cell) == host_region) &&
            ++sizes[region] > *size) {
            *size = sizes[region];
            largest = region;
        }
    }
    return largest;
}

static void flood(Planner *planner, Camp camp, int origin, float limit_m)
{
    Layout *layout = planner->layout;
    for (int cell = 0; cell < terrain_cell_count(&layout->def->terrain); cell++)
        planner->walks_m[camp][cell] = -1.0f;
    planner->cell_count = 0;
    search_begin_flood(layout->search, layout->foot, origin, limit_m);
    for (int cell = search_flood_next(layout->search); cell != NO_CELL;
         cell = search_flood_next(layout->search)) {
        planner->walks_m[camp][cell] = search_flood_distance_m(layout->search, cell);
        planner->cells[planner->cell_count++] = cell;
    }
}

/* 0 for a cell with room all round, rising to 1 for a cramped one. */
static float crampedness(const Planner *planner, int cell)
{
    const Layout *layout = planner->layout;
    if (planner->tank_region != NO_REGION &&
        clearance_region(layout->tank, cell) != planner->tank_region)
        return 1.0f;
    if (layout->tank->exits[cell] == ALL_EXITS)
        return 0.0f;
    return layout->foot->exits[cell] == ALL_EXITS ? 0.1f : 0.3f;
}

static int random_roomy_cell(Planner *planner)
{
    Layout *layout = planner->layout;
    int chosen = NO_CELL;
    int ties = 0;
    float least = INFINITY;
    for (int cell = 0; cell < terrain_cell_count(&layout->def->terrain); cell++) {
        if (clearance_region(layout->foot, cell) != planner->region ||
            crampedness(planner, cell) > least)
            continue;
        ties = crampedness(planner, cell) < least ? 1 : ties + 1;
        least = crampedness(planner, cell);
        if (random_below(&layout->random, ties) == 0)
            chosen = cell;
    }
    return chosen;
}

/* A roomy cell that is a long walk from `origin`, and better still not just behind a wall from it.
 */
static int far_cell(Planner *planner, int origin, float limit_m)
{
    const Terrain *terrain = &planner->layout->def->terrain;
    flood(planner, CAMP_RED, origin, limit_m);
    float longest_m = planner->walks_m[CAMP_RED][planner->cells[planner->cell_count - 1]];
    int best = origin;
    float best_score = -INFINITY;
    for (int i = 0; i < planner->cell_count; i++) {
        int cell = planner->cells[i];
        float luck = random_range(&planner->layout->random, 0.0f, 0.1f);
        float score = planner->walks_m[CAMP_RED][cell] +
                      0.2f * vec2_distance(terrain_centre_of(terrain, cell),
                                           terrain_centre_of(terrain, origin)) +
                      longest_m * (luck - crampedness(planner, cell));
        if (score > best_score) {
            best = cell;
            best_score = score;
        }
    }
    return best;
}

static int base_cell(const Layout *layout, Camp camp)
{
    const BaseDef *base = layout_next_base(layout, camp, NULL);
    return base ? terrain_cell_at(&layout->def->terrain, base->position) : NO_CELL;
}

static bool place_bases(Planner *planner)
{
    Layout *layout = planner->layout;
    const Rules *rules = &layout->def->rules;
    float soldiers =
        (float)int_max(rules->camps[CAMP_RED].soldiers, rules->camps[CAMP_BLUE].soldiers);
    float limit_m = layout->scenario->placement.base_distance_m *
                    sqrtf(sqrtf(float_max(soldiers / USUAL_SOLDIERS, 1.0f)));
    int cells[CAMP_COUNT] = {base_cell(layout, CAMP_RED), base_cell(layout, CAMP_BLUE)};
    bool given[CAMP_COUNT] = {cells[CAMP_RED] != NO_CELL, cells[CAMP_BLUE] != NO_CELL};
    /* Going far from a random cell first keeps a base out of the middle of a small map. */
    if (!given[CAMP_RED] && !given[CAMP_BLUE])
        cells[random_below(&layout->random, CAMP_COUNT)] =
            far_cell(planner, random_roomy_cell(planner), limit_m);
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        if (cells[camp] == NO_CELL)
            cells[camp] = far_cell(planner, cells[camp_opponent(camp)], limit_m);
        if (!given[camp] &&
            !match_def_add_base(
                layout->def,
                (BaseDef){camp, terrain_centre_of(&layout->def->terrain, cells[camp])}))
            return false;
    }
    return true;
}

/* The cell whose walks from the bases are nearest to those wanted, away from the other points. */
static bool place_point(Planner *planner, float red_m, float blue_m, Camp owner, int *placed)
{
    MatchDef *def = planner->layout->def;
    float apart_m = float_max(0.3f * planner->span_m,
                              2.2f * planner->layout->scenario->placement.point_radius_m);
    float width_m = 2.0f * planner->layout->scenario->placement.point_radius_m;
    float least = INFINITY;
    for (int i = 0; i < planner->cell_count; i++) {
        int cell = planner->cells[i];
        float red_off_m = planner->walks_m[CAMP_RED][cell] - red_m;
        float blue_off_m = planner->walks_m[CAMP_BLUE][cell] - blue_m;
        /* Favouring a camp is far worse than being further from both. */
        float fault = 2.0f * fabsf(red_off_m - blue_off_m) + 0.25f * fabsf(red_off_m + blue_off_m) +
                      0.25f * planner->span_m * crampedness(planner, cell);
        for (int point = 0; point < def->point_count && fault < least; point++) {
            float gap_m =
                vec2_distance(terrain_centre_of(&def->terrain, cell), def->points[point].position);
            fault += 3.0f * float_max(apart_m - gap_m, 0.0f) +
                     OVERLAP_FAULT * float_max(width_m - gap_m, 0.0f);
        }
        if (fault < least && planner->walks_m[CAMP_RED][cell] >= 0.0f) {
            least = fault;
            *placed = cell;
        }
    }
    return match_def_add_point(
        def, (PointDef){.position = terrain_centre_of(&def->terrain, *placed), .owner = owner});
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

static bool place_points(Planner *planner)
{
    /* The walks from the two bases to one point of each pair, as shares of the span. The pair's
     * other point has them the other way round. */
    static const Vec2 PAIRS[] = {{0.22f, 0.8f}, {0.62f, 0.62f}, {0.45f, 0.8f}, {0.42f, 0.62f}};
    Layout *layout = planner->layout;
    int count = layout->scenario->placement.points;
    int cell = base_cell(layout, CAMP_BLUE);
    planner->span_m = (float)search_distance_m(layout->search, layout->foot,
                                               base_cell(layout, CAMP_RED), cell, SEARCH_NO_LIMIT);
    if (planner->span_m < 0.0f)
        return problem_set(layout->problem,
                           "there is no way on foot between the red base and the blue one");
    flood(planner, CAMP_RED, base_cell(layout, CAMP_RED), 1.2f * planner->span_m + 10.0f);
    flood(planner, CAMP_BLUE, cell, 1.2f * planner->span_m + 10.0f);

    bool stored = count % 2 == 0 || place_point(planner, 0.5f * planner->span_m,
                                                0.5f * planner->span_m, CAMP_NONE, &cell);
    for (int pair = 0; pair < count / 2 && stored; pair++)
        stored =
            place_point(planner, PAIRS[pair].x * planner->span_m, PAIRS[pair].y * planner->span_m,
                        pair == 0 ? CAMP_RED : CAMP_NONE, &cell) &&
            place_point(planner, planner->walks_m[CAMP_BLUE][cell],
                        planner->walks_m[CAMP_RED][cell], pair == 0 ? CAMP_BLUE : CAMP_NONE, &cell);
    shrink_overlapping_points(layout);
    return stored || problem_out_of_memory(layout->problem);
}

static bool has_ground_vehicles(const Scenario *scenario)
{
    int count = 0;
    for (const Forces *forces = scenario->forces; forces < scenario->forces + CAMP_COUNT;
         forces++) {
        count += forces->tanks;
        for (int type = 0; type < scenario->rules.type_count; type++)
            count += type_drives(&scenario->rules.types[type]) ? forces->of_type[type] : 0;
    }
    return count > 0;
}

static bool plan(Planner *planner)
{
    Layout *layout = planner->layout;
    const MatchDef *def = layout->def;
    int size = 0;
    int tank_size = 0;
    planner->region = largest_region(layout->foot, NULL, NO_REGION, planner->cells, &size);
    if (size < MIN_REGION_CELLS)
        return problem_set(layout->problem,
                           "the map is too small for a battle: its largest open region has %d "
                           "cells, and at least %d are needed",
                           size, MIN_REGION_CELLS);
    if (def->base_count > 0)
        planner->region = clearance_region_at(layout->foot, def->bases[0].position);
    else if (def->point_count > 0)
        planner->region =
            clearance_region(layout->foot, clearance_nearest(layout->foot, def->points[0].position,
                                                             NO_REGION, INFINITY));
    planner->tank_region =
        largest_region(layout->tank, layout->foot, planner->region, planner->cells, &tank_size);
    if (!has_ground_vehicles(layout->scenario) ||
        (float)tank_size < TANK_COUNTRY_SHARE * (float)size)
        planner->tank_region = NO_REGION;
    if (!place_bases(planner))
        return problem_out_of_memory(layout->problem);
    return def->point_count > 0 || place_points(planner);
}

bool place_objectives(Layout *layout)
{
    if (layout->def->point_count > 0 && layout_next_base(layout, CAMP_RED, NULL) &&
        layout_next_base(layout, CAMP_BLUE, NULL))
        return true;
    size_t cell_count = (size_t)terrain_cell_count(&layout->def->terrain);
    float *walks_m = calloc(CAMP_COUNT * cell_count, sizeof *walks_m);
    int32_t *cells = calloc(cell_count, sizeof *cells);
    bool placed = walks_m && cells ? plan(&(Planner){.layout = layout,
                                                     .walks_m = {walks_m, walks_m + cell_count},
                                                     .cells = cells})
                                   : problem_out_of_memory(layout->problem);
    free(walks_m);
    free(cells);
    return placed;
}
