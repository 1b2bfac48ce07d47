#include "field.h"

Test(maths, trigonometry_agrees_with_the_c_library)
{
    for (int step = -2000; step <= 2000; step++) {
        float angle = (float)step * 0.005f;
        ASSERT_NEAR(vec2_from_angle(angle).x, cosf(angle), 1e-5);
        ASSERT_NEAR(vec2_from_angle(angle).y, sinf(angle), 1e-5);
        ASSERT_NEAR(angle_wrap(vec2_angle((Vec2){3 * cosf(angle), 3 * sinf(angle)}) - angle), 0,
                    3e-5);
    }
}

Test(maths, a_grid_that_wraps_finds_exactly_those_in_range)
{
    enum { COUNT = 200 };
    Arena arena = {0};
    Grid grid;
    Rect bounds = {{0, 0}, {1000, 1000}};
    Random random = random_from_seed(1);
    Vec2 places[COUNT];
    grid_init(&grid, &arena, COUNT, 4.0f, bounds);
    for (int i = 0; i < COUNT; i++) {
        places[i] = random_in_rect(&random, bounds);
        grid_add(&grid, (GridEntry){.position = places[i], .slot = i});
    }
    grid_sort(&grid);
    for (int trial = 0; trial < 500; trial++) {
        Vec2 centre = random_in_rect(&random, bounds);
        float radius = random_range(&random, 0, 300);
        int found[COUNT] = {0};
        GridQuery query = grid_near(&grid, centre, radius);
        for (const GridEntry *entry = grid_next(&query); entry; entry = grid_next(&query))
            found[entry->slot]++;
        for (int i = 0; i < COUNT; i++)
            cr_assert_eq(found[i], vec2_within(places[i], centre, radius));
    }
    arena_free(&arena);
}
