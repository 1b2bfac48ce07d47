#include "tilesets.h"

#include "base/numbers.h"
#include "linked_files.h"
#include "tile_data.h"

#include <stdlib.h>

#define MAX_TILE_PX 1000000

/* Alignments row by row, so that an index gives the anchor. */
static const char *const ALIGNMENTS[] = {"topleft",     "top",         "topright",   "left",
                                         "center",      "right",       "bottomleft", "bottom",
                                         "bottomright", "unspecified", NULL};
enum { ALIGN_BOTTOM_LEFT = 6, ALIGN_UNSPECIFIED = 9 };

static const Tileset UNKNOWN_TILESET = {.plain = {.class = "", .anchor = {0, 1}}};

static Vec2 read_size(Loader *loader, const Node *node, const char *width, const char *height,
                      Vec2 otherwise)
{
    otherwise.x = (float)node_number(loader, node, width, 0, MAX_TILE_PX, (double)otherwise.x);
    otherwise.y = (float)node_number(loader, node, height, 0, MAX_TILE_PX, (double)otherwise.y);
    return otherwise;
}

static uint32_t read_id(Loader *loader, const Node *node)
{
    double id = 0;
    Problem cause;
    /* Before Tiled 1.2, JSON had the id as the tile's key. */
    if (node->is_xml || !*node->name)
        return (uint32_t)node_whole(loader, node, "id", 0, TILE_ID_MASK, REQUIRED);
    if (number_read(node->name, 0, TILE_ID_MASK, true, &id, &cause))
        return (uint32_t)id;
    loader_refuse(loader, node->place, "a tile's id: %s", cause.message);
    return 0;
}

static Tile read_tile(Loader *loader, const Node *node, Tile tile)
{
    tile.id = read_id(loader, node);
    const char *class = node_class(loader, node);
    if (*class) {
        tile.class = class;
        tile.ground = label_ground(label_read(class, loader->options->rules));
    }
    tile.size_px =
        node->is_xml
            ? read_size(loader, node_find(loader, node, "image"), "width", "height", tile.size_px)
            : read_size(loader, node, "imagewidth", "imageheight", tile.size_px);
    tile.properties = properties_read(loader, node);
    return tile;
}

static int compare_tiles(const void *a, const void *b)
{
    return (int)((const Tile *)a)->id - (int)((const Tile *)b)->id;
}

static Tile *find_listed(const Tileset *tileset, uint32_t id)
{
    return tileset->count == 0 ? NULL
                               : bsearch(&(Tile){.id = id}, tileset->tiles, (size_t)tileset->count,
                                         sizeof(Tile), compare_tiles);
}

/* Before Tiled 1.2, JSON kept the tiles' properties apart. Returns how many tiles it added. */
static int read_old_properties(Loader *loader, const Node *first, Tileset *tileset)
{
    int added = 0;
    for (const Node *node = first; node; node = node_next(node)) {
        uint32_t id = read_id(loader, node);
        Tile *tile = find_listed(tileset, id);
        if (!tile) {
            tile = &tileset->tiles[tileset->count + added++];
            *tile = tileset->plain;
            tile->id = id;
        }
        tile->properties = properties_read_list(loader, node);
    }
    return added;
}

static void read_tiles(Loader *loader, const Node *root, Tileset *tileset)
{
    const Node *first = node_first(loader, root, "tile", "tiles");
    const Node *old_first = root->is_xml ? NULL : node_first(loader, root, "", "tileproperties");
    tileset->tiles =
        loader_take(loader, (size_t)(node_count(first) + node_count(old_first)) * sizeof(Tile));
    if (!tileset->tiles)
        return;
    for (const Node *node = first; node; node = node_next(node))
        tileset->tiles[tileset->count++] = read_tile(loader, node, tileset->plain);
    qsort(tileset->tiles, (size_t)tileset->count, sizeof(Tile), compare_tiles);
    tileset->count += read_old_properties(loader, old_first, tileset);
    qsort(tileset->tiles, (size_t)tileset->count, sizeof(Tile), compare_tiles);
    for (int i = 0; i < tileset->count; i++) {
        tileset->has_ground |= tileset->tiles[i].ground != GROUND_OPEN;
        if (i > 0 && tileset->tiles[i].id == tileset->tiles[i - 1].id)
            loader_refuse(loader, root->place, "this tileset lists the tile %u twice",
                          tileset->tiles[i].id);
    }
}

static const Tileset *read_tileset(Loader *loader, const Node *root)
{
    Tileset *tileset = loader_take(loader, sizeof *tileset);
    if (!tileset)
        return &UNKNOWN_TILESET;
    int alignment = node_choice(loader, root, "objectalignment", ALIGNMENTS, ALIGN_UNSPECIFIED);
    alignment = alignment == ALIGN_UNSPECIFIED ? ALIGN_BOTTOM_LEFT : alignment;
    int column = alignment % 3;
    int row = alignment / 3;
    tileset->plain = (Tile){.class = "", .anchor = {0.5f * (float)column, 0.5f * (float)row}};
    tileset->plain.ground =
        label_ground(label_read(node_text(loader, root, "class", ""), loader->options->rules));
    tileset->plain.size_px = read_size(loader, root, "tilewidth", "tileheight", (Vec2){0});
    tileset->has_ground = tileset->plain.ground != GROUND_OPEN;
    read_tiles(loader, root, tileset);
    return tileset;
}

/* Tiled too opens a map whose tileset is missing, and its layers may be all that is needed. */
static const Tileset *open_tileset(Loader *loader, const Node *link)
{
    const char *source = node_text(loader, link, "source", "");
    if (!*source)
        return read_tileset(loader, link);
    LinkedFile *file = linked_file_open(loader, link, source, "tileset");
    if (!file)
        return &UNKNOWN_TILESET;
    if (!file->understood && !file->root)
        loader_warn(loader, link->place,
                    "the classes of this tileset's tiles are unknown, so walls may be missing: %s",
                    file->fault);
    if (!file->understood)
        file->understood = file->root ? read_tileset(loader, file->root) : &UNKNOWN_TILESET;
    return file->understood;
}

/* An empty tileset shares its first id with the next, which is the one that has the tile. */
static void insert_in_order(Tilesets *tilesets, TilesetUse use)
{
    int at = tilesets->count++;
    for (; at > 0 && tilesets->uses[at - 1].first_id > use.first_id; at--)
        tilesets->uses[at] = tilesets->uses[at - 1];
    tilesets->uses[at] = use;
    tilesets->has_ground |= use.tileset->has_ground;
}

Tilesets tilesets_read(Loader *loader, const Node *owner)
{
    const Node *only = owner->is_xml ? NULL : node_find(loader, owner, "tileset");
    const Node *link = only ? only : node_first(loader, owner, "tileset", "tilesets");
    int count = only ? 1 : node_count(link);
    if (count > TILED_MAX_LINKED_FILES)
        loader_refuse(loader, owner->place, "there are more tilesets than the limit of %d",
                      TILED_MAX_LINKED_FILES);
    Tilesets tilesets = {.uses = loader_take(loader, (size_t)count * sizeof(TilesetUse))};
    for (; tilesets.uses && tilesets.count < count; link = node_next(link)) {
        uint32_t first_id = (uint32_t)node_whole(loader, link, "firstgid", 1, TILE_ID_MASK, 1);
        insert_in_order(&tilesets, (TilesetUse){first_id, open_tileset(loader, link)});
    }
    return tilesets;
}

const Tile *tilesets_find(const Tilesets *tilesets, uint32_t id)
{
    int after = 0;
    for (int end = tilesets->count; after < end;) {
        int middle = (after + end) / 2;
        if (tilesets->uses[middle].first_id <= id)
            after = middle + 1;
        else
            end = middle;
    }
    if (after == 0)
        return &UNKNOWN_TILESET.plain;
    const TilesetUse *use = &tilesets->uses[after - 1];
    const Tile *tile = find_listed(use->tileset, id - use->first_id);
    return tile ? tile : &use->tileset->plain;
}
