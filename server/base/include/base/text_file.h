/* Text as editors save it: UTF-8, or UTF-16 with its byte-order mark, with any line end.
 */
#pragma once

#include "base/problem.h"

#include <stddef.h>

#define TEXT_FILE_MAX_BYTES (128 << 20)

#define TEXT_HAS_NUL                                                                               \
    "it has NUL bytes, so it is UTF-16 without a byte-order mark, or not text; save it as UTF-8"

/* Both give UTF-8 with "\n" line ends and a closing NUL, for the caller to free, or else NULL. */
char *text_file_read(const char *path, Problem *problem);
char *text_decode(const char *bytes, size_t size, Problem *problem);

/* As text_file_read, but a pipe or a device, which might never end, is refused. */
char *text_file_read_plain(const char *path, Problem *problem);

/* The first character that is not space, or NUL. */
char text_first_mark(const char *text);

/* Copies `length` bytes. If they do not fit, it cuts between characters and returns false. */
bool text_copy_cut(char *copy, size_t size, const char *text, size_t length);

typedef struct TextLine {
    const char *text; /* without the space at its end, and not NUL-terminated */
    int length;
    int number;
    const char *rest;
} TextLine;

static inline TextLine text_lines(const char *text)
{
    return (TextLine){.rest = text};
}

/* Moves to the next line that is not blank. Returns false at the end. */
bool text_next_line(TextLine *line);
