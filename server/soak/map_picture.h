/* A terrain as a small PNG, for the ground under a report's heat maps. */
#pragma once

#include "sim/terrain.h"

#include <stddef.h>

/* Returns its size, or 0 when it does not fit. */
size_t map_picture_draw(const Terrain *terrain, uint8_t *png, size_t capacity);
