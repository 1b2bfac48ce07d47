#include "paths.h"

#include "base/text_file.h"

#include <string.h>

bool path_beside(const char *from, const char *path, char *resolved, size_t size)
{
    const char *slash = strrchr(from, '/');
    size_t folder_length = slash && path[0] != '/' ? (size_t)(slash - from) + 1 : 0;
    size_t length = strnlen(path, size);
    if (folder_length + length >= size)
        return false;
    memcpy(resolved, from, folder_length);
    for (size_t i = 0; i <= length; i++)
        resolved[folder_length + i] = path[i] == '\\' ? '/' : path[i];
    return true;
}

void path_stem(const char *path, char *stem, size_t size)
{
    const char *slash = strrchr(path, '/');
    const char *file = slash ? slash + 1 : path;
    const char *dot = strrchr(file, '.');
    text_copy_cut(stem, size, file, dot && dot != file ? (size_t)(dot - file) : strlen(file));
}
