#include "frame.h"

#include "bars.h"
#include "legend.h"
#include "panel.h"
#include "watch/map/landmarks.h"
#include "watch/map/symbols.h"
#include "watch/map/terrain.h"
#include "watch/map/units.h"

#define MAX_SIDE 1000
#define BARS_FROM_ROWS 4
#define PANEL_FROM_COLUMNS 72
#define NARROWEST_PANEL 34
#define WIDEST_PANEL 60

static int clamp(int value, int least, int most)
{
    if (value < least)
        return least;
    return value > most ? most : value;
}

static int panel_columns(const Viewer *viewer)
{
    int width = viewer->canvas.width;
    if (viewer->page == PAGE_HIDDEN)
        return 0;
    /* With no room for both, the overview is the map, and the other pages cover it. */
    if (width < PANEL_FROM_COLUMNS)
        return viewer->page == PAGE_OVERVIEW ? 0 : width - 1;
    return clamp(width / 3, NARROWEST_PANEL, WIDEST_PANEL);
}

static void draw_banner(Canvas *canvas, Rect over, Colour background, const char *text)
{
    int columns = clamp(text_columns(text), 0, over.width);
    Rect line = {over.x + (over.width - columns) / 2, over.y + over.height / 2, columns, 1};
    canvas_fill(canvas, (Rect){line.x - 3, line.y - 1, columns + 6, 3}, background);
    TextWriter writer = writer_make(canvas, line, background);
    writer.bold = true;
    writer_write(&writer, COLOUR_WHITE, text);
}

static void draw_outcome(Canvas *canvas, Rect over, const SalientScore *score)
{
    if (score->outcome == SALIENT_UNDECIDED)
        return;
    SalientCamp winner = SALIENT_NO_CAMP;
    if (score->outcome == SALIENT_RED_WON || score->outcome == SALIENT_BLUE_WON)
        winner = score->outcome == SALIENT_RED_WON ? SALIENT_RED : SALIENT_BLUE;
    char text[96];
    snprintf(text, sizeof text, "%s: red %d, blue %d", outcome_text(score->outcome),
             score->tickets[SALIENT_RED], score->tickets[SALIENT_BLUE]);
    draw_banner(canvas, over, camp_colours(winner).dark, text);
}

static void draw_map(Viewer *viewer)
{
    const SalientScene *scene = salient_client_scene(viewer->client);
    Plot plot = {&viewer->canvas, &viewer->camera};
    terrain_draw(&plot, scene);
    landmarks_draw(&plot, scene);
    SalientEntity followed;
    if (viewer_followed_unit(viewer, &followed))
        landmarks_draw_goal(&plot, salient_scene_goal(scene), &followed);
    units_draw_names(&plot, viewer->client);
    tracers_draw(&viewer->tracers, &plot, salient_client_display_tick(viewer->client));
    units_draw(&plot, viewer->client, &viewer->glyphs, viewer->followed);
    draw_outcome(&viewer->canvas, viewer->camera.viewport, salient_scene_score(scene));
}

static void draw_waiting(Viewer *viewer)
{
    Rect screen = {0, 0, viewer->canvas.width, viewer->canvas.height};
    char text[SALIENT_TEXT_SIZE] = "Waiting for the match";
    if (!salient_client_welcome(viewer->client))
        snprintf(text, sizeof text, "Connecting to %s", viewer->options->client.address);
    canvas_fill(&viewer->canvas, screen, COLOUR_VOID);
    draw_banner(&viewer->canvas, screen, COLOUR_BAR, text);
}

bool frame_draw(Viewer *viewer, int width, int height)
{
    Canvas *canvas = &viewer->canvas;
    width = clamp(width, 1, MAX_SIDE);
    height = clamp(height, 1, MAX_SIDE);
    if ((width != canvas->width || height != canvas->height) &&
        !canvas_resize(canvas, width, height))
        return false;
    int bar_rows = height >= BARS_FROM_ROWS;
    Rect map = {0, bar_rows, width - panel_columns(viewer), height - 2 * bar_rows};
    camera_set_viewport(&viewer->camera, map);
    if (!viewer->has_snapshot) {
        draw_waiting(viewer);
        return true;
    }
    viewer_track(viewer);
    draw_map(viewer);
    if (map.width < width)
        panel_draw(viewer, (Rect){map.width, map.y, width - map.width, map.height});
    bars_draw_score(viewer, (Rect){0, 0, width, bar_rows});
    bars_draw_status(viewer, (Rect){0, height - 1, width, bar_rows});
    if (viewer->shows_legend)
        legend_draw(canvas, salient_client_scene(viewer->client), &viewer->glyphs);
    return true;
}
