/* One recording on disk, while it is written. Each function returns 0 or an errno. */
#pragma once

#include "recording/archive.h"

#include <zstd.h>

typedef struct ChunkFile {
    char path[ARCHIVE_PATH_SIZE];
    int descriptor;
    uint64_t size; /* of the header and whole chunks */
    ZSTD_CCtx *compressor;
} ChunkFile;

/* It needs chunk_file_close either way. */
int chunk_file_open(ChunkFile *file, const char *folder, const char *name);
int chunk_file_append(ChunkFile *file, const Writer *chunk);

/* A file without a single chunk is removed. */
int chunk_file_close(ChunkFile *file);
