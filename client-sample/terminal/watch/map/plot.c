#include "plot.h"

#include "symbols.h"
#include "watch/screen/text_writer.h"

#include <math.h>

#define RADIANS_PER_DEGREE 0.017453292f
#define MAX_STEPS 2000.0f
#define MAX_LABEL_COLUMNS 20

static bool is_inside(Rect rect, Spot spot)
{
    return spot.x >= (float)rect.x && spot.x < (float)(rect.x + rect.width) &&
           spot.y >= (float)rect.y && spot.y < (float)(rect.y + rect.height);
}

static void mark_spot(const Plot *plot, Spot spot, Mark mark)
{
    if (!is_inside(plot->camera->viewport, spot))
        return;
    Cell *cell = canvas_cell(plot->canvas, (int)spot.x, (int)spot.y);
    if (!cell || cell->layer > mark.layer)
        return;
    if (mark.style.background == BACKGROUND_CLEAR)
        mark.style.background = cell->style.background;
    canvas_put(plot->canvas, (int)spot.x, (int)spot.y, canvas_glyph(plot->canvas, mark.glyph), 1,
               mark.style);
    cell->layer = (uint8_t)mark.layer;
}

/* Enough steps to touch each cell along this length. */
static int steps_along(const Plot *plot, float length_m)
{
    return 1 + (int)fminf(fabsf(length_m) / plot->camera->column_m, MAX_STEPS);
}

Cell *plot_cell(const Plot *plot, SalientPosition at)
{
    Spot spot = camera_project(plot->camera, at.x, at.y);
    if (!is_inside(plot->camera->viewport, spot))
        return NULL;
    return canvas_cell(plot->canvas, (int)spot.x, (int)spot.y);
}

void plot_mark(const Plot *plot, SalientPosition at, Mark mark)
{
    mark_spot(plot, camera_project(plot->camera, at.x, at.y), mark);
}

void plot_line(const Plot *plot, SalientPosition from, SalientPosition to, Mark mark)
{
    float dx = to.x - from.x;
    float dy = to.y - from.y;
    int steps = steps_along(plot, fmaxf(fabsf(dx), fabsf(dy) / 2));
    for (int i = 0; i <= steps; i++) {
        float share = (float)i / (float)steps;
        plot_mark(plot, (SalientPosition){from.x + dx * share, from.y + dy * share}, mark);
    }
}

void plot_ring(const Plot *plot, SalientPosition centre, float radius_m, Mark mark)
{
    int steps = 4 * steps_along(plot, radius_m);
    for (int i = 0; i < steps; i++)
        plot_mark(plot, position_ahead(centre, 360.0f * (float)i / (float)steps, radius_m), mark);
}

void plot_disc(const Plot *plot, SalientPosition centre, float radius_m, Mark mark)
{
    Spot middle = camera_project(plot->camera, centre.x, centre.y);
    float radius_columns = radius_m / plot->camera->column_m;
    int reach = (int)fminf(fabsf(radius_columns) + 1, (float)plot->camera->viewport.width);
    for (int down = -reach / 2 - 1; down <= reach / 2 + 1; down++) {
        for (int right = -reach; right <= reach; right++) {
            Spot spot = {floorf(middle.x) + (float)right + 0.5f,
                         floorf(middle.y) + (float)down + 0.5f};
            if (hypotf(spot.x - middle.x, 2 * (spot.y - middle.y)) <= radius_columns)
                mark_spot(plot, spot, mark);
        }
    }
    mark_spot(plot, middle, mark);
}

void plot_label(const Plot *plot, SalientPosition at, Colour foreground, const char *text)
{
    Rect viewport = plot->camera->viewport;
    Spot spot = camera_project(plot->camera, at.x, at.y - 2 * plot->camera->column_m);
    int columns = text_columns(text);
    columns = columns < MAX_LABEL_COLUMNS ? columns : MAX_LABEL_COLUMNS;
    if (!is_inside(viewport, spot) || columns > viewport.width)
        return;
    int last_x = viewport.x + viewport.width - columns;
    int x = (int)spot.x - columns / 2;
    x = x < viewport.x ? viewport.x : x;
    Rect box = {x < last_x ? x : last_x, (int)spot.y, columns, 1};
    TextWriter writer = writer_make(plot->canvas, box, COLOUR_PANEL);
    writer_write(&writer, foreground, text);
    for (int i = 0; i < columns; i++)
        canvas_cell(plot->canvas, box.x + i, box.y)->layer = LAYER_LABEL;
}

SalientPosition position_ahead(SalientPosition from, float heading, float distance_m)
{
    float radians = heading * RADIANS_PER_DEGREE;
    return (SalientPosition){from.x + cosf(radians) * distance_m,
                             from.y + sinf(radians) * distance_m};
}
