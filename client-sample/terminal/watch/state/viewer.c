#include "viewer.h"

#include <stdlib.h>
#include <string.h>

/* A flood from the server must not hold up the keys and the screen for longer than this. */
#define LONGEST_RECEIVE_S 0.1

/* The area of interest reaches this share of the screen past each edge, so that a pan finds its
 * units already there. */
#define INTEREST_MARGIN 0.25f

Viewer *viewer_create(const Options *options, Capabilities capabilities)
{
    Viewer *viewer = calloc(1, sizeof *viewer);
    if (!viewer)
        return NULL;
    viewer->options = options;
    viewer->canvas.capabilities = capabilities;
    viewer->camera = (Camera){.viewport = {0, 0, 1, 1}, .column_m = 1, .fitted = true};
    viewer->visited_point = -1;
    viewer->hint = "";
    return viewer;
}

void viewer_destroy(Viewer *viewer)
{
    if (!viewer)
        return;
    salient_client_destroy(viewer->client);
    canvas_free(&viewer->canvas);
    free(viewer);
}

bool viewer_connect(Viewer *viewer)
{
    SalientClientDef def = viewer->options->client;
    const SalientWelcome *welcome = viewer->client ? salient_client_welcome(viewer->client) : NULL;
    if (welcome)
        def.camp = welcome->camp;
    salient_client_destroy(viewer->client);
    viewer->client = salient_client_create(&def);
    viewer->view = viewer->options->client.view;
    viewer->has_snapshot = viewer->has_map = false;
    return viewer->client != NULL;
}

static bool has_fixed_area(const Viewer *viewer)
{
    return viewer->options->client.view.area.width > 0;
}

static void start_match(Viewer *viewer)
{
    const SalientMatch *match = salient_scene_match(salient_client_scene(viewer->client));
    SalientArea map = {0, 0, (float)match->width * match->cell_size,
                       (float)match->height * match->cell_size};
    viewer->has_snapshot = viewer->has_map = false;
    viewer->followed = 0;
    memset(&viewer->tracers, 0, sizeof viewer->tracers);
    type_glyphs_assign(&viewer->glyphs, salient_client_scene(viewer->client),
                       viewer->canvas.capabilities.unicode);

    Camera *camera = &viewer->camera;
    if (map.width == camera->map.width && map.height == camera->map.height)
        return;
    camera->map = map;
    camera_frame(camera, has_fixed_area(viewer) ? viewer->options->client.view.area : map);
}

const SalientEvent *viewer_receive(Viewer *viewer)
{
    double deadline_s = process_now_s() + LONGEST_RECEIVE_S;
    while (process_now_s() < deadline_s) {
        const SalientEvent *event = salient_client_poll(viewer->client, 0);
        if (event->type == SALIENT_EVENT_NONE)
            break;
        if (event->type == SALIENT_EVENT_CLOSED)
            return event;
        if (event->type == SALIENT_EVENT_MATCH_START)
            start_match(viewer);
        viewer->has_map |= event->type == SALIENT_EVENT_MAP;
        if (event->type == SALIENT_EVENT_SNAPSHOT) {
            viewer->has_snapshot = true;
            tracers_note_snapshot(&viewer->tracers, salient_client_scene(viewer->client),
                                  &viewer->camera);
        }
        feeds_note_event(&viewer->feeds, &viewer->canvas, &viewer->glyphs, viewer->client, event);
    }
    return NULL;
}

bool viewer_followed_unit(const Viewer *viewer, SalientEntity *unit)
{
    return viewer->has_snapshot && viewer->followed != 0 &&
           salient_scene_find_entity(salient_client_scene(viewer->client),
                                     salient_client_display_tick(viewer->client), viewer->followed,
                                     unit);
}

static SalientArea area_grown(SalientArea area, float share)
{
    return (SalientArea){area.x - share * area.width, area.y - share * area.height,
                         area.width * (1 + 2 * share), area.height * (1 + 2 * share)};
}

static bool area_contains(SalientArea outer, SalientArea inner)
{
    return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
           inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

/* The present area stays while it covers the screen and is not far too big. */
static SalientArea choose_area(const Viewer *viewer)
{
    SalientArea present = viewer->view.area;
    SalientArea shown = camera_area(&viewer->camera);
    if (has_fixed_area(viewer))
        return present;
    if (viewer->camera.fitted)
        return (SalientArea){0};
    bool still_suits = area_contains(present, area_grown(shown, INTEREST_MARGIN / 2)) &&
                       present.width < 2 * shown.width;
    return still_suits ? present : area_grown(shown, INTEREST_MARGIN);
}

static void follow(Viewer *viewer)
{
    SalientEntity unit;
    if (!viewer_followed_unit(viewer, &unit)) {
        viewer->followed = 0;
        return;
    }
    if (unit.vehicle != 0)
        viewer->followed = unit.vehicle;
    camera_look_at(&viewer->camera, unit.x, unit.y);
}

void viewer_track(Viewer *viewer)
{
    follow(viewer);
    SalientView view = viewer->view;
    view.area = choose_area(viewer);
    view.inspect = viewer->followed;
    bool same_area =
        area_contains(view.area, viewer->view.area) && area_contains(viewer->view.area, view.area);
    if (same_area && view.inspect == viewer->view.inspect)
        return;
    if (salient_client_set_view(viewer->client, &view))
        viewer->view = view;
}
