/* Reads a recording's chunks, from a file that may be cut off, damaged or something else. */
#pragma once

#include "writer.h"

#include <zstd.h>

typedef enum ChunkStatus { CHUNK_READ, CHUNK_NO_MORE, CHUNK_CUT_OFF, CHUNK_DAMAGED } ChunkStatus;

typedef struct ChunkReader {
    int descriptor;
    uint64_t file_size; /* when it was opened */
    uint32_t version;
    ZSTD_DCtx *decompressor;
    Writer chunk;
    uint64_t offset, next_offset; /* of the chunk and the one after it */
    char fault[200];
} ChunkReader;

/* Checks the header. It needs chunk_reader_close either way. */
bool chunk_reader_open(ChunkReader *reader, const char *path);
void chunk_reader_close(ChunkReader *reader);

ChunkStatus chunk_reader_read(ChunkReader *reader, uint64_t offset);
