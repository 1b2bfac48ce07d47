/* What each key does, other than quitting. */
#ifndef CONTROLS_H
#define CONTROLS_H

#include "watch/state/viewer.h"

void controls_press(Viewer *viewer, int key);

#endif
