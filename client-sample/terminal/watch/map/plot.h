/* Draws on the map, in metres. Nothing strays outside the camera's viewport. */
#ifndef PLOT_H
#define PLOT_H

#include "camera.h"

typedef enum Layer {
    LAYER_GROUND,
    LAYER_REMAINS,
    LAYER_MARKING,
    LAYER_SMOKE,
    LAYER_CRATE,
    LAYER_TRACER,
    LAYER_GEAR,
    LAYER_LABEL,
    LAYER_LANDMARK,
    LAYER_PERSON,
    LAYER_BLAST,
    LAYER_VEHICLE,
    LAYER_AIR,
    LAYER_CHOSEN
} Layer;

/* As a mark's background, this lets the ground show through. */
#define BACKGROUND_CLEAR 0

typedef struct Mark {
    Glyph glyph;
    Style style;
    Layer layer;
} Mark;

typedef struct Plot {
    Canvas *canvas;
    const Camera *camera;
} Plot;

/* NULL outside the viewport. */
Cell *plot_cell(const Plot *plot, SalientPosition at);

void plot_mark(const Plot *plot, SalientPosition at, Mark mark);
void plot_line(const Plot *plot, SalientPosition from, SalientPosition to, Mark mark);
void plot_ring(const Plot *plot, SalientPosition centre, float radius_m, Mark mark);
void plot_disc(const Plot *plot, SalientPosition centre, float radius_m, Mark mark);

/* The label is centred on the row above `at`. */
void plot_label(const Plot *plot, SalientPosition at, Colour foreground, const char *text);

SalientPosition position_ahead(SalientPosition from, float heading, float distance_m);

#endif
