/* Each fast way to an answer must give that of the plain way. */
#include "field.h"
#include "view.h"

#include <string.h>

static void mark(Terrain *terrain, Stencil *stencil, int cell, bool wall)
{
    terrain->cells[cell] = wall ? GROUND_WALL : GROUND_OPEN;
    stencil_set(stencil, cell, wall);
}

/* Half are on the edges and centres of cells, where lines graze corners. */
static Vec2 awkward_place(Random *random, Rect area, float cell_m)
{
    Vec2 place = random_in_rect(random, area);
    float half_m = 0.5f * cell_m;
    if (random_chance(random, 0.5f))
        return place;
    return (Vec2){half_m * (float)int_round(place.x / half_m),
                  half_m * (float)int_round(place.y / half_m)};
}

static void compare_lines(int width, int height, float cell_m, float wall_share)
{
    enum { LINES = 200000 };
    Random random = random_from_seed(1);
    Terrain terrain;
    Stencil stencil;
    cr_assert(terrain_init(&terrain, width, height, cell_m) && stencil_init(&stencil, &terrain));
    /* Twice, so that the second pass knocks down walls of the first. */
    for (int pass = 0; pass < 2; pass++)
        for (int cell = 0; cell < width * height; cell++)
            mark(&terrain, &stencil, cell, random_chance(&random, wall_share));

    int blocked = 0;
    for (int i = 0; i < LINES; i++) {
        Vec2 from = awkward_place(&random, rect_inset(terrain_bounds(&terrain), -cell_m), cell_m);
        Vec2 to = awkward_place(&random, rect_around(from, (float)(1 << i % 9) * cell_m), cell_m);
        RayHit hit = terrain_cast(&terrain, from, to);
        RayHit stencil_hit = stencil_cast(&stencil, from, to);
        bool expected = hit.fraction < 1.0f;
        if (stencil_meets_line(&stencil, from, to) != expected || stencil_hit.cell != hit.cell ||
            stencil_hit.fraction != hit.fraction)
            cr_assert_fail("from (%.9g, %.9g) to (%.9g, %.9g)", from.x, from.y, to.x, to.y);
        blocked += expected;
    }
    cr_assert(blocked > LINES / 10 && blocked < LINES * 9 / 10);
    stencil_free(&stencil);
    terrain_free(&terrain);
}

Test(shortcuts, a_stencil_stops_just_the_lines_that_a_cast_does)
{
    compare_lines(64, 96, 1.0f, 0.05f);
    compare_lines(301, 257, 0.7f, 0.01f);
    compare_lines(TERRAIN_MAX_SIDE, 200, 1.0f, 0.02f);
    compare_lines(200, TERRAIN_MAX_SIDE, 3.0f, 0.02f);
}

enum { CROWD = 500 };

/* The map is wider than the table, which therefore wraps. */
static void scatter(Grid *grid, Arena *arena, Random *random, Vec2 *places)
{
    Rect bounds = {{0, 0}, {300, 12}};
    grid_init(grid, arena, CROWD, 4.0f, bounds);
    for (int slot = 0; slot < CROWD; slot++) {
        places[slot] = random_in_rect(random, bounds);
        grid_add(grid, (GridEntry){.position = places[slot], .slot = slot});
    }
    grid_sort(grid);
}

Test(shortcuts, a_grid_finds_everyone_who_has_a_close_neighbour)
{
    Random random = random_from_seed(2);
    for (int round = 0; round < 20; round++) {
        Arena arena = {0};
        Grid grid;
        Vec2 places[CROWD];
        bool alone[CROWD];
        scatter(&grid, &arena, &random, places);
        memset(alone, true, sizeof alone);
        grid_unflag_pairs(&grid, 0.9f, alone);
        for (int slot = 0; slot < CROWD; slot++) {
            int near = 0;
            for (int other = 0; other < CROWD; other++)
                near += vec2_within(places[slot], places[other], 0.9f);
            cr_assert_eq(alone[slot], near == 1);
        }
        arena_free(&arena);
    }
}

static const GridEntry *next_in(GridQuery *query, Rect area)
{
    const GridEntry *entry = grid_next(query);
    while (entry && !rect_contains(area, entry->position))
        entry = grid_next(query);
    return entry;
}

Test(shortcuts, a_narrowed_query_keeps_the_order_of_the_whole_one)
{
    Random random = random_from_seed(3);
    Arena arena = {0};
    Grid grid;
    Vec2 places[CROWD];
    scatter(&grid, &arena, &random, places);
    for (int slot = 0; slot < CROWD; slot++) {
        float radius_m = random_range(&random, 1, 100);
        Rect area = rect_around(places[(slot + 1) % CROWD], random_range(&random, 1, 100));
        GridQuery whole = grid_near(&grid, places[slot], radius_m);
        GridQuery narrowed = grid_near_within(&grid, places[slot], radius_m, area);
        for (const GridEntry *entry = next_in(&whole, area); entry; entry = next_in(&whole, area))
            cr_assert_eq(next_in(&narrowed, area), entry);
        cr_assert_null(next_in(&narrowed, area));
    }
    arena_free(&arena);
}

static bool is_in_cone(const Entity *viewer, Vec2 place)
{
    const SensesDef *def = &field.def.rules.senses;
    return vec2_within(viewer->position, place, def->sight_m) &&
           degrees_off(vec2_bearing(viewer->position, place),
                       degrees_from_radians(viewer->heading)) <= 0.5f * def->cone_deg;
}

Test(shortcuts, a_view_holds_all_in_its_cone_whatever_the_width_and_heading)
{
    enum { ENEMIES = 200 };
    const Rect ground = {{1, 1}, {249, 249}};
    Random random = random_from_seed(4);
    field_open(250, 250);
    field_soldiers(1, ENEMIES);
    field_start();
    for (int i = 0; i < ENEMIES; i++)
        soldier(CAMP_BLUE, i)->position = random_in_rect(&random, ground);
    world_index(field.world);

    Entity *viewer = soldier(CAMP_RED, 0);
    for (int round = 0; round < 500; round++) {
        field.def.rules.senses.cone_deg = random_range(&random, 10, 360);
        viewer->position = random_in_rect(&random, ground);
        viewer->heading = random_range(&random, -PI, PI);
        int expected = 0;
        for (int i = 0; i < ENEMIES; i++)
            expected += is_in_cone(viewer, soldier(CAMP_BLUE, i)->position);
        View view;
        view_gather(&view, field.world, viewer);
        cr_assert_eq(view.count, expected, "round %d", round);
    }
}
