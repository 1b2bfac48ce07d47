/* What the readers of one Tiled map share: its memory, its limits and its first problem.
 *
 * After a problem every reader gives harmless values, so a caller can read on and check once. */
#pragma once

#include "content/map_file.h"

/* Each counts the map together with its tilesets and templates. */
#define TILED_MAX_NODES 2000000
#define TILED_MAX_LINKED_FILES 1000
#define TILED_MAX_DEPTH 64

typedef struct Place {
    const char *path;
    int line, column;
} Place;

typedef struct Loader {
    const MapOptions *options;
    Warnings *warnings;
    Problem *problem;
    bool failed;
    const char *failed_path; /* of the place that was refused, or NULL */
    struct Block *memory;
    struct LinkedFile *linked_files;
    int linked_file_count;
    int node_count;
    size_t text_bytes;
} Loader;

/* Zeroed memory, kept until loader_free. NULL after a problem. */
void *loader_take(Loader *loader, size_t size);
const char *loader_copy(Loader *loader, const char *text, size_t length);
void loader_free(Loader *loader);

/* Both put "file:line:column: " first. The first returns false. */
__attribute__((format(printf, 3, 4))) bool loader_refuse(Loader *loader, Place place,
                                                         const char *format, ...);
__attribute__((format(printf, 3, 4))) void loader_warn(Loader *loader, Place place,
                                                       const char *format, ...);
bool loader_out_of_memory(Loader *loader);
