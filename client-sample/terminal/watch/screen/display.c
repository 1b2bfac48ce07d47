#include "display.h"

#include <string.h>

#define UNKNOWN (-1)

/* What the terminal is set to, so that nothing is said twice. */
typedef struct Cursor {
    int x, y;
    int foreground, background, bold;
} Cursor;

static bool is_blank(const Cell *cell)
{
    return strcmp(cell->text, " ") == 0;
}

static bool cells_look_alike(const Cell *a, const Cell *b, Capabilities capabilities)
{
    if (strcmp(a->text, b->text) != 0 ||
        (capabilities.colour && a->style.background != b->style.background))
        return false;
    return is_blank(a) || (a->style.bold == b->style.bold &&
                           (!capabilities.colour || a->style.foreground == b->style.foreground));
}

static void set_style(FILE *file, Cursor *cursor, const Cell *cell, Capabilities capabilities)
{
    Style style = cell->style;
    if (capabilities.colour && cursor->background != style.background)
        fprintf(file, "\033[48;5;%dm", style.background);
    cursor->background = style.background;
    if (is_blank(cell))
        return;
    if (capabilities.colour && cursor->foreground != style.foreground)
        fprintf(file, "\033[38;5;%dm", style.foreground);
    if (cursor->bold != style.bold)
        fputs(style.bold ? "\033[1m" : "\033[22m", file);
    cursor->foreground = style.foreground;
    cursor->bold = style.bold;
}

static void write_cell(FILE *file, Cursor *cursor, const Canvas *canvas, int x, int y)
{
    const Cell *cell = &canvas->cells[y * canvas->width + x];
    if (cursor->x != x || cursor->y != y)
        fprintf(file, "\033[%d;%dH", y + 1, x + 1);
    set_style(file, cursor, cell, canvas->capabilities);
    fputs(cell->text, file);

    /* Terminals disagree on the width of emoji and accents, so the next cell is addressed anew. */
    bool width_is_certain = strlen(cell->text) <= 3;
    cursor->x = width_is_certain ? x + 1 : UNKNOWN;
    cursor->y = y;
}

bool display_write_changes(FILE *file, Canvas *shown, const Canvas *next)
{
    bool repaint = shown->width != next->width || shown->height != next->height;
    if (repaint && !canvas_resize(shown, next->width, next->height))
        return false;
    if (repaint)
        fputs("\033[0m\033[2J", file);
    Cursor cursor = {UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN};
    for (int i = 0; i < next->width * next->height; i++) {
        const Cell *cell = &next->cells[i];
        if (cell->text[0] &&
            (repaint || !cells_look_alike(cell, &shown->cells[i], next->capabilities)))
            write_cell(file, &cursor, next, i % next->width, i / next->width);
        shown->cells[i] = *cell;
    }
    return true;
}

void display_write_plain(FILE *file, const Canvas *canvas)
{
    for (int y = 0; y < canvas->height; y++) {
        const Cell *row = &canvas->cells[y * canvas->width];
        int end = canvas->width;
        while (end > 0 && is_blank(&row[end - 1]))
            end--;
        for (int x = 0; x < end; x++)
            fputs(row[x].text, file);
        fputc('\n', file);
    }
}
