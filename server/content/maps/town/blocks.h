/* What stands between the streets of a generated town: houses, yards and parks. Units are cells. */
#pragma once

#include "sim/random.h"
#include "sim/terrain.h"

/* The cells with left <= x < right and top <= y < bottom. */
typedef struct Plot {
    int left, top, right, bottom;
} Plot;

typedef struct Builder {
    Terrain *terrain;
    Random random;
    const Plot *squares; /* to be kept free of buildings */
    int square_count;
    int gap; /* the width of alleys and doorways */
} Builder;

void plot_fill(Terrain *terrain, Plot plot, Ground ground);
void town_build_block(Builder *builder, Plot block);

/* Short walls and crates, each with room to walk round it, and none within `keep_clear`. */
void town_scatter_cover(Builder *builder, Plot plot, Plot keep_clear, int tries);

static inline Plot plot_around(int x, int y, int half_width, int half_height)
{
    return (Plot){x - half_width, y - half_height, x + half_width, y + half_height};
}
static inline Plot plot_grown(Plot plot, int by)
{
    return (Plot){plot.left - by, plot.top - by, plot.right + by, plot.bottom + by};
}
