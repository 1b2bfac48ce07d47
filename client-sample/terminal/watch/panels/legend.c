#include "legend.h"

#include "watch/map/symbols.h"
#include "watch/screen/text_writer.h"

#define CARD_COLUMNS 76
#define CARD_ROWS 16
#define KEYS_COLUMNS 36
#define SYMBOLS_COLUMNS 18
#define ADDED_ACROSS 4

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

static TextWriter open_column(Canvas *canvas, Rect box, const char *title)
{
    TextWriter writer = writer_make(canvas, box, COLOUR_BAR);
    writer.bold = true;
    writer_write(&writer, COLOUR_WHITE, title);
    writer.bold = false;
    writer_new_line(&writer);
    return writer;
}

static void write_keys(TextWriter *writer)
{
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        writer_print(writer, COLOUR_GOLD, "%-8s", KEYS[i][0]);
        writer_write(writer, COLOUR_TEXT, KEYS[i][1]);
        writer_new_line(writer);
    }
}

static void write_symbol(TextWriter *writer, Colour foreground, Glyph glyph, const char *meaning)
{
    writer_repeat(writer, foreground, glyph, 1);
    writer_print(writer, COLOUR_TEXT, " %s", meaning);
    writer_new_line(writer);
}

static void write_pair(TextWriter *writer, Glyph red, Glyph blue, const char *meaning)
{
    writer_print(writer, camp_colours(SALIENT_RED).bright, "%s ",
                 canvas_glyph(writer->canvas, red));
    write_symbol(writer, camp_colours(SALIENT_BLUE).bright, blue, meaning);
}

static void write_camps(TextWriter *writer)
{
    for (SalientKind kind = SALIENT_SOLDIER; kind <= SALIENT_AIRCRAFT; kind++)
        write_pair(writer, unit_glyph(kind, SALIENT_RED, 0), unit_glyph(kind, SALIENT_BLUE, 0),
                   salient_kind_name(kind));
    write_pair(writer, base_glyph(SALIENT_RED), base_glyph(SALIENT_BLUE), "base");
    write_pair(writer, flag_glyph(SALIENT_RED), flag_glyph(SALIENT_BLUE), "held point");
    writer_new_line(writer);
    write_symbol(writer, COLOUR_TEXT, flag_glyph(SALIENT_NO_CAMP), "neutral point");
    write_symbol(writer, COLOUR_GOLD, symbol_glyph(SYMBOL_MELEE), "both camps");
}

static void write_others(TextWriter *writer)
{
    write_symbol(writer, COLOUR_TEXT, line_glyph(0), "rifle, barrel");
    write_symbol(writer, COLOUR_HEALTH, symbol_glyph(SYMBOL_MEDKIT), "medkit");
    write_symbol(writer, COLOUR_FIRE, symbol_glyph(SYMBOL_LAUNCHER), "launcher");
    write_symbol(writer, COLOUR_TRACER, symbol_glyph(SYMBOL_TRACER), "tracer");
    write_symbol(writer, COLOUR_GOLD, unit_glyph(SALIENT_MISSILE, SALIENT_RED, 0), "missile");
    write_symbol(writer, COLOUR_GOLD, unit_glyph(SALIENT_SHELL, SALIENT_RED, 0), "shell");
    write_symbol(writer, COLOUR_FIRE, symbol_glyph(SYMBOL_BLAST), "blast");
    write_symbol(writer, COLOUR_MUTED, symbol_glyph(SYMBOL_CORPSE), "corpse");
    write_symbol(writer, COLOUR_MUTED, symbol_glyph(SYMBOL_WRECK), "wreck");
    write_symbol(writer, COLOUR_CRATE, unit_glyph(SALIENT_CRATE, SALIENT_NO_CAMP, 0), "crate");
    write_symbol(writer, COLOUR_HEALTH, symbol_glyph(SYMBOL_WAYPOINT), "followed path");
    Glyph swatch = {"█", "#"};
    bool painted = writer->canvas->capabilities.colour;
    write_symbol(writer, COLOUR_MUTED, painted ? swatch : symbol_glyph(SYMBOL_WALL), "wall");
    write_symbol(writer, COLOUR_WATER, painted ? swatch : symbol_glyph(SYMBOL_WATER), "water");
}

/* Which of the marks of thrown weapons the match has a use for. */
typedef struct Throws {
    bool any, smoke;
} Throws;

static Throws find_throws(const SalientScene *scene)
{
    Throws throws = {0};
    for (int i = 0; salient_scene_weapon(scene, i); i++) {
        throws.any |= salient_scene_weapon(scene, i)->delivery == SALIENT_DELIVERY_THROWN;
        throws.smoke |= salient_scene_weapon(scene, i)->smoke_m > 0;
    }
    return throws;
}

/* A writer for the next entry of a grid that fills row by row. */
static TextWriter next_entry(Canvas *canvas, Rect grid, int *count)
{
    Rect box = {grid.x + *count % ADDED_ACROSS * SYMBOLS_COLUMNS, grid.y + *count / ADDED_ACROSS,
                SYMBOLS_COLUMNS - 1, 1};
    ++*count;
    return writer_make(canvas, box, COLOUR_BAR);
}

static void write_added(Canvas *canvas, Rect grid, const SalientScene *scene,
                        const TypeGlyphs *glyphs)
{
    int count = 0;
    for (int i = 0; i < glyphs->count; i++) {
        if (!glyphs->of[i].is_added)
            continue;
        const SalientType *type = salient_scene_type(scene, i);
        Glyph red = type_glyph(glyphs, i, type->kind, SALIENT_RED, 0);
        TextWriter writer = next_entry(canvas, grid, &count);
        if (type->kind == SALIENT_CRATE)
            write_symbol(&writer, COLOUR_CRATE, red, type->name);
        else
            write_pair(&writer, red, type_glyph(glyphs, i, type->kind, SALIENT_BLUE, 0),
                       type->name);
    }
    Throws throws = find_throws(scene);
    if (throws.any) {
        TextWriter writer = next_entry(canvas, grid, &count);
        write_symbol(&writer, COLOUR_GOLD, symbol_glyph(SYMBOL_THROWN), "thrown");
    }
    if (throws.smoke) {
        TextWriter writer = next_entry(canvas, grid, &count);
        write_symbol(&writer, COLOUR_SMOKE, symbol_glyph(SYMBOL_SMOKE), "smoke");
    }
}

void legend_draw(Canvas *canvas, const SalientScene *scene, const TypeGlyphs *glyphs)
{
    Throws throws = find_throws(scene);
    int added = glyphs->added_count + throws.any + throws.smoke;
    int added_rows = (added + ADDED_ACROSS - 1) / ADDED_ACROSS;
    int rows = CARD_ROWS + (added > 0 ? 1 + added_rows : 0);
    Rect card = {canvas->width > CARD_COLUMNS ? (canvas->width - CARD_COLUMNS) / 2 : 0,
                 canvas->height > rows ? (canvas->height - rows) / 2 : 0, CARD_COLUMNS, rows};
    canvas_fill(canvas, card, COLOUR_BAR);
    Rect column = {card.x + 2, card.y + 1, KEYS_COLUMNS, CARD_ROWS - 2};
    TextWriter writer = open_column(canvas, column, "Keys");
    write_keys(&writer);

    column = (Rect){column.x + KEYS_COLUMNS, column.y, SYMBOLS_COLUMNS, column.height};
    writer = open_column(canvas, column, "Red, blue");
    write_camps(&writer);

    column.x += SYMBOLS_COLUMNS;
    writer = open_column(canvas, column, "Others");
    write_others(&writer);
    if (added == 0)
        return;

    Rect title = {card.x + 2, card.y + CARD_ROWS - 1, KEYS_COLUMNS, 1};
    open_column(canvas, title, "In this scenario");
    write_added(canvas, (Rect){title.x, title.y + 1, card.width - 4, added_rows}, scene, glyphs);
}
