/* Reads maps from text, with their tilesets and templates in memory. */
#pragma once

#include "content/map_file.h"

#include <criterion/criterion.h>

/* Tiles of 10 pixels, so that a position in cells can be read off. */
#define XML_MAP(width, height, body)                                                               \
    "<map width='" #width "' height='" #height "' tilewidth='10' tileheight='10'>" body "</map>"
#define JSON_MAP(width, height, members)                                                           \
    "{'width': " #width ", 'height': " #height ", 'tilewidth': 10, 'tileheight': 10, " members "}"
#define CSV_LAYER(attributes, ids)                                                                 \
    "<layer " attributes "><data encoding='csv'>" ids "</data></layer>"
#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' value='" value "'/></properties>"

typedef struct Reading {
    MapOptions options;
    MapFile map;
    Problem problem;
    const char *files[8][2]; /* path and text */
} Reading;

extern Reading reading;

/* In every text a ' stands for a ", which saves the backslashes. */
bool reading_try(const char *text);
void reading_read(const char *text);
void reading_free(void);

/* The rows as a scenario draws them, with a space between each. */
void assert_terrain(const char *rows);
void assert_map_refused(const char *text, const char *message);
void assert_warned(const char *message);
