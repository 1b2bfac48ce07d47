/* The .map and .scen formats of the Moving AI Lab's pathfinding benchmarks. */
#include "content/map_file.h"

#include "content/numbers.h"
#include "text_file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_WORDS 16
#define WORD_SIZE 32
#define QUERY_COLUMNS 9

typedef struct Words {
    char items[MAX_WORDS][WORD_SIZE];
    int count;
} Words;

static Words split(const TextLine *line)
{
    Words words = {0};
    const char *end = line->text + line->length;
    for (const char *word = line->text + strspn(line->text, " \t");
         word < end && words.count < MAX_WORDS; word += strspn(word, " \t")) {
        int length = (int)strcspn(word, " \t\n");
        snprintf(words.items[words.count++], WORD_SIZE, "%.*s", length, word);
        word += length;
    }
    return words;
}

static bool read_whole(const char *word, const char *what, int min, int max, int *value,
                       Problem *problem)
{
    double number = 0;
    if (!number_read(word, min, max, true, &number, problem))
        return problem_prefix(problem, "%s", what);
    *value = (int)number;
    return true;
}

static bool read_header(TextLine *line, int *width, int *height, Problem *problem)
{
    Words words = text_next_line(line) ? split(line) : (Words){0};
    if (words.count != 2 || strcasecmp(words.items[0], "type") != 0)
        return problem_set(problem, "a Moving AI map starts with \"type octile\"");
    if (strcasecmp(words.items[1], "octile") != 0)
        return problem_set(problem, "the type is \"%s\", and only \"octile\" maps can be read",
                           words.items[1]);
    while (text_next_line(line)) {
        words = split(line);
        if (words.count == 1 && strcasecmp(words.items[0], "map") == 0)
            return (*width > 0 && *height > 0) ||
                   problem_set(problem, "the header gives no %s", *height ? "width" : "height");
        bool is_width = strcasecmp(words.items[0], "width") == 0;
        int *side = is_width ? width : height;
        if (words.count != 2 || *side != 0 ||
            (!is_width && strcasecmp(words.items[0], "height") != 0))
            return problem_set(
                problem,
                "found \"%s\" in the header, which is \"height H\", \"width W\" and \"map\"",
                words.items[0]);
        if (!read_whole(words.items[1], words.items[0], 1, TERRAIN_MAX_SIDE, side, problem))
            return false;
    }
    return problem_set(problem, "the file is cut off before the line \"map\"");
}

static bool read_row(const TextLine *line, uint8_t *cells, int width, Problem *problem)
{
    for (int x = 0; x < line->length && x < width; x++) {
        int symbol = toupper((unsigned char)line->text[x]);
        if (!strchr(".GSWT@O", symbol))
            return problem_set(problem, "column %d has \"%c\", but a cell is one of . G S W T @ O",
                               x + 1, isprint(symbol) ? line->text[x] : '?');
        cells[x] = symbol == 'W' ? GROUND_WATER : strchr(".GS", symbol) ? GROUND_OPEN : GROUND_WALL;
    }
    if (line->length < width && !*line->rest)
        return problem_set(problem, "the file is cut off: this row has %d of %d cells",
                           line->length, width);
    return line->length == width ||
           problem_set(problem, "this row has %d cells, but the header says %d", line->length,
                       width);
}

static bool read_map(TextLine *line, Terrain *terrain, Problem *problem)
{
    int width = 0;
    int height = 0;
    if (!read_header(line, &width, &height, problem))
        return false;
    if (!terrain_init(terrain, width, height, 1.0f))
        return problem_out_of_memory(problem);
    for (int y = 0; y < height; y++) {
        if (!text_next_line(line))
            return problem_set(problem, "the file is cut off: it has %d of %d rows", y, height);
        if (!read_row(line, terrain->cells + (size_t)y * (size_t)width, width, problem))
            return false;
    }
    return !text_next_line(line) ||
           problem_set(problem, "there are more rows than the header's %d", height);
}

bool movingai_parse_map(const char *path, const char *text, Terrain *terrain, Problem *problem)
{
    TextLine line = text_lines(text);
    return read_map(&line, terrain, problem) ||
           problem_prefix(problem, "%s:%d", path, int_max(line.number, 1));
}

static bool read_cell(char (*words)[WORD_SIZE], const Terrain *terrain, int *cell, Problem *problem)
{
    int x = 0;
    int y = 0;
    bool read = read_whole(words[0], "x", 0, terrain->width - 1, &x, problem) &&
                read_whole(words[1], "y", 0, terrain->height - 1, &y, problem);
    *cell = y * terrain->width + x;
    return read;
}

/* The map's name may have spaces in it, so the columns are counted from the end. */
static bool read_query(const TextLine *line, const Terrain *terrain, PathQuery *query,
                       Problem *problem)
{
    Words words = split(line);
    if (words.count < QUERY_COLUMNS || words.count == MAX_WORDS)
        return problem_set(problem, "this row has %d columns, and a scenario's has %d", words.count,
                           QUERY_COLUMNS);
    char(*last)[WORD_SIZE] = words.items + words.count - 7;
    int width = 0;
    int height = 0;
    if (!read_whole(last[0], "width", 1, 1 << 20, &width, problem) ||
        !read_whole(last[1], "height", 1, 1 << 20, &height, problem))
        return false;
    if (width != terrain->width || height != terrain->height)
        return problem_set(problem,
                           "this row is for a map of %d by %d cells, but the map has %d by %d",
                           width, height, terrain->width, terrain->height);
    query->line = line->number;
    return read_cell(last + 2, terrain, &query->start, problem) &&
           read_cell(last + 4, terrain, &query->goal, problem) &&
           (number_read(last[6], -1, 1e9, false, &query->length, problem) ||
            problem_prefix(problem, "length"));
}

static bool read_queries(TextLine *line, const Terrain *terrain, PathQueries *queries,
                         Problem *problem)
{
    Words words = text_next_line(line) ? split(line) : (Words){0};
    if (words.count != 2 || strcasecmp(words.items[0], "version") != 0 ||
        (strcmp(words.items[1], "1") != 0 && strcmp(words.items[1], "1.0") != 0))
        return problem_set(problem, "a Moving AI scenario starts with \"version 1\"");
    size_t rows = 1;
    for (TextLine ahead = *line; text_next_line(&ahead);)
        rows++;
    queries->items = calloc(rows, sizeof *queries->items);
    if (!queries->items)
        return problem_out_of_memory(problem);
    while (text_next_line(line))
        if (!read_query(line, terrain, &queries->items[queries->count++], problem))
            return false;
    return queries->count > 0 || problem_set(problem, "the scenario has no rows");
}

bool movingai_read_queries(const char *path, const Terrain *terrain, PathQueries *queries,
                           Problem *problem)
{
    *queries = (PathQueries){0};
    char *text = text_file_read(path, problem);
    if (!text)
        return false;
    TextLine line = text_lines(text);
    bool read = read_queries(&line, terrain, queries, problem) ||
                problem_prefix(problem, "%s:%d", path, int_max(line.number, 1));
    free(text);
    return read;
}
