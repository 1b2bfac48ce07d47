/* What a map's tilesets say about its tiles. Their images are never read. */
#pragma once

#include "labels.h"
#include "properties.h"

typedef struct Tile {
    uint32_t id; /* within its tileset */
    const char *class;
    Ground ground;
    Vec2 size_px;
    Vec2 anchor; /* of an object that shows it, as shares of its size from the top left */
    Properties properties;
} Tile;

typedef struct Tileset {
    Tile plain;  /* stands for each tile that is not listed */
    Tile *tiles; /* by id */
    int count;
    bool has_ground;
} Tileset;

typedef struct TilesetUse {
    uint32_t first_id;
    const Tileset *tileset;
} TilesetUse;

typedef struct Tilesets {
    TilesetUse *uses; /* by first id */
    int count;
    bool has_ground; /* whether any tile's class makes it terrain */
} Tilesets;

/* The tilesets of a map, or the one of a template. */
Tilesets tilesets_read(Loader *loader, const Node *owner);

/* For an id without its flags. A tile that no tileset has is a plain one without a size. */
const Tile *tilesets_find(const Tilesets *tilesets, uint32_t id);
