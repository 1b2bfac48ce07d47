#include "symbols.h"

#include "process.h"

#include <math.h>

static int camp_index(SalientCamp camp)
{
    return camp == SALIENT_RED || camp == SALIENT_BLUE ? (int)camp : SALIENT_NO_CAMP;
}

/* Which of four directions, `step` degrees apart, the heading is nearest. */
static int direction_index(float heading, float step)
{
    return (int)(lroundf(heading / step) % 4 + 4) % 4;
}

CampColours camp_colours(SalientCamp camp)
{
    static const CampColours COLOURS[] = {{203, 131, 52}, {81, 67, 18}, {252, 246, 239}};
    return COLOURS[camp_index(camp)];
}

Glyph symbol_glyph(Symbol symbol)
{
    static const Glyph GLYPHS[] = {
        [SYMBOL_WALL] = {"▒", "#"},     [SYMBOL_WATER] = {"~", "~"},
        [SYMBOL_RING] = {"·", "."},     [SYMBOL_MELEE] = {"◐", "&"},
        [SYMBOL_CORPSE] = {"×", "x"},   [SYMBOL_WRECK] = {"%", "%"},
        [SYMBOL_RUBBLE] = {",", ","},   [SYMBOL_BLAST] = {"*", "*"},
        [SYMBOL_TRACER] = {"·", "."},   [SYMBOL_MEDKIT] = {"+", "+"},
        [SYMBOL_LAUNCHER] = {"¶", "7"}, [SYMBOL_WAYPOINT] = {"∙", ":"},
        [SYMBOL_BAR_FULL] = {"━", "="}, [SYMBOL_BAR_EMPTY] = {"┄", "."},
        [SYMBOL_RULE] = {"─", "-"},     [SYMBOL_DIVIDER] = {"│", "|"},
        [SYMBOL_THROWN] = {"¤", "!"},   [SYMBOL_SMOKE] = {"░", ";"},
    };
    return GLYPHS[symbol];
}

Glyph unit_glyph(SalientKind kind, SalientCamp camp, float heading)
{
    static const Glyph AIRCRAFT[4][2] = {{{"►", "A"}, {"▷", "a"}},
                                         {{"▼", "A"}, {"▽", "a"}},
                                         {{"◄", "A"}, {"◁", "a"}},
                                         {{"▲", "A"}, {"△", "a"}}};
    static const Glyph MISSILES[4] = {{"→", ">"}, {"↓", "v"}, {"←", "<"}, {"↑", "^"}};
    static const Glyph OTHERS[][2] = {
        [SALIENT_SOLDIER] = {{"●", "S"}, {"○", "s"}}, [SALIENT_GUARD] = {{"■", "G"}, {"□", "g"}},
        [SALIENT_DRONE] = {{"◆", "D"}, {"◇", "d"}},   [SALIENT_TANK] = {{"T", "T"}, {"t", "t"}},
        [SALIENT_SHELL] = {{"•", "o"}, {"•", "o"}},   [SALIENT_CRATE] = {{"▪", "="}, {"▪", "="}},
    };
    int side = camp == SALIENT_BLUE;
    if (kind == SALIENT_AIRCRAFT)
        return AIRCRAFT[direction_index(heading, 90)][side];
    if (kind == SALIENT_MISSILE)
        return MISSILES[direction_index(heading, 90)];
    return (unsigned)kind < COUNT_OF(OTHERS) ? OTHERS[kind][side] : (Glyph){"?", "?"};
}

Glyph flag_glyph(SalientCamp owner)
{
    static const Glyph GLYPHS[] = {{"⚑", "P"}, {"⚐", "p"}, {"◌", "O"}};
    return GLYPHS[camp_index(owner)];
}

Glyph base_glyph(SalientCamp camp)
{
    return camp == SALIENT_BLUE ? (Glyph){"☆", "h"} : (Glyph){"★", "H"};
}

Glyph line_glyph(float heading)
{
    static const Glyph GLYPHS[] = {{"─", "-"}, {"╲", "\\"}, {"│", "|"}, {"╱", "/"}};
    return GLYPHS[direction_index(heading, 45)];
}
