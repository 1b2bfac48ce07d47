#include "base/text_file.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static size_t put_utf8(char *out, uint32_t code)
{
    static const unsigned char LEADS[] = {0x00, 0xC0, 0xE0, 0xF0};
    size_t trailing = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    out[0] = (char)(LEADS[trailing] | code >> 6 * trailing);
    for (size_t i = 1; i <= trailing; i++)
        out[i] = (char)(0x80 | (code >> 6 * (trailing - i) & 0x3F));
    return trailing + 1;
}

static uint32_t utf16_unit(const unsigned char *bytes, bool big_endian)
{
    return big_endian ? (uint32_t)bytes[0] << 8 | bytes[1] : (uint32_t)bytes[1] << 8 | bytes[0];
}

/* Returns the length written, or SIZE_MAX when the input is cut off or malformed. */
static size_t from_utf16(const unsigned char *bytes, size_t size, bool big_endian, char *out)
{
    size_t length = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t code = utf16_unit(bytes + i, big_endian);
        if (code >= 0xD800 && code <= 0xDFFF) {
            i += 2;
            uint32_t low = i + 1 < size ? utf16_unit(bytes + i, big_endian) : 0;
            if (code > 0xDBFF || low < 0xDC00 || low > 0xDFFF)
                return SIZE_MAX;
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        }
        length += put_utf8(out + length, code);
    }
    return size % 2 == 0 ? length : SIZE_MAX;
}

static void tidy(char *text, size_t length)
{
    size_t start = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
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
    const unsigned char *raw = (const unsigned char *)bytes;
    bool little_endian =
        size >= 2 && ((raw[0] == 0xFF && raw[1] == 0xFE) || (raw[0] != 0 && raw[1] == 0));
    bool big_endian =
        size >= 2 && ((raw[0] == 0xFE && raw[1] == 0xFF) || (raw[0] == 0 && raw[1] != 0));
    char *text = calloc(little_endian || big_endian ? 2 * size + 1 : size + 1, 1);
    if (!text) {
        problem_out_of_memory(problem);
        return NULL;
    }
    size_t length = size;
    if (little_endian || big_endian)
        length = from_utf16(raw, size, big_endian, text);
    else if (size > 0)
        memcpy(text, bytes, size);
    if (length == SIZE_MAX || strlen(text) != length) {
        problem_set(problem, "it is not text in UTF-8 or UTF-16");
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
