/* A glyph for each type that the scenario adds. A built-in type has that of its kind. */
#ifndef TYPE_GLYPHS_H
#define TYPE_GLYPHS_H

#include "watch/screen/canvas.h"

#include <salient/scene.h>

#define MAX_TYPES 256

typedef struct TypeGlyph {
    bool is_added;
    char text[2][4]; /* red's and blue's; empty where the kind's glyph serves */
} TypeGlyph;

typedef struct TypeGlyphs {
    TypeGlyph of[MAX_TYPES];
    int count, added_count;
} TypeGlyphs;

/* A unit gets the first free letter of its name, or else any, for as long as the letters last. */
void type_glyphs_assign(TypeGlyphs *glyphs, const SalientScene *scene, bool unicode);

/* `type` may be −1. The result points into `glyphs`. */
Glyph type_glyph(const TypeGlyphs *glyphs, int type, SalientKind kind, SalientCamp camp,
                 float heading);

#endif
