#include "reading.h"

#include <stdlib.h>
#include <string.h>

Reading reading;

static char *with_double_quotes(const char *text)
{
    char *copy = strdup(text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return copy;
}

static char *read_linked(const char *path, Problem *problem)
{
    for (int i = 0; reading.files[i][0]; i++)
        if (strcmp(reading.files[i][0], path) == 0)
            return with_double_quotes(reading.files[i][1]);
    problem_set(problem, "%s is not there", path);
    return NULL;
}

bool reading_try(const char *text)
{
    reading_free();
    reading.options.cell_m = reading.options.cell_m > 0 ? reading.options.cell_m : 1;
    reading.options.read_linked = read_linked;
    char *copy = with_double_quotes(text);
    bool read = map_file_parse("maps/a", copy, &reading.options, &reading.map, &reading.problem);
    free(copy);
    return read;
}

void reading_read(const char *text)
{
    cr_assert(reading_try(text), "%s in %s", reading.problem.message, text);
}

void reading_free(void)
{
    map_file_free(&reading.map);
}

void assert_terrain(const char *rows)
{
    const Terrain *terrain = &reading.map.def.terrain;
    char drawn[1024];
    cr_assert_lt((terrain->width + 1) * terrain->height, (int)sizeof drawn);
    char *end = drawn;
    for (int cell = 0; cell < terrain_cell_count(terrain); cell++) {
        if (cell > 0 && cell % terrain->width == 0)
            *end++ = ' ';
        *end++ = ".#~x"[terrain->cells[cell]];
    }
    *end = '\0';
    cr_assert_str_eq(drawn, rows, "found %s, not %s", drawn, rows);
}

void assert_map_refused(const char *text, const char *message)
{
    cr_assert(!reading_try(text), "%s", text);
    cr_assert(strstr(reading.problem.message, message), "%s", reading.problem.message);
}

void assert_warned(const char *message)
{
    const Warnings *warnings = &reading.map.warnings;
    bool found = false;
    for (int i = 0; i < warnings->count; i++)
        found |= strstr(warnings->items[i].message, message) != NULL;
    cr_assert(found, "no warning says: %s", message);
}
