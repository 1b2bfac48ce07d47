/* Flattens a map's groups, and finds which layers hold walls and water. */
#include "drawing.h"

#include "base/spelling.h"
#include "content/settings.h"

#include <stdio.h>
#include <string.h>

#define MAX_OFFSET_PX 1e7
#define LAYER_PATH_SIZE 256

static const char *const XML_KINDS[] = {"layer", "objectgroup", "imagelayer", "group", NULL};
static const char *const JSON_KINDS[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};

/* The layers that the host has named for one kind of terrain. */
typedef struct Request {
    const LayerNames *names;
    Role role;
    bool found[MAP_MAX_NAMED_LAYERS];
} Request;

typedef struct LayerWalk {
    Drawing *drawing;
    Layer **end;
    Request requests[2];
    int64_t tile_count;
} LayerWalk;

static Role requested_role(LayerWalk *walk, const char *name, const char *path)
{
    Role role = ROLE_NONE;
    for (Request *request = walk->requests; request < walk->requests + 2; request++) {
        for (int i = 0; i < request->names->count; i++) {
            const char *wanted = request->names->items[i];
            if (!spelling_is_same(name, wanted) && !spelling_is_same(path, wanted))
                continue;
            request->found[i] = true;
            role = role == ROLE_NONE ? request->role : role;
        }
    }
    return role;
}

static Label read_label(LayerWalk *walk, const Layer *layer, const char *path, Label of_group)
{
    Loader *loader = &walk->drawing->loader;
    Properties properties = properties_read(loader, layer->node);
    Label label = {requested_role(walk, layer->name, path),
                   (Camp)properties_choice(loader, &properties, "camp", CAMP_NAMES, CAMP_NONE)};
    Label own[] = {label_read(node_text(loader, layer->node, "class", ""), loader->options->rules),
                   label_read(layer->name, loader->options->rules)};
    for (int i = 0; i < 2; i++) {
        /* Many maps call their lowest tile layer "Base", and mean no camp's base. */
        if (layer->kind != LAYER_OBJECTS)
            own[i] = label_of_ground(label_ground(own[i]), own[i].camp);
        label = label_or(label, own[i]);
    }
    return label_or(label, of_group);
}

static void list_chunks(LayerWalk *walk, Layer *layer)
{
    Drawing *drawing = walk->drawing;
    Chunk whole = {.width = drawing->width, .height = drawing->height};
    layer->chunks =
        tile_data_chunks(&drawing->loader, layer->node, drawing->is_infinite ? NULL : &whole);
    for (const Chunk *chunk = layer->chunks; chunk; chunk = chunk->next)
        walk->tile_count += chunk->width * chunk->height;
    if (walk->tile_count * drawing->cells_per_tile * drawing->cells_per_tile > TILED_MAX_WORK)
        loader_refuse(&drawing->loader, layer->node->place,
                      "the layers up to this one have more than the limit of %lld cells",
                      TILED_MAX_WORK);
}

static void read_group(LayerWalk *walk, const Layer *group, const char *group_path);

static void read_layer(LayerWalk *walk, const Node *node, LayerKind kind, const Layer *group,
                       const char *group_path)
{
    Loader *loader = &walk->drawing->loader;
    if (++walk->drawing->layer_count > TILED_MAX_LAYERS)
        loader_refuse(loader, node->place, "the map has more layers than the limit of %d",
                      TILED_MAX_LAYERS);
    Layer *layer = loader_take(loader, sizeof *layer);
    if (!layer)
        return;
    *layer =
        (Layer){node, kind, node_text(loader, node, "name", ""), .offset_px = group->offset_px};
    *walk->end = layer;
    walk->end = &layer->next;

    char path[LAYER_PATH_SIZE];
    snprintf(path, sizeof path, "%s%s%.200s", group_path, *group_path ? "/" : "", layer->name);
    layer->label = read_label(walk, layer, path, group->label);
    layer->offset_px.x +=
        (float)node_number(loader, node, "offsetx", -MAX_OFFSET_PX, MAX_OFFSET_PX, 0);
    layer->offset_px.y +=
        (float)node_number(loader, node, "offsety", -MAX_OFFSET_PX, MAX_OFFSET_PX, 0);
    if (kind == LAYER_GROUP)
        read_group(walk, layer, path);
    else if (kind == LAYER_TILES)
        list_chunks(walk, layer);
    else if (kind == LAYER_IMAGE && layer->label.role != group->label.role)
        loader_warn(loader, node->place, "the layer \"%.60s\" is an image, so it makes no terrain",
                    layer->name);
}

static void read_group(LayerWalk *walk, const Layer *group, const char *group_path)
{
    Loader *loader = &walk->drawing->loader;
    const Node *owner = group->node;
    for (const Node *node = owner->is_xml ? owner->first : node_first(loader, owner, "", "layers");
         node && !loader->failed; node = node->next) {
        int kind = node->is_xml ? spelling_find(node->name, XML_KINDS)
                                : node_choice(loader, node, "type", JSON_KINDS, LAYER_TILES);
        if (kind >= 0 && node->kind == NODE_RECORD)
            read_layer(walk, node, (LayerKind)kind, group, group_path);
    }
}

void drawing_list_layers(const Drawing *drawing, char *text, size_t size)
{
    enum { NAME_BYTES = 60, ROOM_FOR_ONE_MORE = NAME_BYTES + 24 };
    size_t used = 0;
    int listed = 0;
    snprintf(text, size, "none");
    for (const Layer *layer = drawing->layers; layer && used + ROOM_FOR_ONE_MORE < size;
         layer = layer->next)
        used += (size_t)snprintf(text + used, size - used, "%s\"%.*s\"", listed++ ? ", " : "",
                                 NAME_BYTES, layer->name);
    if (listed < drawing->layer_count)
        snprintf(text + used, size - used, " and %d more", drawing->layer_count - listed);
}

static void refuse_name(Drawing *drawing, const char *name)
{
    char layers[PROBLEM_SIZE / 2];
    drawing_list_layers(drawing, layers, sizeof layers);
    Spelling spelling = spelling_begin(name);
    for (const Layer *layer = drawing->layers; layer; layer = layer->next)
        spelling_offer(&spelling, layer->name, strlen(layer->name));
    if (drawing->layers)
        loader_refuse(&drawing->loader, drawing->root->place,
                      "there is no layer \"%.60s\"%s The layers are %s", name,
                      *spelling.nearest ? spelling_hint(&spelling, "").text : ".", layers);
    else
        loader_refuse(&drawing->loader, drawing->root->place,
                      "there is no layer \"%.60s\", nor any other", name);
}

void drawing_read_layers(Drawing *drawing)
{
    const MapOptions *options = drawing->loader.options;
    LayerWalk walk = {drawing,
                      &drawing->layers,
                      {{&options->wall_layers, ROLE_WALL}, {&options->water_layers, ROLE_WATER}}};
    read_group(&walk, &(Layer){.node = drawing->root, .label = {ROLE_NONE, CAMP_NONE}}, "");
    for (const Request *request = walk.requests; request < walk.requests + 2; request++)
        for (int i = 0; i < request->names->count; i++)
            if (!request->found[i])
                refuse_name(drawing, request->names->items[i]);
}
