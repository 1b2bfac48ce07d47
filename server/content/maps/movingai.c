/* The .map and .scen formats of the Moving AI Lab's pathfinding benchmarks. */
#include "content/map_file.h"

#include "base/numbers.h"
#include "base/plural.h"
#include "base/text_file.h"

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
    int columns[MAX_WORDS];
    int count;
} Words;

/* The reader's position, which is also where a problem is reported. */
typedef struct Cursor {
    TextLine line;
    int column;
} Cursor;

static bool next_line(Cursor *cursor)
{
    cursor->column = 1;
    return text_next_line(&cursor->line);
}

static bool error_at(const char *path, const Cursor *cursor, Problem *problem)
{
    return problem_prefix(problem, "%s:%d:%d", path, int_max(cursor->line.number, 1),
                          cursor->column);
}

static Words split(const TextLine *line)
{
    Words words = {0};
    const char *end = line->text + line->length;
    for (const char *word = line->text + strspn(line->text, " \t");
         word < end && words.count < MAX_WORDS; word += strspn(word, " \t")) {
        int length = (int)strcspn(word, " \t\n");
        words.columns[words.count] = (int)(word - line->text) + 1;
        /* A word that is too long is marked, or its start might pass for a number. */
        snprintf(words.items[words.count++], WORD_SIZE, length < WORD_SIZE ? "%.*s" : "%.*s...",
                 length < WORD_SIZE ? length : WORD_SIZE - (int)sizeof "...", word);
        word += length;
    }
    return words;
}

static bool read_whole(Cursor *cursor, const Words *words, int index, const char *what, int min,
                       int max, int *value, Problem *problem)
{
    double number = 0;
    cursor->column = words->columns[index];
    if (!number_read(words->items[index], min, max, true, &number, problem))
        return problem_prefix(problem, "%s", what);
    *value = (int)number;
    return true;
}

bool movingai_recognises(const char *text)
{
    TextLine line = text_lines(text);
    Words words = text_next_line(&line) ? split(&line) : (Words){0};
    return words.count == 2 && strcasecmp(words.items[0], "type") == 0 &&
           strcasecmp(words.items[1], "octile") == 0;
}

static bool read_header(Cursor *cursor, int *width, int *height, Problem *problem)
{
    Words words = next_line(cursor) ? split(&cursor->line) : (Words){0};
    if (words.count != 2 || strcasecmp(words.items[0], "type") != 0)
        return problem_set(
            problem, "a Moving AI map starts with \"type octile\", and a Tiled map with < or {");
    if (strcasecmp(words.items[1], "octile") != 0)
        return problem_set(problem, "the type is \"%s\", and only \"octile\" maps can be read",
                           words.items[1]);
    while (next_line(cursor)) {
        words = split(&cursor->line);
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
        if (!read_whole(cursor, &words, 1, words.items[0], 1, TERRAIN_MAX_SIDE, side, problem))
            return false;
    }
    return problem_set(problem, "the file is cut off before the line \"map\"");
}

static bool read_row(Cursor *cursor, uint8_t *cells, int width, Problem *problem)
{
    const TextLine *line = &cursor->line;
    for (int x = 0; x < line->length && x < width; x++, cursor->column++) {
        int symbol = toupper((unsigned char)line->text[x]);
        if (!strchr(".GSWT@O", symbol))
            return problem_set(problem, "found \"%c\", but a cell is one of . G S W T @ O",
                               isprint(symbol) ? line->text[x] : '?');
        cells[x] = symbol == 'W' ? GROUND_WATER : strchr(".GS", symbol) ? GROUND_OPEN : GROUND_WALL;
    }
    if (line->length < width && !*line->rest)
        return problem_set(problem, "the file is cut off: this row has %d of %d cells",
                           line->length, width);
    return line->length == width || problem_set(problem, "this row has %s, but the header says %d",
                                                plural(line->length, "cell").text, width);
}

static bool read_map(Cursor *cursor, Terrain *terrain, Problem *problem)
{
    int width = 0;
    int height = 0;
    if (!read_header(cursor, &width, &height, problem))
        return false;
    if (!terrain_init(terrain, width, height, 1.0f))
        return problem_out_of_memory(problem);
    for (int y = 0; y < height; y++) {
        if (!next_line(cursor))
            return problem_set(problem, "the file is cut off: it has %d of %d rows", y, height);
        if (!read_row(cursor, terrain->cells + (size_t)y * (size_t)width, width, problem))
            return false;
    }
    return !next_line(cursor) ||
           problem_set(problem, "there are more rows than the header's %d", height);
}

bool movingai_parse_map(const char *path, const char *text, Terrain *terrain, Problem *problem)
{
    Cursor cursor = {text_lines(text)};
    return read_map(&cursor, terrain, problem) || error_at(path, &cursor, problem);
}

static bool read_cell(Cursor *cursor, const Words *words, int index, const Terrain *terrain,
                      int *cell, Problem *problem)
{
    int x = 0;
    int y = 0;
    bool read = read_whole(cursor, words, index, "x", 0, terrain->width - 1, &x, problem) &&
                read_whole(cursor, words, index + 1, "y", 0, terrain->height - 1, &y, problem);
    *cell = y * terrain->width + x;
    return read;
}

/* The map's name may have spaces in it, so the columns are counted from the end. */
static bool read_query(Cursor *cursor, const Terrain *terrain, PathQuery *query, Problem *problem)
{
    Words words = split(&cursor->line);
    if (words.count < QUERY_COLUMNS || words.count == MAX_WORDS)
        return problem_set(problem, "this row has %s, and a scenario's has %d",
                           plural(words.count, "column").text, QUERY_COLUMNS);
    int first = words.count - 7;
    int width = 0;
    int height = 0;
    if (!read_whole(cursor, &words, first, "width", 1, 1 << 20, &width, problem) ||
        !read_whole(cursor, &words, first + 1, "height", 1, 1 << 20, &height, problem))
        return false;
    if (width != terrain->width || height != terrain->height)
        return problem_set(problem,
                           "this row is for a map of %d by %d cells, but the map has %d by %d",
                           width, height, terrain->width, terrain->height);
    query->line = cursor->line.number;
    if (!read_cell(cursor, &words, first + 2, terrain, &query->start, problem) ||
        !read_cell(cursor, &words, first + 4, terrain, &query->goal, problem))
        return false;
    cursor->column = words.columns[first + 6];
    return number_read(words.items[first + 6], -1, 1e9, false, &query->length, problem) ||
           problem_prefix(problem, "length");
}

static bool read_queries(Cursor *cursor, const Terrain *terrain, PathQueries *queries,
                         Problem *problem)
{
    Words words = next_line(cursor) ? split(&cursor->line) : (Words){0};
    if (words.count != 2 || strcasecmp(words.items[0], "version") != 0 ||
        (strcmp(words.items[1], "1") != 0 && strcmp(words.items[1], "1.0") != 0))
        return problem_set(problem, "a Moving AI scenario starts with \"version 1\"");
    /* A line too short for its columns is refused, and needs no room of its own. */
    size_t rows = 1;
    for (TextLine ahead = cursor->line; text_next_line(&ahead);)
        rows += ahead.length >= QUERY_COLUMNS;
    queries->items = calloc(rows, sizeof *queries->items);
    if (!queries->items)
        return problem_out_of_memory(problem);
    while (next_line(cursor))
        if (!read_query(cursor, terrain, &queries->items[queries->count++], problem))
            return false;
    return queries->count > 0 || problem_set(problem, "the scenario has no rows");
}

bool movingai_parse_queries(const char *path, const char *text, const Terrain *terrain,
                            PathQueries *queries, Problem *problem)
{
    *queries = (PathQueries){0};
    Cursor cursor = {text_lines(text)};
    return read_queries(&cursor, terrain, queries, problem) || error_at(path, &cursor, problem);
}

bool movingai_read_queries(const char *path, const Terrain *terrain, PathQueries *queries,
                           Problem *problem)
{
    *queries = (PathQueries){0};
    char *text = text_file_read(path, problem);
    bool read = text && movingai_parse_queries(path, text, terrain, queries, problem);
    free(text);
    return read;
}
