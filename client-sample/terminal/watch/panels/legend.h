/* The card that explains the keys and symbols. */
#ifndef LEGEND_H
#define LEGEND_H

#include "watch/screen/canvas.h"

void legend_draw(Canvas *canvas);

#endif
