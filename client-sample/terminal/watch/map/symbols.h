/* The colours and glyphs. Red is solid or upper case and blue is hollow or lower case, so that the
 * camps can be told apart without colour. */
#ifndef SYMBOLS_H
#define SYMBOLS_H

#include "watch/screen/canvas.h"

#include <salient/types.h>

enum {
    COLOUR_VOID = 16,
    COLOUR_PANEL = 233,
    COLOUR_BAR = 236,
    COLOUR_FAINT = 240,
    COLOUR_MUTED = 246,
    COLOUR_TEXT = 252,
    COLOUR_WHITE = 231,
    COLOUR_GOLD = 220,
    COLOUR_TRACER = 229,
    COLOUR_FIRE = 208,
    COLOUR_CRATE = 137,
    COLOUR_HEALTH = 84,
    COLOUR_WATER = 24,
    COLOUR_SMOKE = 250,
};

typedef struct CampColours {
    Colour bright, dim, dark;
} CampColours;

typedef enum Symbol {
    SYMBOL_WALL,
    SYMBOL_WATER,
    SYMBOL_RING,
    SYMBOL_MELEE,
    SYMBOL_CORPSE,
    SYMBOL_WRECK,
    SYMBOL_RUBBLE,
    SYMBOL_BLAST,
    SYMBOL_TRACER,
    SYMBOL_MEDKIT,
    SYMBOL_LAUNCHER,
    SYMBOL_THROWN,
    SYMBOL_SMOKE,
    SYMBOL_WAYPOINT,
    SYMBOL_BAR_FULL,
    SYMBOL_BAR_EMPTY,
    SYMBOL_RULE,
    SYMBOL_DIVIDER
} Symbol;

CampColours camp_colours(SalientCamp camp);

Glyph symbol_glyph(Symbol symbol);
Glyph unit_glyph(SalientKind kind, SalientCamp camp, float heading);
Glyph flag_glyph(SalientCamp owner);
Glyph base_glyph(SalientCamp camp);

/* A stroke that runs along the heading. */
Glyph line_glyph(float heading);

#endif
