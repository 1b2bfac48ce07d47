#include "base/text_file.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Returns the length written, or SIZE_MAX when the input is cut off or malformed. */
static size_t from_utf16(const char *bytes, size_t size, char *text, size_t capacity)
{
    iconv_t decoder = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)decoder == -1)
        return SIZE_MAX;
    size_t room = capacity;
    size_t result = iconv(decoder, (char **)&bytes, &size, &text, &room);
    iconv_close(decoder);
    return result == SIZE_MAX ? SIZE_MAX : capacity - room;
}

/* Drops a byte-order mark, and makes each line end "\n". */
static void tidy(char *text, size_t length)
{
    size_t start = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    size_t kept = start == 0 ? strcspn(text, "\r") : 0;
    for (size_t i = start + kept; i < length; i++) {
        if (text[i] != '\r')
            text[kept++] = text[i];
        else if (text[i + 1] != '\n')
            text[kept++] = '\n';
    }
    text[kept] = '\0';
}

char *text_decode(const char *bytes, size_t size, Problem *problem)
{
    bool is_utf16 =
        size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
    size_t capacity = is_utf16 ? 2 * size : size;
    char *text = calloc(capacity + 1, 1);
    if (!text) {
        problem_out_of_memory(problem);
        return NULL;
    }
    size_t length = size;
    if (is_utf16)
        length = from_utf16(bytes, size, text, capacity);
    else if (size > 0)
        memcpy(text, bytes, size);
    if (strlen(text) != length) {
        problem_set(problem, "%s",
                    is_utf16
                        ? "it starts as UTF-16 text does, but is cut off or is something else; "
                          "save it as UTF-8"
                        : TEXT_HAS_NUL);
        free(text);
        return NULL;
    }
    tidy(text, length);
    return text;
}

/* Reads by growing, so that a pipe works as well as a file. */
static char *read_all(FILE *file, size_t *size, Problem *problem)
{
    char *bytes = NULL;
    struct stat status;
    *size =
        fstat(fileno(file), &status) == 0 && status.st_size > TEXT_FILE_MAX_BYTES ? SIZE_MAX : 0;
    for (size_t capacity = 1 << 16; *size <= TEXT_FILE_MAX_BYTES;
         capacity = capacity < TEXT_FILE_MAX_BYTES ? 2 * capacity : capacity + 1) {
        char *grown = realloc(bytes, capacity);
        if (!grown)
            break;
        bytes = grown;
        *size += fread(bytes + *size, 1, capacity - *size, file);
        if (ferror(file))
            break;
        if (*size < capacity)
            return bytes;
    }
    if (*size > TEXT_FILE_MAX_BYTES)
        problem_set(problem, "it is larger than the limit of %d MiB", TEXT_FILE_MAX_BYTES >> 20);
    else
        problem_set(problem, "cannot read it: %s", strerror(errno));
    free(bytes);
    return NULL;
}

char *text_file_read(const char *path, Problem *problem)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        problem_set(problem, "cannot open it: %s", strerror(errno));
        problem_prefix(problem, "%s", path);
        return NULL;
    }
    /* exit() waits for every stream's lock, which a thread in a read that hangs would hold. */
    __fsetlocking(file, FSETLOCKING_BYCALLER);
    size_t size = 0;
    char *bytes = read_all(file, &size, problem);
    fclose(file);
    char *text = bytes ? text_decode(bytes, size, problem) : NULL;
    free(bytes);
    if (!text)
        problem_prefix(problem, "%s", path);
    return text;
}

char *text_file_read_plain(const char *path, Problem *problem)
{
    struct stat status;
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))
        return text_file_read(path, problem);
    problem_set(problem, "it is not a plain file, but a pipe or a device that might never end");
    problem_prefix(problem, "%s", path);
    return NULL;
}

char text_first_mark(const char *text)
{
    return text[strspn(text, " \t\n")];
}

bool text_copy_cut(char *copy, size_t size, const char *text, size_t length)
{
    size_t kept = length < size ? length : size - 1;
    while (kept > 0 && kept < length && (text[kept] & 0xC0) == 0x80)
        kept--;
    memcpy(copy, text, kept);
    copy[kept] = '\0';
    return kept == length;
}

bool text_next_line(TextLine *line)
{
    while (*line->rest) {
        line->text = line->rest;
        line->length = (int)strcspn(line->text, "\n");
        line->rest += line->length + (line->text[line->length] == '\n');
        line->number++;
        while (line->length > 0 && strchr(" \t", line->text[line->length - 1]))
            line->length--;
        if (line->length > 0)
            return true;
    }
    return false;
}
