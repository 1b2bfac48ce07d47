#include "tile_data.h"

#include "base/numbers.h"

#define ZLIB_CONST
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define MAX_COORDINATE 1000000
#define TILE_BYTES 4
#define ZLIB_OR_GZIP (15 + 32)
#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define BASE64_PADDING " \t\n="

static const char *const ENCODINGS[] = {"csv", "base64", NULL};
static const char *const COMPRESSIONS[] = {"zlib", "gzip", "zstd", NULL};

static Chunk *read_chunk(Loader *loader, const Node *node, Chunk defaults)
{
    Chunk *chunk = loader_take(loader, sizeof *chunk);
    if (!chunk)
        return NULL;
    *chunk = defaults;
    chunk->x += (int)node_whole(loader, node, "x", -MAX_COORDINATE, MAX_COORDINATE, 0);
    chunk->y += (int)node_whole(loader, node, "y", -MAX_COORDINATE, MAX_COORDINATE, 0);
    chunk->width = (int)node_whole(loader, node, "width", 0, TERRAIN_MAX_SIDE,
                                   defaults.width ? defaults.width : REQUIRED);
    chunk->height = (int)node_whole(loader, node, "height", 0, TERRAIN_MAX_SIDE,
                                    defaults.height ? defaults.height : REQUIRED);
    if (!chunk->data)
        chunk->data = node->is_xml ? node : node_find(loader, node, "data");
    if (!chunk->data)
        loader_refuse(loader, node->place, "this needs \"data\"");
    return loader->failed ? NULL : chunk;
}

const Chunk *tile_data_chunks(Loader *loader, const Node *layer, const Chunk *whole)
{
    const Node *data = node_find(loader, layer, "data");
    const Node *holder = layer->is_xml ? data : layer;
    Chunk defaults = {0};
    defaults.encoding = (Encoding)node_choice(loader, holder, "encoding", ENCODINGS, ENCODING_CSV);
    defaults.compression =
        (Compression)node_choice(loader, holder, "compression", COMPRESSIONS, COMPRESSION_NONE);

    Chunk *first = NULL;
    Chunk **end = &first;
    for (const Node *node = node_first(loader, holder, "chunk", "chunks"); node;
         node = node_next(node)) {
        *end = read_chunk(loader, node, defaults);
        if (!*end)
            return NULL;
        end = &(*end)->next;
    }
    bool is_blank =
        !data || (!data->text[strspn(data->text, " \t\n")] && (data->is_xml || !data->first));
    if (first || (is_blank && !whole))
        return first;
    if (!data)
        loader_refuse(loader, layer->place, "this needs \"data\"");
    defaults.data = data;
    defaults.width = whole ? whole->width : 0;
    defaults.height = whole ? whole->height : 0;
    defaults.x = (int)node_whole(loader, layer, "startx", -MAX_COORDINATE, MAX_COORDINATE, 0);
    defaults.y = (int)node_whole(loader, layer, "starty", -MAX_COORDINATE, MAX_COORDINATE, 0);
    return read_chunk(loader, layer, defaults);
}

static size_t tile_count(const Chunk *chunk)
{
    return (size_t)chunk->width * (size_t)chunk->height;
}

static bool refuse_excess(Loader *loader, const Chunk *chunk)
{
    return loader_refuse(loader, chunk->data->place,
                         "data: there are more tiles than the %zu of %d by %d", tile_count(chunk),
                         chunk->width, chunk->height);
}

static bool expect_all(Loader *loader, const Chunk *chunk, size_t found)
{
    return found == tile_count(chunk) ||
           loader_refuse(loader, chunk->data->place,
                         "data: found %zu tiles, but %d by %d needs %zu", found, chunk->width,
                         chunk->height, tile_count(chunk));
}

static bool is_padding(char letter)
{
    return letter == ' ' || letter == '\n' || letter == '\t' || letter == '"';
}

/* Scripts also write ids as 7.0, and flipped ones as negative numbers. NULL for anything else. */
static const char *read_unusual_id(const char *text, uint32_t *id, Problem *problem)
{
    char word[32];
    size_t length = strcspn(text, ", \n\t\"");
    snprintf(word, sizeof word, "%.*s", (int)length, text);
    double value = 0;
    if (length >= sizeof word)
        memcpy(word + sizeof word - sizeof "...", "...", sizeof "...");
    if (!number_read(word, INT32_MIN, UINT32_MAX, true, &value, problem))
        return NULL;
    *id = (uint32_t)(int64_t)value;
    return text + length;
}

static const char *read_id(const char *text, uint32_t *id, Problem *problem)
{
    uint64_t value = 0;
    const char *end = text;
    for (; *end >= '0' && *end <= '9' && value <= UINT32_MAX; end++)
        value = 10 * value + (uint64_t)(*end - '0');
    if (end == text || value > UINT32_MAX || (*end && *end != ',' && !is_padding(*end)))
        return read_unusual_id(text, id, problem);
    *id = (uint32_t)value;
    return end;
}

static bool decode_csv(Loader *loader, const Chunk *chunk, uint32_t *ids)
{
    size_t count = 0;
    Problem cause;
    if (chunk->data->first && !chunk->data->is_xml)
        return loader_refuse(loader, chunk->data->place, "data: it must be a list of tile ids");
    for (const char *text = chunk->data->text;; count++) {
        while (is_padding(*text))
            text++;
        text += count > 0 && *text == ',';
        while (is_padding(*text))
            text++;
        if (!*text)
            return expect_all(loader, chunk, count);
        if (count == tile_count(chunk))
            return refuse_excess(loader, chunk);
        text = read_id(text, &ids[count], &cause);
        if (!text)
            return loader_refuse(loader, chunk->data->place, "data: the tile at (%d, %d): %s",
                                 chunk->x + (int)count % chunk->width,
                                 chunk->y + (int)count / chunk->width, cause.message);
        ids[count] &= TILE_ID_MASK;
    }
}

/* Each unpacker writes no more than `*size` bytes, and then sets it. The result is NULL or the
 * fault. */
static const char *unpack_zlib(const uint8_t *packed, size_t packed_size, uint8_t *bytes,
                               size_t *size)
{
    z_stream stream = {.next_in = packed, .avail_in = (uInt)packed_size, .avail_out = (uInt)*size};
    stream.next_out = bytes;
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        return "there is not enough memory";
    bool ended = inflate(&stream, Z_FINISH) == Z_STREAM_END;
    const char *fault = stream.msg ? stream.msg : "it is cut off";
    if (ended || stream.avail_out == 0)
        fault = ended && stream.avail_in > 0 ? "more follows its end" : NULL;
    *size -= stream.avail_out;
    inflateEnd(&stream);
    return fault;
}

static const char *unpack_zstd(const uint8_t *packed, size_t packed_size, uint8_t *bytes,
                               size_t *size)
{
    size_t result = ZSTD_decompress(bytes, *size, packed, packed_size);
    if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall)
        return NULL;
    *size = result;
    return ZSTD_isError(result) ? ZSTD_getErrorName(result) : NULL;
}

/* There is room for one tile too many, so a decompression bomb is refused as soon as it has filled
 * that room. */
static bool unpack(Loader *loader, const Chunk *chunk, const uint8_t *packed, size_t packed_size,
                   uint32_t *ids)
{
    uint8_t *bytes = (uint8_t *)ids;
    size_t size = (tile_count(chunk) + 1) * TILE_BYTES;
    const char *fault = NULL;
    if (chunk->compression == COMPRESSION_ZSTD) {
        fault = unpack_zstd(packed, packed_size, bytes, &size);
    } else if (chunk->compression != COMPRESSION_NONE) {
        fault = unpack_zlib(packed, packed_size, bytes, &size);
    } else {
        size = packed_size < size ? packed_size : size;
        memcpy(bytes, packed, size);
    }
    if (fault)
        return loader_refuse(loader, chunk->data->place, "data: this is not valid %s: %s",
                             COMPRESSIONS[chunk->compression], fault);
    if (size > tile_count(chunk) * TILE_BYTES)
        return refuse_excess(loader, chunk);
    for (size_t i = 0; i < size / TILE_BYTES; i++, bytes += TILE_BYTES)
        ids[i] = (bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                  (uint32_t)bytes[3] << 24) &
                 TILE_ID_MASK;
    return expect_all(loader, chunk, size / TILE_BYTES);
}

static bool decode_base64(Loader *loader, const Chunk *chunk, uint32_t *ids)
{
    /* Some versions of libsodium take any byte beyond ASCII for a digit. */
    size_t length = strspn(chunk->data->text, BASE64_DIGITS BASE64_PADDING);
    size_t size = length / 4 * 3 + 3;
    uint8_t *packed = malloc(size);
    if (!packed)
        return loader_out_of_memory(loader);
    bool decoded =
        !chunk->data->text[length] &&
                sodium_base642bin(packed, size, chunk->data->text, length, BASE64_PADDING, &size,
                                  NULL, sodium_base64_VARIANT_ORIGINAL_NO_PADDING) == 0
            ? unpack(loader, chunk, packed, size, ids)
            : loader_refuse(loader, chunk->data->place, "data: this is not valid base64");
    free(packed);
    return decoded;
}

uint32_t *tile_data_decode(Loader *loader, const Chunk *chunk)
{
    uint32_t *ids = calloc(tile_count(chunk) + 1, sizeof *ids);
    bool is_base64 = chunk->encoding == ENCODING_BASE64 && chunk->data->kind != NODE_LIST;
    if (!ids)
        loader_out_of_memory(loader);
    else if (is_base64 ? decode_base64(loader, chunk, ids) : decode_csv(loader, chunk, ids))
        return ids;
    free(ids);
    return NULL;
}
