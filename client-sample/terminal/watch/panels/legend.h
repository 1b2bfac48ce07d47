/* The card that explains the keys and symbols. */
#ifndef LEGEND_H
#define LEGEND_H

#include "watch/map/type_glyphs.h"

void legend_draw(Canvas *canvas, const SalientScene *scene, const TypeGlyphs *glyphs);

#endif
