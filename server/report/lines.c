/* Reads result lines from a file, as shells and container logs leave them. */
#include "summary_state.h"

#include "base/plural.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LINE_BYTES ((size_t)1 << 20)
#define ESCAPE_BYTES 8

typedef enum Encoding { UTF_8, UTF_16_LITTLE, UTF_16_BIG } Encoding;

typedef struct Lines {
    FILE *file;
    const char *path;
    Encoding encoding;
    long number;
    bool is_cut; /* the file ended in the middle of it */
    bool after_return;
    size_t size;
    char text[MAX_LINE_BYTES + ESCAPE_BYTES];
} Lines;

static void read_byte_order_mark(Lines *lines)
{
    int first = getc(lines->file);
    if (first == 0xFF || first == 0xFE) {
        lines->encoding = first == 0xFF ? UTF_16_LITTLE : UTF_16_BIG;
        getc(lines->file);
    } else if (first != EOF) {
        ungetc(first, lines->file);
    }
}

static int read_unit(Lines *lines)
{
    int first = getc(lines->file);
    int second = lines->encoding == UTF_8 ? 0 : getc(lines->file);
    if (first == EOF || second == EOF)
        return EOF;
    return lines->encoding == UTF_16_BIG ? first << 8 | second : second << 8 | first;
}

/* All beyond ASCII is inside a string, where JSON takes UTF-16 as escapes. */
static bool read_line(Lines *lines)
{
    lines->size = 0;
    lines->number++;
    int unit = read_unit(lines);
    for (; unit != EOF && unit != '\n' && unit != '\r' && lines->size < MAX_LINE_BYTES;
         unit = read_unit(lines)) {
        if (lines->encoding != UTF_8 && unit > 0x7F)
            lines->size += (size_t)snprintf(lines->text + lines->size, ESCAPE_BYTES, "\\u%04x",
                                            (unsigned)unit);
        else
            lines->text[lines->size++] = (char)unit;
    }
    lines->text[lines->size] = '\0';
    lines->is_cut = unit == EOF;
    /* The line feed that follows a carriage return must not count twice. */
    lines->number -= unit == '\n' && lines->size == 0 && lines->after_return;
    lines->after_return = unit == '\r';
    return unit != EOF || lines->size > 0;
}

static bool add_line(Summary *summary, const Lines *lines, const char *text, Warnings *warnings,
                     Problem *problem)
{
    json_error_t error;
    json_t *line = json_loadb(text, lines->size - (size_t)(text - lines->text),
                              JSON_REJECT_DUPLICATES, &error);
    if (!line && lines->is_cut) {
        warnings_add(warnings, "%.200s:%ld: the last line is cut off, and is left out", lines->path,
                     lines->number);
        return true;
    }
    bool added = line ? summary_add(summary, line, problem)
                      : problem_set(problem, "this is not JSON: %s", error.text);
    json_decref(line);
    return added || problem_prefix(problem, "%.200s:%ld", lines->path, lines->number);
}

/* A container's log has the soak's stderr among its results, and may put a name or time before
 * each. */
static bool add_lines(Summary *summary, Lines *lines, Warnings *warnings, Problem *problem)
{
    long results = 0;
    long others = 0;
    read_byte_order_mark(lines);
    while (read_line(lines)) {
        if (lines->size >= MAX_LINE_BYTES)
            return problem_set(problem, "%.200s:%ld: the line is longer than the limit of 1 MB",
                               lines->path, lines->number);
        const char *text = lines->text + strspn(lines->text, " \t\xEF\xBB\xBF");
        const char *after_prefix = *text == '{' ? NULL : strstr(text, "{\"seed\":");
        text = after_prefix ? after_prefix : text;
        if (*text == '{' && !add_line(summary, lines, text, warnings, problem))
            return false;
        results += *text == '{';
        others += *text != '{' && *text != '\0';
    }
    if (ferror(lines->file))
        return problem_set(problem, "cannot read %.200s: %s", lines->path, strerror(errno));
    if (results == 0)
        warnings_add(warnings, "%.200s has no results; \"salient soak\" prints them with --json",
                     lines->path);
    else if (others > 0)
        warnings_add(warnings, "%.200s: left out %s of other text", lines->path,
                     plural(others, "line").text);
    return true;
}

bool summary_add_file(Summary *summary, const char *path, Warnings *warnings, Problem *problem)
{
    bool is_stdin = strcmp(path, "-") == 0;
    FILE *file = is_stdin ? stdin : fopen(path, "rb");
    if (!file)
        return problem_set(problem, "cannot read %.200s: %s", path, strerror(errno));
    Lines *lines = calloc(1, sizeof *lines);
    if (lines) {
        lines->file = file;
        lines->path = is_stdin ? "stdin" : path;
    }
    bool added =
        lines ? add_lines(summary, lines, warnings, problem) : problem_out_of_memory(problem);
    free(lines);
    if (!is_stdin)
        fclose(file);
    return added;
}
