/* Maps of the Tiled editor, as XML or JSON. */
#pragma once

#include "content/map_file.h"

/* Whether the text has any sign of being a map, a tileset or a template, however damaged. */
bool tiled_recognises(const char *text);

bool tiled_parse_map(const char *path, const char *text, const MapOptions *options, MapFile *map,
                     Problem *problem);
