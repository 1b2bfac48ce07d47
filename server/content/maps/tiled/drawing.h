/* A Tiled map once it has been read: layers without their groups, and objects with what their
 * templates and tiles give them. Each step of tiled.c fills in or uses a part of it. */
#pragma once

#include "tile_data.h"
#include "tilesets.h"

#define TILED_MAX_LAYERS 4096
#define TILED_MAX_OBJECTS 200000
#define TILED_MAX_CORNERS 4000000

/* Of tiles in all layers, and again of cells under all shapes: sixteen of the largest map. */
#define TILED_MAX_WORK (16LL * TERRAIN_MAX_SIDE * TERRAIN_MAX_SIDE)

typedef enum LayerKind { LAYER_TILES, LAYER_OBJECTS, LAYER_IMAGE, LAYER_GROUP } LayerKind;

typedef struct Layer {
    const Node *node;
    LayerKind kind;
    const char *name;
    Label label; /* for those of its tiles and objects that have none of their own */
    Vec2 offset_px;
    const Chunk *chunks;
    struct Layer *next;
} Layer;

typedef enum Shape {
    SHAPE_RECTANGLE,
    SHAPE_ELLIPSE,
    SHAPE_CAPSULE,
    SHAPE_POINT,
    SHAPE_TEXT,
    SHAPE_POLYGON,
    SHAPE_POLYLINE,
} Shape;

typedef struct Object {
    Place place;
    const Layer *layer;
    int id;
    const char *name, *class;
    Properties properties;
    Label label;
    Shape shape;
    const Tile *tile; /* that it shows, or NULL */
    Vec2 position_px, size_px;
    float rotation_deg;
    Vec2 *corners; /* in pixels from its position as it is read, and then in cells on the map */
    int corner_count;
    Rect bounds; /* of those cells */
    struct Object *next;
} Object;

typedef struct Drawing {
    Loader loader;
    const Node *root;
    bool is_infinite;
    int width, height; /* in tiles; an infinite map's say nothing */
    int cells_per_tile;
    Vec2 cell_px;
    int64_t left, top; /* the cell of Tiled's grid that is the terrain's first */
    Tilesets tilesets;
    Layer *layers;
    int layer_count;
    Object *objects;
    int object_count, corner_count;
} Drawing;

void drawing_read_layers(Drawing *drawing);

/* Writes "a", "b" and so on, with a count of those that there is no room for. */
void drawing_list_layers(const Drawing *drawing, char *text, size_t size);

void drawing_read_objects(Drawing *drawing);

/* Turns an object's shape into corners on Tiled's grid of cells. */
void drawing_outline_object(Drawing *drawing, Object *object);

/* Finds the map's bounds, moves the objects onto them, and paints walls, water and crates. */
void drawing_paint_terrain(Drawing *drawing, Terrain *terrain);

/* Places bases, points, vehicles, guards and drones. */
void drawing_place_objects(Drawing *drawing, MapFile *map);

/* Packs the objects as clients get them. */
void drawing_pack_objects(Drawing *drawing, MapFile *map);
