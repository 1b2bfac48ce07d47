#include "content/map_file.h"

#include "text_file.h"

#include <stdlib.h>

bool map_file_read(const char *path, MatchDef *map, Problem *problem)
{
    char *text = text_file_read(path, problem);
    bool read = text && movingai_parse_map(path, text, &map->terrain, problem);
    free(text);
    return read;
}
