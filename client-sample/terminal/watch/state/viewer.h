/* The state of someone watching: a connection, a camera, and what has happened lately. */
#ifndef VIEWER_H
#define VIEWER_H

#include "feed.h"
#include "options.h"
#include "watch/map/tracers.h"

typedef enum Page { PAGE_OVERVIEW, PAGE_ORDERS, PAGE_FEED, PAGE_HIDDEN, PAGE_COUNT } Page;

typedef struct Viewer {
    const Options *options;
    SalientClient *client;
    SalientView view;           /* as last sent */
    bool has_snapshot, has_map; /* of the present match */
    Canvas canvas;
    Camera camera;
    uint32_t followed; /* a unit's id, or 0 */
    int visited_point;
    Page page;
    bool shows_legend;
    const char *hint; /* about the keys, for the bottom line */
    TypeGlyphs glyphs;
    Feeds feeds;
    Tracers tracers;
} Viewer;

/* NULL means no memory. */
Viewer *viewer_create(const Options *options, Capabilities capabilities);
void viewer_destroy(Viewer *viewer);

/* Replaces the connection, if any, keeping its camp. Returns false when there is no memory. */
bool viewer_connect(Viewer *viewer);

/* Takes in what has arrived. Returns the event that closed the connection, or NULL. */
const SalientEvent *viewer_receive(Viewer *viewer);

/* Moves the camera after the followed unit, and asks the server for what the camera sees. */
void viewer_track(Viewer *viewer);

/* Returns false when no unit is followed. */
bool viewer_followed_unit(const Viewer *viewer, SalientEntity *unit);

#endif
