#include "sim/terrain.h"

#include <stdlib.h>
#include <string.h>

bool terrain_init(Terrain *terrain, int width, int height, float cell_m)
{
    *terrain = (Terrain){width, height, cell_m, calloc((size_t)width, (size_t)height)};
    return terrain->cells != NULL;
}

bool terrain_copy(Terrain *copy, const Terrain *terrain)
{
    if (!terrain_init(copy, terrain->width, terrain->height, terrain->cell_m))
        return false;
    memcpy(copy->cells, terrain->cells, (size_t)terrain_cell_count(terrain));
    return true;
}

void terrain_free(Terrain *terrain)
{
    free(terrain->cells);
    *terrain = (Terrain){0};
}

int terrain_count(const Terrain *terrain, Ground ground)
{
    int count = 0;
    for (int cell = 0; cell < terrain_cell_count(terrain); cell++)
        count += terrain->cells[cell] == ground;
    return count;
}
