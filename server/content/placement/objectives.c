#include "objectives.h"

#include "balance.h"
#include "points.h"

#include <string.h>

#define MIN_REGION_CELLS 16

/* Tanks are planned for when their largest region is at least this share of the soldiers', and has
 * room for bases at least this share as far apart. */
#define TANK_COUNTRY_SHARE 0.15f
#define TANK_SPAN_SHARE 0.5f

/* Larger forces than this get more room between their bases. */
#define USUAL_SOLDIERS 200.0f

/* Layouts are tried until one has no more than this fault, or so many have been, or their floods
 * have reached so many cells. */
#define GOOD_FAULT 0.01f
#define MAX_TRIES 192
#define MAX_WORK_CELLS 8000000

/* Luck grows with each try, as on a small map the farthest cells are always the same few. */
#define FIRST_LUCK 0.1f
#define LAST_LUCK 0.6f

/* The best layout so far. */
typedef struct Choice {
    float fault;
    int point_count;
    BaseDef bases[CAMP_COUNT];
    PointDef points[BALANCE_MAX_POINTS];
} Choice;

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

/* Fills `starts` with cells of the region, where tanks can go if they are planned for. */
static void draw_starts(Planner *planner, int starts[MAX_TRIES])
{
    Layout *layout = planner->layout;
    int32_t *cells = planner->scratch.queues[0];
    int count = 0;
    for (int cell = 0; cell < terrain_cell_count(&layout->def->terrain); cell++)
        if (clearance_region(layout->foot, cell) == planner->region &&
            planner_crampedness(planner, cell) < 1.0f)
            cells[count++] = cell;
    for (int i = 0; i < MAX_TRIES; i++)
        starts[i] = count > 0 ? cells[random_below(&layout->random, count)] : NO_CELL;
}

/* A roomy cell that is a long walk from `origin`, and better still not just behind a wall from it.
 */
static int far_cell(Planner *planner, int origin)
{
    const Terrain *terrain = &planner->layout->def->terrain;
    Walks *walks = &planner->scratch;
    walks_flood(walks, origin, planner->base_limit_m, NULL);
    float longest_m = walks_to_m(walks, walks->cells[walks->count - 1]);
    Vec2 from = terrain_centre_of(terrain, origin);
    int best = origin;
    float best_score = -INFINITY;
    /* From the farthest, until neither luck nor a straight line could make up for the walk. */
    for (int i = walks->count - 1; i >= 0; i--) {
        int cell = walks->cells[i];
        if (1.2f * walks_to_m(walks, cell) + planner->luck * longest_m < best_score)
            break;
        float luck = random_range(&planner->layout->random, 0.0f, planner->luck);
        float score = walks_to_m(walks, cell) +
                      0.2f * vec2_distance(terrain_centre_of(terrain, cell), from) +
                      longest_m * (luck - planner_crampedness(planner, cell));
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

static bool place_bases(Planner *planner, int start)
{
    Layout *layout = planner->layout;
    int cells[CAMP_COUNT] = {base_cell(layout, CAMP_RED), base_cell(layout, CAMP_BLUE)};
    bool given[CAMP_COUNT] = {cells[CAMP_RED] != NO_CELL, cells[CAMP_BLUE] != NO_CELL};
    /* Going far from a random cell first keeps a base out of the middle of a small map. */
    if (!given[CAMP_RED] && !given[CAMP_BLUE])
        cells[random_below(&layout->random, CAMP_COUNT)] = far_cell(planner, start);
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        if (cells[camp] == NO_CELL)
            cells[camp] = far_cell(planner, cells[camp_opponent(camp)]);
        if (!given[camp] &&
            !match_def_add_base(
                layout->def,
                (BaseDef){camp, terrain_centre_of(&layout->def->terrain, cells[camp])}))
            return false;
    }
    return true;
}

/* Takes the place of the last try. */
static bool try_bases(Planner *planner, int start)
{
    Layout *layout = planner->layout;
    layout->def->base_count = planner->given_bases;
    layout->def->point_count = planner->given_points;
    if (!place_bases(planner, start))
        return problem_out_of_memory(layout->problem);
    int cells[CAMP_COUNT] = {base_cell(layout, CAMP_RED), base_cell(layout, CAMP_BLUE)};
    planner->span_m = (float)search_distance_m(layout->search, layout->foot, cells[CAMP_RED],
                                               cells[CAMP_BLUE], SEARCH_NO_LIMIT);
    if (planner->span_m < 0.0f)
        return problem_set(layout->problem,
                           "there is no way on foot between the red base and the blue one");
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        walks_flood(&planner->from_bases[camp], cells[camp], planner_reach_m(planner), NULL);
    return true;
}

static bool try_points(Planner *planner)
{
    if (planner->given_points == 0)
        return place_points(planner) || problem_out_of_memory(planner->layout->problem);
    flood_from_homes(planner);
    return true;
}

/* Faults are mostly how unfair the last try is. But a field that is short, cramped or closed to
 * tanks is too high a price for fairness, and so are bases with only a wall between them. */
static float fault_of_bases(const Planner *planner)
{
    const Layout *layout = planner->layout;
    if (planner->given_bases == layout->def->base_count)
        return 0.0f;
    float span_m = float_max(planner->span_m, 1.0f);
    float line_m = vec2_distance(layout_next_base(layout, CAMP_RED, NULL)->position,
                                 layout_next_base(layout, CAMP_BLUE, NULL)->position);
    return balance_room_gap(planner->from_bases) +
           0.2f * float_max(0.85f - span_m / planner->base_limit_m, 0.0f) +
           0.5f * float_max(0.4f - line_m / span_m, 0.0f);
}

static float fault_of_points(Planner *planner)
{
    const MatchDef *def = planner->layout->def;
    float fault =
        balance_gap_m(def, planner->from_bases, planner->has_homes ? planner->from_homes : NULL,
                      planner_reach_m(planner), &planner->scratch) /
        float_max(planner->span_m, 1.0f);
    for (int i = planner->given_points; i < def->point_count; i++) {
        const PointDef *point = &def->points[i];
        fault +=
            0.05f * planner_crampedness(planner, terrain_cell_at(&def->terrain, point->position)) +
            0.2f * (1.0f - point->radius_m / planner->layout->scenario->placement.point_radius_m);
    }
    return fault;
}

static int64_t work_done(const Planner *planner)
{
    return planner->from_bases[CAMP_RED].work + planner->from_bases[CAMP_BLUE].work +
           planner->from_homes[CAMP_RED].work + planner->from_homes[CAMP_BLUE].work +
           planner->scratch.work;
}

static size_t placed_bases_size(const Planner *planner)
{
    return (size_t)(planner->layout->def->base_count - planner->given_bases) * sizeof(BaseDef);
}

static bool place_fairest(Planner *planner)
{
    MatchDef *def = planner->layout->def;
    int starts[MAX_TRIES];
    draw_starts(planner, starts);
    if (planner->given_points > BALANCE_MAX_POINTS)
        return try_bases(planner, starts[0]);
    Choice best = {.fault = INFINITY};
    for (int i = 0; i < MAX_TRIES && best.fault > GOOD_FAULT && work_done(planner) < MAX_WORK_CELLS;
         i++) {
        planner->luck = FIRST_LUCK + (LAST_LUCK - FIRST_LUCK) * (float)i / MAX_TRIES;
        if (!try_bases(planner, starts[i]))
            return false;
        float fault = fault_of_bases(planner);
        if (fault >= best.fault)
            continue;
        if (!try_points(planner))
            return false;
        fault += fault_of_points(planner);
        if (fault >= best.fault)
            continue;
        best = (Choice){fault, def->point_count};
        memcpy(best.bases, def->bases + planner->given_bases, placed_bases_size(planner));
        memcpy(best.points, def->points, (size_t)best.point_count * sizeof *def->points);
    }
    def->point_count = best.point_count;
    memcpy(def->bases + planner->given_bases, best.bases, placed_bases_size(planner));
    memcpy(def->points, best.points, (size_t)best.point_count * sizeof *def->points);
    return true;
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

/* The longest walk that it finds between two places for bases. */
static float widest_span_m(Planner *planner)
{
    int starts[MAX_TRIES];
    draw_starts(planner, starts);
    if (starts[0] == NO_CELL)
        return 0.0f;
    int other_end = far_cell(planner, far_cell(planner, starts[0]));
    return walks_to_m(&planner->scratch, other_end);
}

/* In a yard at one end of the map, the bases and the points would be packed side by side. */
static void leave_out_confined_tanks(Planner *planner)
{
    float with_tanks_m = widest_span_m(planner);
    int tank_region = planner->tank_region;
    planner->tank_region = NO_REGION;
    if (with_tanks_m >= TANK_SPAN_SHARE * widest_span_m(planner))
        planner->tank_region = tank_region;
}

static bool plan(Planner *planner)
{
    Layout *layout = planner->layout;
    const MatchDef *def = layout->def;
    int32_t *scratch = planner->scratch.queues[0];
    int size = 0;
    int tank_size = 0;
    planner->region = largest_region(layout->foot, NULL, NO_REGION, scratch, &size);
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
        largest_region(layout->tank, layout->foot, planner->region, scratch, &tank_size);
    if (!has_ground_vehicles(layout->scenario) ||
        (float)tank_size < TANK_COUNTRY_SHARE * (float)size)
        planner->tank_region = NO_REGION;
    float soldiers =
        (float)int_max(def->rules.camps[CAMP_RED].soldiers, def->rules.camps[CAMP_BLUE].soldiers);
    planner->base_limit_m = layout->scenario->placement.base_distance_m *
                            sqrtf(sqrtf(float_max(soldiers / USUAL_SOLDIERS, 1.0f)));
    if (planner->tank_region != NO_REGION && planner->given_bases == 0)
        leave_out_confined_tanks(planner);
    return place_fairest(planner);
}

bool place_objectives(Layout *layout)
{
    if (layout->def->point_count > 0 && layout_next_base(layout, CAMP_RED, NULL) &&
        layout_next_base(layout, CAMP_BLUE, NULL))
        return true;
    Planner planner = {.layout = layout,
                       .luck = FIRST_LUCK,
                       .given_bases = layout->def->base_count,
                       .given_points = layout->def->point_count};
    Walks *all[] = {&planner.from_bases[CAMP_RED], &planner.from_bases[CAMP_BLUE],
                    &planner.from_homes[CAMP_RED], &planner.from_homes[CAMP_BLUE],
                    &planner.scratch};
    bool ready = true;
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
        ready = ready && walks_init(all[i], layout->foot);
    bool placed = ready ? plan(&planner) : problem_out_of_memory(layout->problem);
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
        walks_free(all[i]);
    return placed;
}
