/* Draws the ground, walls and water, lit by the time of day. */
#ifndef TERRAIN_H
#define TERRAIN_H

#include "plot.h"

#include <salient/scene.h>

void terrain_draw(const Plot *plot, const SalientScene *scene);

#endif
