/* Folders that the server writes to. */
#pragma once

#include <sys/stat.h>

/* Makes the folder, and any above it, if need be. Returns 0 if it can be written, or an errno. */
int folder_make(const char *path, mode_t mode);
