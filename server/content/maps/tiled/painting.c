/* From tiles and shapes to the terrain. */
#include "drawing.h"

#include "raster.h"

#include <inttypes.h>
#include <stdlib.h>

/* The cells of Tiled's grid with left <= x < right and top <= y < bottom. */
typedef struct Extent {
    int64_t left, top, right, bottom;
} Extent;

static void extend(Extent *extent, Extent part)
{
    extent->left = part.left < extent->left ? part.left : extent->left;
    extent->top = part.top < extent->top ? part.top : extent->top;
    extent->right = part.right > extent->right ? part.right : extent->right;
    extent->bottom = part.bottom > extent->bottom ? part.bottom : extent->bottom;
}

static bool is_too_large(Extent extent)
{
    return extent.left < extent.right && (extent.right - extent.left > TERRAIN_MAX_SIDE ||
                                          extent.bottom - extent.top > TERRAIN_MAX_SIDE);
}

/* A layer's offset moves its tiles by the nearest whole number of cells. */
static Extent tile_extent(const Drawing *drawing, const Layer *layer, int x, int y)
{
    int64_t side = drawing->cells_per_tile;
    int64_t left = x * side + (int64_t)ceilf(layer->offset_px.x / drawing->cell_px.x - 0.5f);
    int64_t top = y * side + (int64_t)ceilf(layer->offset_px.y / drawing->cell_px.y - 0.5f);
    return (Extent){left, top, left + side, top + side};
}

static void extend_by_chunk(Drawing *drawing, const Layer *layer, const Chunk *chunk,
                            Extent *extent)
{
    uint32_t *ids = tile_data_decode(&drawing->loader, chunk);
    for (int y = 0; ids && y < chunk->height; y++) {
        const uint32_t *row = ids + y * chunk->width;
        int first = 0;
        int last = chunk->width - 1;
        while (first <= last && row[first] == 0)
            first++;
        while (first < last && row[last] == 0)
            last--;
        if (first > last)
            continue;
        extend(extent, tile_extent(drawing, layer, chunk->x + first, chunk->y + y));
        extend(extent, tile_extent(drawing, layer, chunk->x + last, chunk->y + y));
    }
    free(ids);
}

static void extend_by_object(const Object *object, Extent *extent)
{
    Rect bounds = object->bounds;
    Extent part = {(int64_t)floorf(bounds.min.x), (int64_t)floorf(bounds.min.y),
                   (int64_t)ceilf(bounds.max.x), (int64_t)ceilf(bounds.max.y)};
    /* A position on a line of the grid is in the cell after it. */
    bool is_positions = object->label.role == ROLE_GUARD || object->shape == SHAPE_POLYLINE;
    if (is_positions || part.right == part.left)
        part.right = (int64_t)floorf(bounds.max.x) + 1;
    if (is_positions || part.bottom == part.top)
        part.bottom = (int64_t)floorf(bounds.max.y) + 1;
    extend(extent, part);
}

/* An infinite map ends where its tiles and the objects that count do. Its chunks would not serve:
 * their size is a setting of the editor. */
static Extent find_extent(Drawing *drawing)
{
    int side = drawing->cells_per_tile;
    Extent stated = {0, 0, (int64_t)drawing->width * side, (int64_t)drawing->height * side};
    if (!drawing->is_infinite)
        return stated;
    Extent extent = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (const Layer *layer = drawing->layers; layer; layer = layer->next)
        for (const Chunk *chunk = layer->chunks;
             chunk && !drawing->loader.failed && !is_too_large(extent); chunk = chunk->next)
            extend_by_chunk(drawing, layer, chunk, &extent);
    for (const Object *object = drawing->objects; object; object = object->next)
        if (object->label.role != ROLE_NONE)
            extend_by_object(object, &extent);
    return extent.left < extent.right ? extent : stated;
}

/* Returns whether any of the tile was on the map. */
static bool paint_tile(Terrain *terrain, int64_t left, int64_t top, int side, Ground ground)
{
    bool is_on_map = false;
    for (int64_t y = top < 0 ? 0 : top; y < top + side && y < terrain->height; y++) {
        for (int64_t x = left < 0 ? 0 : left; x < left + side && x < terrain->width; x++) {
            raster_paint_cell(&terrain->cells[y * terrain->width + x], ground);
            is_on_map = true;
        }
    }
    return is_on_map;
}

/* A layer that makes no terrain is decoded too, so that a damaged file never passes. Returns how
 * many tiles of terrain fell off the map. */
static int paint_chunk(Drawing *drawing, const Layer *layer, const Chunk *chunk, Terrain *terrain)
{
    uint32_t *ids = tile_data_decode(&drawing->loader, chunk);
    Ground of_layer = label_ground(layer->label);
    bool matters = ids && (of_layer != GROUND_OPEN || drawing->tilesets.has_ground);
    Extent first = tile_extent(drawing, layer, chunk->x, chunk->y);
    int side = drawing->cells_per_tile;
    int lost = 0;
    uint32_t known_id = 0;
    Ground ground = GROUND_OPEN;
    for (int y = 0; matters && y < chunk->height; y++) {
        for (int x = 0; x < chunk->width; x++) {
            uint32_t id = ids[y * chunk->width + x];
            if (id != 0 && id != known_id) {
                known_id = id;
                ground = tilesets_find(&drawing->tilesets, id)->ground;
                ground = ground != GROUND_OPEN ? ground : of_layer;
            }
            if (id != 0 && ground != GROUND_OPEN)
                lost += !paint_tile(terrain, first.left - drawing->left + x * side,
                                    first.top - drawing->top + y * side, side, ground);
        }
    }
    free(ids);
    return lost;
}

static void paint_layers(Drawing *drawing, Terrain *terrain)
{
    for (const Layer *layer = drawing->layers; layer; layer = layer->next) {
        int lost = 0;
        for (const Chunk *chunk = layer->chunks; chunk && !drawing->loader.failed;
             chunk = chunk->next)
            lost += paint_chunk(drawing, layer, chunk, terrain);
        if (lost > 0)
            loader_warn(&drawing->loader, layer->node->place,
                        "%d tiles of the layer \"%.60s\" are off the map, and are left out", lost,
                        layer->name);
    }
}

static void move_objects(Drawing *drawing)
{
    Vec2 origin = {(float)drawing->left, (float)drawing->top};
    for (Object *object = drawing->objects; object; object = object->next) {
        for (int i = 0; i < object->corner_count; i++)
            object->corners[i] = vec2_sub(object->corners[i], origin);
        object->bounds =
            (Rect){vec2_sub(object->bounds.min, origin), vec2_sub(object->bounds.max, origin)};
    }
}

static Figure figure_of(const Object *object)
{
    return (Figure){object->corners, object->corner_count, object->shape != SHAPE_POLYLINE,
                    object->bounds};
}

static void check_cost_of_objects(Drawing *drawing, const Terrain *terrain)
{
    int64_t cost = 0;
    for (const Object *object = drawing->objects; object; object = object->next) {
        Figure figure = figure_of(object);
        if (label_ground(object->label) != GROUND_OPEN)
            cost += raster_cost(terrain, &figure);
        if (cost > TILED_MAX_WORK)
            loader_refuse(&drawing->loader, object->place,
                          "the shapes up to this one are too large or intricate: they take more "
                          "than the limit of %lld steps to paint",
                          TILED_MAX_WORK);
    }
}

static void paint_objects(Drawing *drawing, Terrain *terrain)
{
    for (const Object *object = drawing->objects; object && !drawing->loader.failed;
         object = object->next) {
        Figure figure = figure_of(object);
        Ground ground = label_ground(object->label);
        if (ground != GROUND_OPEN && !raster_paint(terrain, &figure, ground))
            loader_out_of_memory(&drawing->loader);
    }
}

void drawing_paint_terrain(Drawing *drawing, Terrain *terrain)
{
    Loader *loader = &drawing->loader;
    Extent extent = find_extent(drawing);
    int64_t width = extent.right - extent.left;
    int64_t height = extent.bottom - extent.top;
    if (width < 1 || height < 1 || is_too_large(extent))
        loader_refuse(loader, drawing->root->place,
                      "the map has %" PRId64 " by %" PRId64
                      " cells, and each side must have from 1 to %d",
                      width, height, TERRAIN_MAX_SIDE);
    if (loader->failed)
        return;
    if (!terrain_init(terrain, (int)width, (int)height, loader->options->cell_m)) {
        loader_out_of_memory(loader);
        return;
    }
    drawing->left = extent.left;
    drawing->top = extent.top;
    move_objects(drawing);
    check_cost_of_objects(drawing, terrain);
    paint_layers(drawing, terrain);
    paint_objects(drawing, terrain);
}
