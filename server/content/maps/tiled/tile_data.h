/* The tiles of a tile layer, in each encoding and compression that Tiled writes. */
#pragma once

#include "node.h"

/* The top four bits of a tile id say how the tile is flipped, which a cell does not care about. */
#define TILE_ID_MASK 0x0FFFFFFFu

typedef enum Encoding { ENCODING_CSV, ENCODING_BASE64 } Encoding;
typedef enum Compression {
    COMPRESSION_ZLIB,
    COMPRESSION_GZIP,
    COMPRESSION_ZSTD,
    COMPRESSION_NONE
} Compression;

/* A whole layer, or a part of an infinite one. Units are tiles. */
typedef struct Chunk {
    int x, y, width, height;
    const Node *data;
    Encoding encoding;
    Compression compression;
    struct Chunk *next;
} Chunk;

/* Lists a layer's chunks without decoding any. `whole` has the map's size, or is NULL if that is
 * infinite. */
const Chunk *tile_data_chunks(Loader *loader, const Node *layer, const Chunk *whole);

/* The tile ids, row by row and without their flags, for the caller to free. NULL after a problem.
 */
uint32_t *tile_data_decode(Loader *loader, const Chunk *chunk);
