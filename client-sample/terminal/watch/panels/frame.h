/* Lays out one whole picture on the viewer's canvas. */
#ifndef FRAME_H
#define FRAME_H

#include "watch/state/viewer.h"

/* Returns false when there is no memory. */
bool frame_draw(Viewer *viewer, int width, int height);

#endif
