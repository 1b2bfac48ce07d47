#include "map_picture.h"

#include <string.h>
#include <zlib.h>

#define MAX_SIDE 320
#define PIXELS_PER_BYTE 4
#define MAX_ROW_BYTES (1 + MAX_SIDE / PIXELS_PER_BYTE)
#define CHUNK_OVERHEAD 12

static const uint8_t SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};

/* By Ground. */
static const uint8_t PALETTE[] = {0xEE, 0xEB, 0xE2, 0x9A, 0x9E, 0xA5,
                                  0xB4, 0xD2, 0xE6, 0xC9, 0xB2, 0x8A};

static uint8_t *put_number(uint8_t *at, uint32_t number)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        *at++ = (uint8_t)(number >> shift);
    return at;
}

static uint8_t *put_chunk(uint8_t *at, const char *type, const uint8_t *bytes, size_t size)
{
    at = put_number(at, (uint32_t)size);
    memcpy(at, type, 4);
    memcpy(at + 4, bytes, size);
    return put_number(at + 4 + size, (uint32_t)crc32(0, at, (uInt)(4 + size)));
}

/* A tie goes to what is not open, so that thin walls show. */
static int commonest_ground(const Terrain *terrain, int left, int top, int side)
{
    int counts[GROUND_CRATE + 1] = {0};
    for (int y = top; y < top + side && y < terrain->height; y++)
        for (int x = left; x < left + side && x < terrain->width; x++)
            counts[terrain_ground(terrain, x, y)]++;
    int commonest = GROUND_OPEN;
    for (int ground = GROUND_WALL; ground <= GROUND_CRATE; ground++)
        commonest = counts[ground] >= counts[commonest] ? ground : commonest;
    return commonest;
}

size_t map_picture_draw(const Terrain *terrain, uint8_t *png, size_t capacity)
{
    int scale = (int_max(terrain->width, terrain->height) + MAX_SIDE - 1) / MAX_SIDE;
    int width = (terrain->width + scale - 1) / scale;
    int height = (terrain->height + scale - 1) / scale;
    int row_bytes = 1 + (width + PIXELS_PER_BYTE - 1) / PIXELS_PER_BYTE;
    uint8_t rows[MAX_SIDE * MAX_ROW_BYTES] = {0};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            rows[y * row_bytes + 1 + x / PIXELS_PER_BYTE] |=
                (uint8_t)(commonest_ground(terrain, x * scale, y * scale, scale)
                          << (6 - 2 * (x % PIXELS_PER_BYTE)));

    /* Two bits a pixel, from a palette. */
    uint8_t header[13] = {[8] = 2, [9] = 3};
    put_number(put_number(header, (uint32_t)width), (uint32_t)height);
    uint8_t packed[2 * sizeof rows];
    uLongf size = sizeof packed;
    if (compress(packed, &size, rows, (uLong)height * (uLong)row_bytes) != Z_OK ||
        sizeof SIGNATURE + sizeof header + sizeof PALETTE + size + (size_t)4 * CHUNK_OVERHEAD >
            capacity)
        return 0;
    memcpy(png, SIGNATURE, sizeof SIGNATURE);
    uint8_t *at = put_chunk(png + sizeof SIGNATURE, "IHDR", header, sizeof header);
    at = put_chunk(at, "PLTE", PALETTE, sizeof PALETTE);
    at = put_chunk(at, "IDAT", packed, size);
    return (size_t)(put_chunk(at, "IEND", packed, 0) - png);
}
