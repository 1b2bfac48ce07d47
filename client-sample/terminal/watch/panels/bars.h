/* The lines above and below the map. */
#ifndef BARS_H
#define BARS_H

#include "watch/state/viewer.h"

/* The tickets, the clock and the match. */
void bars_draw_score(Viewer *viewer, Rect line);

/* Where the camera is or whom it follows, and the keys. */
void bars_draw_status(Viewer *viewer, Rect line);

#endif
