/* From a scenario and a seed to a match definition. */
#include "content/scenario.h"

#include "content/settings.h"
#include "forces.h"
#include "maps/town/town.h"
#include "objectives.h"
#include "playable.h"

#define MAX_CRATES 100000
#define MAX_TEAMS 16000

static int in_proportion(int count, int soldiers, int per_soldiers, int most)
{
    int64_t scaled =
        per_soldiers == 0 ? count : ((int64_t)count * soldiers + per_soldiers / 2) / per_soldiers;
    return scaled < most ? (int)scaled : most;
}

static void scale_forces(const Scenario *scenario, Camp camp, CampDef *def, Forces *forces)
{
    int per_soldiers = scenario->forces_per_soldiers;
    *forces = scenario->forces[camp];
    def->teams = int_max(in_proportion(def->teams, def->soldiers, per_soldiers, MAX_TEAMS), 1);
    def->tickets = int_max(in_proportion(def->tickets, def->soldiers, per_soldiers, INT32_MAX), 1);
    forces->tanks =
        in_proportion(forces->tanks, def->soldiers, per_soldiers, SCENARIO_MAX_SOLDIERS);
    forces->aircraft =
        in_proportion(forces->aircraft, def->soldiers, per_soldiers, SCENARIO_MAX_SOLDIERS);
}

static bool make_terrain(const Scenario *scenario, uint64_t seed, MatchDef *def)
{
    if (scenario->map.terrain.cells) {
        bool copied = terrain_copy(&def->terrain, &scenario->map.terrain);
        def->terrain.cell_m = scenario->cell_m;
        return copied;
    }
    uint64_t town_seed = scenario->town.seed ? (uint64_t)scenario->town.seed : seed;
    if (scenario->town.soldiers_per_front == 0)
        return town_generate(scenario, town_seed, def);
    int soldiers =
        int_max(def->rules.camps[CAMP_RED].soldiers, def->rules.camps[CAMP_BLUE].soldiers);
    int fronts =
        int_clamp(in_proportion(1, soldiers, scenario->town.soldiers_per_front, TOWN_MAX_FRONTS), 1,
                  TOWN_MAX_FRONTS);
    return town_generate_fronts(scenario, town_seed, fronts, def);
}

/* A scenario's own bases or points take the place of a town's. */
static bool copy_placements(const MatchDef *map, MatchDef *def)
{
    bool stored = true;
    def->base_count = map->base_count > 0 ? 0 : def->base_count;
    def->point_count = map->point_count > 0 ? 0 : def->point_count;
    for (int i = 0; i < map->base_count && stored; i++)
        stored = match_def_add_base(def, map->bases[i]);
    for (int i = 0; i < map->point_count && stored; i++)
        stored = match_def_add_point(def, map->points[i]);
    for (int i = 0; i < map->post_count && stored; i++) {
        const PostDef *post = &map->posts[i];
        stored = post->kind == KIND_GUARD
                     ? match_def_add_guard(def, post->camp, map->waypoints + post->first_waypoint,
                                           post->waypoint_count)
                     : match_def_add_post(def, *post);
    }
    return stored;
}

static bool complete_points(const Scenario *scenario, MatchDef *def)
{
    static const char *const NAMES[] = {"Alpha",   "Bravo", "Charlie", "Delta", "Echo",
                                        "Foxtrot", "Golf",  "Hotel",   "India"};
    for (int i = 0; i < def->point_count; i++) {
        PointDef *point = &def->points[i];
        if (point->radius_m == 0.0f)
            point->radius_m = scenario->placement.point_radius_m;
        if (!point->name[0] && (size_t)def->point_count <= sizeof NAMES / sizeof NAMES[0])
            snprintf(point->name, sizeof point->name, "%s", NAMES[i]);
        else if (!point->name[0])
            snprintf(point->name, sizeof point->name, "Point %d", i + 1);
    }
    return true;
}

/* The simulation wants crates as entities, on open ground. */
static bool lift_crates(MatchDef *def, Problem *problem)
{
    Terrain *terrain = &def->terrain;
    if (terrain_count(terrain, GROUND_CRATE) > MAX_CRATES)
        return problem_set(problem, "the map has more than the limit of %d crates", MAX_CRATES);
    for (int cell = 0; cell < terrain_cell_count(terrain); cell++) {
        if (terrain->cells[cell] != GROUND_CRATE)
            continue;
        terrain->cells[cell] = GROUND_OPEN;
        if (!match_def_add_post(def, (PostDef){.kind = KIND_CRATE,
                                               .camp = CAMP_NONE,
                                               .position = terrain_centre_of(terrain, cell)}))
            return problem_out_of_memory(problem);
    }
    return true;
}

bool scenario_build(const Scenario *scenario, uint64_t seed, MatchDef *def, Warnings *warnings,
                    Problem *problem)
{
    *def = (MatchDef){.rules = scenario->rules};
    *warnings = scenario->map_source.warnings;
    if (!settings_agree(scenario, problem))
        return false;
    Forces forces[CAMP_COUNT];
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        scale_forces(scenario, camp, &def->rules.camps[camp], &forces[camp]);
    if (!make_terrain(scenario, seed, def) || !copy_placements(&scenario->map, def))
        return problem_out_of_memory(problem);

    const MatchDef *map = &scenario->map;
    bool mirrored = !map->terrain.cells && scenario->town.soldiers_per_front == 0 &&
                    map->base_count + map->point_count == 0;
    Layout layout = {.scenario = scenario,
                     .def = def,
                     .random = random_from_seed(~seed),
                     .warnings = warnings,
                     .problem = problem};
    bool built = layout_begin(&layout) && complete_points(scenario, def) &&
                 playable_placements(&layout) && place_objectives(&layout) &&
                 complete_points(scenario, def) && place_forces(&layout, forces, mirrored) &&
                 playable_match(&layout) && lift_crates(def, problem);
    layout_end(&layout);
    return built ||
           problem_prefix(problem, "%s on the map \"%s\"", scenario->name, scenario->map_name) ||
           source_location_prefix(layout.problem_location, problem);
}
