/* Maps of the Tiled editor, as XML or JSON. */
#pragma once

#include "content/map_file.h"

bool tiled_parse_map(const char *path, const char *text, const MapOptions *options, MapFile *map,
                     Problem *problem);
