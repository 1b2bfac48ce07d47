#include "content/map_file.h"

#include <criterion/criterion.h>
#include <string.h>

static Terrain terrain;
static Problem problem;

static bool parse(const char *text)
{
    terrain_free(&terrain);
    return movingai_parse_map("a.map", text, &terrain, &problem);
}

static void assert_refused(const char *text, const char *message)
{
    cr_assert(!parse(text), "%s", text);
    cr_assert(strstr(problem.message, message), "%s", problem.message);
}

#define HEADER "type octile\nheight 2\nwidth 4\nmap\n"

Test(movingai, reads_every_kind_of_cell)
{
    cr_assert(parse(HEADER ".GSW\nT@O."), "%s", problem.message);
    cr_assert(terrain.width == 4 && terrain.height == 2);
    cr_assert_arr_eq(terrain.cells,
                     ((uint8_t[]){0, 0, 0, GROUND_WATER, GROUND_WALL, GROUND_WALL, GROUND_WALL, 0}),
                     8);
}

Test(movingai, says_where_and_why_a_map_is_bad)
{
    assert_refused("", "a.map:1:1: a Moving AI map starts with \"type octile\"");
    assert_refused("type octile-corner\n", "only \"octile\" maps");
    assert_refused("type octile\nheight 2\n", "cut off before the line \"map\"");
    assert_refused("type octile\nheight 99999\n",
                   "height: found \"99999\", but it must be a whole number from 1 to 4096");
    assert_refused(HEADER "....\n", "a.map:5:1: the file is cut off: it has 1 of 2 rows");
    assert_refused(HEADER "....\n..", "a.map:6:3: the file is cut off: this row has 2 of 4 cells");
    assert_refused(HEADER ".....\n....\n", "this row has 5 cells, but the header says 4");
    assert_refused(HEADER "..?.\n....\n", "a.map:5:3: found \"?\"");
    assert_refused(HEADER "....\n....\n....\n", "more rows than the header's 2");
}
