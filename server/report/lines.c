/* Reads result lines from a file, as shells and container logs leave them. */
#include "summary_state.h"

#include "base/plural.h"
#include "base/text_file.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LINE_BYTES ((size_t)1 << 20)
#define CHARACTER_BYTES 4

typedef struct Lines {
    FILE *file;
    const char *path;
    iconv_t decoder; /* NULL unless the file is UTF-16 */
    char decoded[CHARACTER_BYTES];
    size_t decoded_size, decoded_taken;
    int error; /* an errno of the decoder */
    long number;
    bool is_cut; /* the file ended in the middle of the line */
    bool after_return;
    size_t size;
    char text[MAX_LINE_BYTES + 1];
} Lines;

/* Neither byte of a UTF-16 byte-order mark can occur in UTF-8. */
static void open_decoder(Lines *lines)
{
    int first = ungetc(getc(lines->file), lines->file);
    iconv_t decoder = first == 0xFF || first == 0xFE ? iconv_open("UTF-8", "UTF-16") : NULL;
    if ((intptr_t)decoder == -1)
        lines->error = errno;
    else
        lines->decoder = decoder;
}

/* The next byte as UTF-8. A night's results can be too large to decode at once. */
static int read_byte(Lines *lines)
{
    if (!lines->decoder)
        return getc(lines->file);
    char units[CHARACTER_BYTES];
    for (size_t size = 0; lines->decoded_taken == lines->decoded_size;) {
        if (lines->error != 0 || size == sizeof units ||
            fread(units + size, 2, 1, lines->file) != 1)
            return EOF;
        size += 2;
        char *to = lines->decoded;
        if (iconv(lines->decoder, &(char *){units}, &size, &to, &(size_t){CHARACTER_BYTES}) ==
                SIZE_MAX &&
            errno != EINVAL)
            lines->error = errno;
        lines->decoded_size = (size_t)(to - lines->decoded);
        lines->decoded_taken = 0;
    }
    return (unsigned char)lines->decoded[lines->decoded_taken++];
}

static bool read_line(Lines *lines)
{
    lines->size = 0;
    lines->number++;
    int byte = read_byte(lines);
    for (; byte != EOF && byte != '\n' && byte != '\r' && lines->size < MAX_LINE_BYTES;
         byte = read_byte(lines))
        lines->text[lines->size++] = (char)byte;
    lines->text[lines->size] = '\0';
    lines->is_cut = byte == EOF;
    /* The line feed that follows a carriage return must not count twice. */
    lines->number -= byte == '\n' && lines->size == 0 && lines->after_return;
    lines->after_return = byte == '\r';
    return byte != EOF || lines->size > 0;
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
    open_decoder(lines);
    while (read_line(lines)) {
        if (lines->size >= MAX_LINE_BYTES)
            return problem_set(problem, "%.200s:%ld: the line is longer than the limit of 1 MB",
                               lines->path, lines->number);
        /* A run of NULs is only a hole in a log that was rotated. */
        if (lines->number == 1 && lines->size >= 2 && !lines->text[0] != !lines->text[1])
            return problem_set(problem, "%.200s: %s", lines->path, TEXT_HAS_NUL);
        const char *text = lines->text + strspn(lines->text, " \t\xEF\xBB\xBF");
        const char *after_prefix = *text == '{' ? NULL : strstr(text, "{\"seed\":");
        text = after_prefix ? after_prefix : text;
        if (*text == '{' && !add_line(summary, lines, text, warnings, problem))
            return false;
        results += *text == '{';
        others += *text != '{' && *text != '\0';
    }
    if (lines->error != 0)
        return problem_set(problem, "cannot read %.200s as UTF-16: %s", lines->path,
                           strerror(lines->error));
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
    if (lines && lines->decoder)
        iconv_close(lines->decoder);
    free(lines);
    if (!is_stdin)
        fclose(file);
    return added;
}
