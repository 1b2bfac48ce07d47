/* Text as editors save it: UTF-8 or UTF-16, with or without a byte-order mark, with any line end.
 */
#pragma once

#include "content/problem.h"

#include <stddef.h>

#define TEXT_FILE_MAX_BYTES (64 << 20)

/* Both give UTF-8 with "\n" line ends and a closing NUL, for the caller to free, or else NULL. */
char *text_file_read(const char *path, Problem *problem);
char *text_decode(const char *bytes, size_t size, Problem *problem);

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
