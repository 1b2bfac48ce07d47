#include "map_picture.h"

#include <png.h>

#define MAX_SIDE 320

/* By Ground. */
static const uint8_t PALETTE[] = {0xEE, 0xEB, 0xE2, 0x9A, 0x9E, 0xA5,
                                  0xB4, 0xD2, 0xE6, 0xC9, 0xB2, 0x8A};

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
    uint8_t pixels[MAX_SIDE * MAX_SIDE];
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            pixels[y * width + x] = (uint8_t)commonest_ground(terrain, x * scale, y * scale, scale);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = sizeof PALETTE / 3};
    png_alloc_size_t size = capacity;
    return png_image_write_to_memory(&image, png, &size, 0, pixels, 0, PALETTE) ? size : 0;
}
