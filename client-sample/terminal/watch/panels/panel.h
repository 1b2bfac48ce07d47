/* The column beside the map: points, orders, players and the feeds. */
#ifndef PANEL_H
#define PANEL_H

#include "watch/state/viewer.h"

void panel_draw(Viewer *viewer, Rect box);

#endif
