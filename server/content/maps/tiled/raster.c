#include "raster.h"

#include <stdlib.h>

/* Sorting a crossing takes about as long as painting this many cells. */
#define CROSSING_COST 64

/* One sweep along the rows, and another along the columns to find what is thin the other way. */
typedef struct Sweep {
    Terrain *terrain;
    const Figure *figure;
    Ground ground;
    bool by_column;
    float *crossings;
} Sweep;

static Vec2 swept(const Sweep *sweep, Vec2 point)
{
    return sweep->by_column ? (Vec2){point.y, point.x} : point;
}

/* The first cell whose centre is not before `position`, from 0 to `side`. */
static int first_centre(float position, int side)
{
    return -int_floor(0.5f - float_clamp(position, 0.0f, (float)side));
}

/* A line along the far edge of the map belongs to the last cell. */
static void paint_at(Terrain *terrain, Vec2 point, Ground ground)
{
    if (point.x < 0.0f || point.y < 0.0f || point.x > (float)terrain->width ||
        point.y > (float)terrain->height)
        return;
    int x = int_min(int_floor(point.x), terrain->width - 1);
    int y = int_min(int_floor(point.y), terrain->height - 1);
    raster_paint_cell(&terrain->cells[y * terrain->width + x], ground);
}

static int find_crossings(const Sweep *sweep, float level)
{
    const Figure *figure = sweep->figure;
    int count = 0;
    for (int i = figure->is_filled ? 0 : 1; i < figure->count; i++) {
        Vec2 from = swept(sweep, figure->corners[(i > 0 ? i : figure->count) - 1]);
        Vec2 to = swept(sweep, figure->corners[i]);
        if ((from.y <= level) != (to.y <= level))
            sweep->crossings[count++] =
                from.x + (to.x - from.x) * ((level - from.y) / (to.y - from.y));
    }
    return count;
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static void paint_span(const Sweep *sweep, int line, float from, float to)
{
    Terrain *terrain = sweep->terrain;
    if (ceilf(from - 0.5f) == ceilf(to - 0.5f)) {
        paint_at(terrain, swept(sweep, (Vec2){0.5f * (from + to), (float)line + 0.5f}),
                 sweep->ground);
    } else if (!sweep->by_column) {
        uint8_t *row = terrain->cells + line * terrain->width;
        Ground ground = sweep->ground;
        for (int x = first_centre(from, terrain->width), end = first_centre(to, terrain->width);
             x < end; x++)
            raster_paint_cell(&row[x], ground);
    }
}

static void run_sweep(const Sweep *sweep)
{
    const Figure *figure = sweep->figure;
    int side = sweep->by_column ? sweep->terrain->width : sweep->terrain->height;
    int step = figure->is_filled ? 2 : 1;
    int end = first_centre(swept(sweep, figure->bounds.max).y, side);
    for (int line = first_centre(swept(sweep, figure->bounds.min).y, side); line < end; line++) {
        int count = find_crossings(sweep, (float)line + 0.5f);
        qsort(sweep->crossings, (size_t)count, sizeof(float), compare_floats);
        for (int i = 0; i + step <= count; i += step)
            paint_span(sweep, line, sweep->crossings[i], sweep->crossings[i + step - 1]);
    }
}

static int centres_between(float a, float b, int side)
{
    return abs(first_centre(a, side) - first_centre(b, side));
}

int64_t raster_cost(const Terrain *terrain, const Figure *figure)
{
    int64_t columns = centres_between(figure->bounds.min.x, figure->bounds.max.x, terrain->width);
    int64_t rows = centres_between(figure->bounds.min.y, figure->bounds.max.y, terrain->height);
    int64_t cost = (figure->is_filled ? columns * rows : 0) + (columns + rows) * figure->count;
    for (int i = 0; i < figure->count; i++) {
        Vec2 from = figure->corners[i];
        Vec2 to = figure->corners[(i + 1) % figure->count];
        cost += CROSSING_COST * (centres_between(from.x, to.x, terrain->width) +
                                 centres_between(from.y, to.y, terrain->height));
    }
    return cost;
}

bool raster_paint(Terrain *terrain, const Figure *figure, Ground ground)
{
    Vec2 size = vec2_sub(figure->bounds.max, figure->bounds.min);
    if (size.x <= 1.0f && size.y <= 1.0f) {
        paint_at(terrain, vec2_mul_add(figure->bounds.min, size, 0.5f), ground);
        return true;
    }
    Sweep sweep = {terrain, figure, ground, false, calloc((size_t)figure->count, sizeof(float))};
    if (!sweep.crossings)
        return false;
    run_sweep(&sweep);
    sweep.by_column = true;
    run_sweep(&sweep);
    for (int i = 0; i < figure->count && !figure->is_filled; i++)
        paint_at(terrain, figure->corners[i], ground);
    free(sweep.crossings);
    return true;
}
