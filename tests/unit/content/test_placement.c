#include "content/scenario.h"
#include "sim/random.h"
#include "sim/search.h"

#include <criterion/criterion.h>
#include <string.h>

static Scenario scenario;
static MatchDef def;
static Warnings warnings;
static Problem problem;

static void tear_down(void)
{
    scenario_free(&scenario);
    match_def_free(&def);
}

TestSuite(placement, .fini = tear_down);

static void load(const char *text)
{
    tear_down();
    cr_assert(scenario_parse(&scenario, "my.yaml", text, strlen(text), &problem), "%s",
              problem.message);
}

static bool build(uint64_t seed)
{
    match_def_free(&def);
    return scenario_build(&scenario, seed, &def, &warnings, &problem);
}

static double walk_m(Vec2 from, Vec2 to)
{
    Clearance clearance;
    Search *search = search_create(&def.terrain);
    cr_assert(search && clearance_init(&clearance, &def.terrain, 0.25f));
    double distance = search_distance_m(search, &clearance, terrain_cell_at(&def.terrain, from),
                                        terrain_cell_at(&def.terrain, to), SEARCH_NO_LIMIT);
    clearance_free(&clearance);
    search_destroy(search);
    cr_assert_geq(distance, 0);
    return distance;
}

Test(placement, every_town_is_the_same_for_both_camps_and_has_all_its_forces)
{
    load("map: {town: {seed: 0}}");
    for (uint64_t seed = 1; seed <= 30; seed++) {
        scenario.town.size = seed % 3 ? 256 : 128 + 9 * (int)seed;
        scenario.placement.points = seed % 3 ? 5 : 1 + (int)seed / 3 % 9;
        cr_assert(build(seed), "%s", problem.message);
        cr_assert_eq(warnings.count, 0, "seed %d: %s", (int)seed, warnings.items[0].message);
        int cells = terrain_cell_count(&def.terrain);
        int lopsided = 0;
        for (int cell = 0; cell < cells; cell++)
            lopsided += def.terrain.cells[cell] != def.terrain.cells[cells - 1 - cell];
        cr_assert(lopsided == 0 && def.point_count == scenario.placement.points);
        cr_assert(match_def_count_posts(&def, TYPE_TANK, CAMP_BLUE) == 3 &&
                  match_def_count_posts(&def, TYPE_AIRCRAFT, CAMP_RED) == 1);
        cr_assert_gt(terrain_count(&def.terrain, GROUND_WATER), 0);
    }
}

Test(placement, legion_grows_with_its_soldiers_and_keeps_its_density)
{
    load("extends: legion\ncamps: {red: {soldiers: 200}, blue: {soldiers: 200}}");
    cr_assert(build(1), "%s", problem.message);
    int cells = terrain_cell_count(&def.terrain);
    cr_assert(def.point_count == 4 && def.rules.camps[CAMP_RED].teams == 8 &&
              match_def_count_posts(&def, TYPE_TANK, CAMP_RED) == 4);
    scenario.rules.camps[CAMP_RED].soldiers = scenario.rules.camps[CAMP_BLUE].soldiers = 800;
    cr_assert(build(1));
    cr_assert(terrain_cell_count(&def.terrain) == 4 * cells && def.point_count == 16);
}

/* Rubble, with a wall that cuts off the western sixth. */
static void use_rubble(int side, float share)
{
    Random random = random_from_seed(5);
    Terrain *terrain = &scenario.map.terrain;
    cr_assert(terrain_init(terrain, side, side, 1));
    for (int cell = 0; cell < side * side; cell++)
        terrain->cells[cell] =
            cell % side == side / 6 || random_chance(&random, share) ? GROUND_WALL : GROUND_OPEN;
}

Test(placement, a_bare_map_gets_fair_bases_and_points_in_its_largest_region_where_the_seed_says)
{
    load("name: bare");
    use_rubble(400, 0.02f);
    Vec2 last_base = {0};
    for (uint64_t seed = 1; seed <= 4; seed++) {
        cr_assert(build(seed), "%s", problem.message);
        cr_assert(warnings.count == 0 && def.point_count == 5 && def.base_count == 2);
        cr_assert(def.bases[0].position.x > 66 &&
                  !vec2_within(def.bases[0].position, last_base, 5));
        double span_m = walk_m(def.bases[0].position, def.bases[1].position);
        cr_assert(span_m > 200 && span_m <= 300, "%g", span_m);
        double lead_m = 0;
        for (int point = 0; point < 5; point++)
            lead_m += walk_m(def.bases[0].position, def.points[point].position) -
                      walk_m(def.bases[1].position, def.points[point].position);
        cr_assert_lt(fabs(lead_m), 15);
        last_base = def.bases[0].position;
    }
}

Test(placement, placed_points_never_overlap_and_shrink_only_where_there_is_no_room)
{
    for (int side = 20; side <= 100; side += 40) {
        load("camps: {red: {soldiers: 4}, blue: {soldiers: 4}}");
        use_rubble(side, 0.1f);
        for (uint64_t seed = 1; seed <= 10; seed++) {
            cr_assert(build(seed), "%s", problem.message);
            for (const PointDef *a = def.points; a < def.points + def.point_count; a++)
                for (const PointDef *b = def.points; b < a; b++)
                    cr_assert_geq(vec2_distance(a->position, b->position) + 1e-3f,
                                  a->radius_m + b->radius_m, "side %d, seed %d", side, (int)seed);
            cr_assert_eq(def.points[0].radius_m == 10, side > 20, "side %d", side);
        }
    }
}

/* Open ground, but for a wall with one door across its western part. */
Test(placement, neither_camp_is_left_alone_behind_a_choke_that_can_be_avoided)
{
    load("camps: {red: {tanks: 0}, blue: {tanks: 0}}\nplacement: {base_distance_m: 120}");
    Terrain *terrain = &scenario.map.terrain;
    cr_assert(terrain_init(terrain, 260, 100, 1));
    for (int y = 2; y < 100; y++)
        terrain->cells[y * 260 + 40] = GROUND_WALL;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        cr_assert(build(seed), "%s", problem.message);
        for (int base = 0; base < 2; base++)
            cr_assert_gt(def.bases[base].position.x, 40, "seed %d", (int)seed);
    }
}

/* Shelves with aisles of one cell, and a yard at each end that is open to tanks. */
static void use_warehouse(void)
{
    Terrain *terrain = &scenario.map.terrain;
    cr_assert(terrain_init(terrain, 161, 61, 1));
    for (int y = 0; y < 61; y++)
        for (int x = 25; x < 136; x++)
            terrain->cells[y * 161 + x] =
                (x - 25) % 11 != 0 && y % 3 != 0 ? GROUND_WALL : GROUND_OPEN;
}

Test(placement, a_yard_for_tanks_does_not_draw_the_whole_battle_into_it)
{
    load("name: warehouse");
    use_warehouse();
    for (uint64_t seed = 1; seed <= 3; seed++) {
        cr_assert(build(seed), "%s", problem.message);
        cr_assert_gt(fabsf(def.bases[0].position.x - def.bases[1].position.x), 120);
    }
}

Test(placement, the_middle_point_is_as_far_from_one_home_as_from_the_other)
{
    load("camps: {red: {tanks: 0}, blue: {tanks: 0}}\nplacement: {sandbags: 0}");
    use_warehouse();
    for (uint64_t seed = 1; seed <= 3; seed++) {
        cr_assert(build(seed), "%s", problem.message);
        cr_assert(def.points[1].owner == CAMP_RED && def.points[2].owner == CAMP_BLUE);
        cr_assert_lt(fabs(walk_m(def.points[1].position, def.points[0].position) -
                          walk_m(def.points[2].position, def.points[0].position)),
                     3, "seed %d", (int)seed);
    }
}

Test(placement, a_placement_seed_gives_every_match_the_same_layout)
{
    load("placement: {seed: 7}");
    use_rubble(100, 0.02f);
    cr_assert(build(1), "%s", problem.message);
    Vec2 first = def.points[1].position;
    cr_assert(build(2) && vec2_within(def.points[1].position, first, 0));
    scenario.placement.seed = 8;
    cr_assert(build(2) && !vec2_within(def.points[1].position, first, 0));
}

Test(placement, tanks_are_left_out_with_a_warning_where_they_could_get_nowhere)
{
    load("name: rubble");
    use_rubble(120, 0.25f);
    cr_assert(build(1), "%s", problem.message);
    cr_assert_eq(match_def_count_posts(&def, TYPE_TANK, CAMP_RED) +
                     match_def_count_posts(&def, TYPE_TANK, CAMP_BLUE),
                 0);
    cr_assert(strstr(warnings.items[0].message, "tanks are left out"));
}

static void assert_unplayable(const char *placements, const char *message)
{
    char text[1024];
    snprintf(text, sizeof text,
             "extends: skirmish\nmap:\n  rows: |\n    ........#...\n    ........#...\n    "
             "........#...\n    ........#...\n  %s\n",
             placements);
    load(text);
    cr_assert(!build(1));
    cr_assert(strstr(problem.message, message), "%s", problem.message);
}

Test(placement, a_match_that_cannot_be_played_is_refused_with_the_cause)
{
    assert_unplayable("bases: [{camp: red, at: [8.5, 1]}]",
                      "the red base at (8.5, 1) is in a wall");
    assert_unplayable(
        "bases: [{camp: red, at: [1, 1]}]\n  points: [{name: Far, at: [11, 1], radius_m: 1}]",
        "red cannot reach the point \"Far\"");
    assert_unplayable("vehicles: [{kind: tank, camp: blue, at: [0.5, 0.5]}]",
                      "the blue tank at (0.5, 0.5) has too little room");
    assert_unplayable("cell_m: 1\ncamps: {red: {soldiers: 17}}", "17 red soldiers do not fit");
}
