/* The paths that one file gives for another. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A path as the file at `from` means it, even if it was written on Windows. Returns false when it
 * is too long. */
bool path_beside(const char *from, const char *path, char *resolved, size_t size);

/* The file's name without its folder and extension, cut between characters if it is too long. */
void path_stem(const char *path, char *stem, size_t size);
