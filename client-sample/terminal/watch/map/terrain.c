#include "terrain.h"

#include "symbols.h"

#include <math.h>

#define MAX_SAMPLES_ACROSS 4.0f

/* xterm's colours from 232 up are a ramp of greys, so these can be blended. */
#define GROUND_BY_NIGHT 233.0f
#define GROUND_BY_DAY 235.0f
#define WALL_BY_NIGHT 239.0f
#define WALL_BY_DAY 242.0f
#define WATER_BY_NIGHT 17

/* A square of the map that half a cell shows, and the shares of it that are wall and water. */
typedef struct Patch {
    bool on_map;
    float wall, water;
} Patch;

static Patch sample_patch(const SalientScene *scene, float left_m, float top_m, float side_m)
{
    const SalientMatch *match = salient_scene_match(scene);
    float left = left_m / match->cell_size;
    float top = top_m / match->cell_size;
    float side = side_m / match->cell_size;
    int across = (int)fminf(ceilf(side), MAX_SAMPLES_ACROSS);
    int samples = 0;
    int walls = 0;
    int waters = 0;
    for (int row = 0; row < across; row++) {
        for (int column = 0; column < across; column++) {
            float x = left + side * ((float)column + 0.5f) / (float)across;
            float y = top + side * ((float)row + 0.5f) / (float)across;
            if (x < 0 || y < 0 || x >= (float)match->width || y >= (float)match->height)
                continue;
            SalientGround ground = salient_scene_ground(scene, (int)x, (int)y);
            samples++;
            walls += ground == SALIENT_WALL;
            waters += ground == SALIENT_WATER;
        }
    }
    if (samples == 0)
        return (Patch){0};
    return (Patch){true, (float)walls / (float)samples, (float)waters / (float)samples};
}

static float blend(float from, float to, float share)
{
    return from + (to - from) * share;
}

static Colour patch_colour(Patch patch, float daylight)
{
    if (!patch.on_map)
        return COLOUR_VOID;
    if (patch.water >= 0.5f)
        return daylight >= 0.5f ? COLOUR_WATER : WATER_BY_NIGHT;
    float ground = blend(GROUND_BY_NIGHT, GROUND_BY_DAY, daylight);
    float wall = blend(WALL_BY_NIGHT, WALL_BY_DAY, daylight);
    return (Colour)lroundf(blend(ground, wall, patch.wall));
}

/* A half block gives each cell two square pixels. The darker is the background that units stand on.
 */
static void paint_cell(Canvas *canvas, int x, int y, Colour upper, Colour lower)
{
    if (upper == lower || !canvas->capabilities.unicode)
        canvas_put(canvas, x, y, " ", 1, (Style){.background = upper > lower ? upper : lower});
    else if (upper > lower)
        canvas_put(canvas, x, y, "▀", 1, (Style){upper, lower});
    else
        canvas_put(canvas, x, y, "▄", 1, (Style){lower, upper});
}

static const char *colourless_glyph(const Canvas *canvas, Patch upper, Patch lower)
{
    if (upper.wall + lower.wall >= 0.5f)
        return canvas_glyph(canvas, symbol_glyph(SYMBOL_WALL));
    if (upper.water + lower.water >= 1.0f)
        return canvas_glyph(canvas, symbol_glyph(SYMBOL_WATER));
    return " ";
}

void terrain_draw(const Plot *plot, const SalientScene *scene)
{
    Canvas *canvas = plot->canvas;
    Rect viewport = plot->camera->viewport;
    SalientArea shown = camera_area(plot->camera);
    float side_m = plot->camera->column_m;
    float daylight = fminf(fmaxf(salient_scene_score(scene)->daylight, 0), 1);
    for (int row = 0; row < viewport.height; row++) {
        for (int column = 0; column < viewport.width; column++) {
            float left_m = shown.x + side_m * (float)column;
            float top_m = shown.y + 2 * side_m * (float)row;
            Patch upper = sample_patch(scene, left_m, top_m, side_m);
            Patch lower = sample_patch(scene, left_m, top_m + side_m, side_m);
            int x = viewport.x + column;
            int y = viewport.y + row;
            if (canvas->capabilities.colour)
                paint_cell(canvas, x, y, patch_colour(upper, daylight),
                           patch_colour(lower, daylight));
            else
                canvas_put(canvas, x, y, colourless_glyph(canvas, upper, lower), 1, (Style){0});
        }
    }
}
