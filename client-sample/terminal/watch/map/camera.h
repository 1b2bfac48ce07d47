/* Which part of the map is on screen. A cell is taken to be twice as tall as it is wide. */
#ifndef CAMERA_H
#define CAMERA_H

#include "watch/screen/canvas.h"

#include <salient/types.h>

typedef struct Camera {
    Rect viewport;
    SalientArea map;
    SalientPosition centre;
    float column_m; /* the width of a cell */
    bool fitted;    /* the camera shows the whole map, and goes on doing so through a resize */
} Camera;

/* A place on the canvas, in cells and fractions of them. */
typedef struct Spot {
    float x, y;
} Spot;

void camera_set_viewport(Camera *camera, Rect viewport);
void camera_fit(Camera *camera);
void camera_frame(Camera *camera, SalientArea area);
void camera_look_at(Camera *camera, float x, float y);

/* Pans by shares of the viewport. */
void camera_pan(Camera *camera, float right, float down);

/* A factor above 1 moves in. */
void camera_zoom(Camera *camera, float factor);

SalientArea camera_area(const Camera *camera);
bool camera_sees(const Camera *camera, float x, float y, float margin_m);
Spot camera_project(const Camera *camera, float x, float y);

#endif
