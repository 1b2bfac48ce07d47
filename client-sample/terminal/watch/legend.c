#include "legend.h"

#include "pen.h"
#include "symbols.h"

#define CARD_COLUMNS 76
#define CARD_ROWS 16
#define KEYS_COLUMNS 36
#define SYMBOLS_COLUMNS 18

static const char *const KEYS[][2] = {
    {"arrows", "pan; also wasd, hjkl"},
    {"+ -", "zoom in and out"},
    {"0", "fit the whole map"},
    {"n p", "next, previous point"},
    {"f", "follow the nearest unit"},
    {"Tab", "orders, feed, no panel"},
    {"Ctrl-L", "repaint"},
    {"?", "this card"},
    {"q", "quit"},
};

static Pen open_column(Canvas *canvas, Rect box, const char *title)
{
    Pen pen = pen_make(canvas, box, COLOUR_BAR);
    pen.bold = true;
    pen_write(&pen, COLOUR_WHITE, title);
    pen.bold = false;
    pen_new_line(&pen);
    return pen;
}

static void write_keys(Pen *pen)
{
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        pen_print(pen, COLOUR_GOLD, "%-8s", KEYS[i][0]);
        pen_write(pen, COLOUR_TEXT, KEYS[i][1]);
        pen_new_line(pen);
    }
}

static void write_symbol(Pen *pen, Colour ink, Glyph glyph, const char *meaning)
{
    pen_repeat(pen, ink, glyph, 1);
    pen_print(pen, COLOUR_TEXT, " %s", meaning);
    pen_new_line(pen);
}

static void write_pair(Pen *pen, Glyph red, Glyph blue, const char *meaning)
{
    pen_print(pen, camp_colours(SALIENT_RED).bright, "%s ", canvas_glyph(pen->canvas, red));
    write_symbol(pen, camp_colours(SALIENT_BLUE).bright, blue, meaning);
}

static void write_camps(Pen *pen)
{
    for (SalientKind kind = SALIENT_SOLDIER; kind <= SALIENT_AIRCRAFT; kind++)
        write_pair(pen, unit_glyph(kind, SALIENT_RED, 0), unit_glyph(kind, SALIENT_BLUE, 0),
                   salient_kind_name(kind));
    write_pair(pen, base_glyph(SALIENT_RED), base_glyph(SALIENT_BLUE), "base");
    write_pair(pen, flag_glyph(SALIENT_RED), flag_glyph(SALIENT_BLUE), "held point");
    pen_new_line(pen);
    write_symbol(pen, COLOUR_TEXT, flag_glyph(SALIENT_NO_CAMP), "neutral point");
    write_symbol(pen, COLOUR_GOLD, symbol_glyph(SYMBOL_MELEE), "both camps");
}

static void write_others(Pen *pen)
{
    write_symbol(pen, COLOUR_TEXT, line_glyph(0), "rifle, barrel");
    write_symbol(pen, COLOUR_HEALTH, symbol_glyph(SYMBOL_MEDKIT), "medkit");
    write_symbol(pen, COLOUR_FIRE, symbol_glyph(SYMBOL_LAUNCHER), "launcher");
    write_symbol(pen, COLOUR_TRACER, symbol_glyph(SYMBOL_TRACER), "tracer");
    write_symbol(pen, COLOUR_GOLD, unit_glyph(SALIENT_MISSILE, SALIENT_RED, 0), "missile");
    write_symbol(pen, COLOUR_GOLD, unit_glyph(SALIENT_SHELL, SALIENT_RED, 0), "shell");
    write_symbol(pen, COLOUR_FIRE, symbol_glyph(SYMBOL_BLAST), "blast");
    write_symbol(pen, COLOUR_MUTED, symbol_glyph(SYMBOL_CORPSE), "corpse");
    write_symbol(pen, COLOUR_MUTED, symbol_glyph(SYMBOL_WRECK), "wreck");
    write_symbol(pen, COLOUR_CRATE, unit_glyph(SALIENT_CRATE, SALIENT_NO_CAMP, 0), "crate");
    write_symbol(pen, COLOUR_HEALTH, symbol_glyph(SYMBOL_WAYPOINT), "followed path");
    Glyph swatch = {"█", "#"};
    bool painted = pen->canvas->look.colour;
    write_symbol(pen, COLOUR_MUTED, painted ? swatch : symbol_glyph(SYMBOL_WALL), "wall");
    write_symbol(pen, COLOUR_WATER, painted ? swatch : symbol_glyph(SYMBOL_WATER), "water");
}

void legend_draw(Canvas *canvas)
{
    Rect card = {canvas->width > CARD_COLUMNS ? (canvas->width - CARD_COLUMNS) / 2 : 0,
                 canvas->height > CARD_ROWS ? (canvas->height - CARD_ROWS) / 2 : 0, CARD_COLUMNS,
                 CARD_ROWS};
    canvas_fill(canvas, card, COLOUR_BAR);
    Rect column = {card.x + 2, card.y + 1, KEYS_COLUMNS, card.height - 2};
    Pen pen = open_column(canvas, column, "Keys");
    write_keys(&pen);

    column = (Rect){column.x + KEYS_COLUMNS, column.y, SYMBOLS_COLUMNS, column.height};
    pen = open_column(canvas, column, "Red, blue");
    write_camps(&pen);

    column.x += SYMBOLS_COLUMNS;
    pen = open_column(canvas, column, "Others");
    write_others(&pen);
}
