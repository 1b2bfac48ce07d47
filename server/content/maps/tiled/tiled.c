#include "tiled.h"

#include "base/spelling.h"
#include "base/text_file.h"
#include "drawing.h"
#include "linked_files.h"
#include "parse.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_CELLS_PER_TILE 64
#define MAX_TILE_PX 1000000

static void check_orientation(Loader *loader, const Node *root)
{
    const char *orientation = node_text(loader, root, "orientation", "orthogonal");
    if (strcasecmp(orientation, "orthogonal") != 0)
        loader_refuse(loader, node_find(loader, root, "orientation")->place,
                      "orientation: this map is %.40s%s, and only orthogonal maps can be played",
                      orientation, strcasecmp(orientation, "staggered") == 0 ? " isometric" : "");
}

static int read_cells_per_tile(Loader *loader, const Node *root)
{
    static const char KEY[] = "cells_per_tile";
    Properties properties = properties_read(loader, root);
    for (int i = 0; i < properties.count; i++) {
        const Property *property = &properties.items[i];
        if (spelling_is_slip(property->name, KEY))
            loader_warn(loader, property->value->place,
                        "the property \"%.40s\" is not used; did you mean \"%s\"?", property->name,
                        KEY);
    }
    return (int)properties_number(loader, &properties, KEY, 1, MAX_CELLS_PER_TILE, true, 1);
}

static void read_header(Drawing *drawing)
{
    Loader *loader = &drawing->loader;
    const Node *root = drawing->root;
    if (!root->is_xml && !node_find(loader, root, "layers"))
        loader_refuse(loader, root->place, "this JSON is not a Tiled map, which has \"layers\"");
    check_orientation(loader, root);
    drawing->is_infinite = node_flag(loader, root, "infinite");
    double least = drawing->is_infinite ? 0 : 1;
    double most = drawing->is_infinite ? INT32_MAX : TERRAIN_MAX_SIDE;
    double otherwise = drawing->is_infinite ? 1 : REQUIRED;
    drawing->width = (int)node_whole(loader, root, "width", least, most, otherwise);
    drawing->height = (int)node_whole(loader, root, "height", least, most, otherwise);
    drawing->cells_per_tile = read_cells_per_tile(loader, root);
    Vec2 tile_px = {(float)node_number(loader, root, "tilewidth", 1, MAX_TILE_PX, REQUIRED), 0};
    tile_px.y = (float)node_number(loader, root, "tileheight", 1, MAX_TILE_PX, REQUIRED);
    drawing->cell_px = (Vec2){tile_px.x / (float)drawing->cells_per_tile,
                              tile_px.y / (float)drawing->cells_per_tile};
}

static void summarise_layers(Drawing *drawing, MapFile *map)
{
    static const char *const KINDS[] = {"tiles", "objects", "image", "group"};
    map->layers = calloc((size_t)drawing->layer_count + 1, sizeof *map->layers);
    if (!map->layers) {
        loader_out_of_memory(&drawing->loader);
        return;
    }
    for (const Layer *layer = drawing->layers; layer; layer = layer->next) {
        MapLayer *summary = &map->layers[map->layer_count++];
        text_copy_cut(summary->name, sizeof summary->name, layer->name, strlen(layer->name));
        summary->kind = KINDS[layer->kind];
        summary->role = ROLE_NAMES[layer->kind == LAYER_IMAGE ? ROLE_NONE : layer->label.role];
    }
}

static void warn_of_no_walls(Drawing *drawing, const Terrain *terrain)
{
    if (memchr(terrain->cells, GROUND_WALL, (size_t)terrain_cell_count(terrain)))
        return;
    char layers[PROBLEM_SIZE / 2];
    drawing_list_layers(drawing, layers, sizeof layers);
    loader_warn(&drawing->loader, drawing->root->place,
                "the map has no walls; call a layer \"walls\", or name one with --wall-layer. Its "
                "layers are %s",
                layers);
}

static void understand(Drawing *drawing, MapFile *map)
{
    const Loader *loader = &drawing->loader;
    read_header(drawing);
    drawing->tilesets = tilesets_read(&drawing->loader, drawing->root);
    drawing_read_layers(drawing);
    drawing_read_objects(drawing);
    if (!loader->failed)
        drawing_paint_terrain(drawing, &map->def.terrain);
    if (loader->failed)
        return;
    warn_of_no_walls(drawing, &map->def.terrain);
    drawing_place_objects(drawing, map);
    drawing_pack_objects(drawing, map);
    summarise_layers(drawing, map);
}

bool tiled_recognises(const char *text)
{
    return node_text_is_tiled(text);
}

bool tiled_parse_map(const char *path, const char *text, const MapOptions *options, MapFile *map,
                     Problem *problem)
{
    Drawing drawing = {.loader = {options, &map->warnings, problem}};
    drawing.root = node_parse(&drawing.loader, path, text);
    if (node_expect_root(&drawing.loader, drawing.root, "map"))
        understand(&drawing, map);
    if (drawing.loader.failed)
        linked_files_withhold(&drawing.loader);
    loader_free(&drawing.loader);
    return !drawing.loader.failed;
}
