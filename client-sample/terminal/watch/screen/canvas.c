#include "canvas.h"

#include <stdlib.h>
#include <string.h>

bool canvas_resize(Canvas *canvas, int width, int height)
{
    Cell *cells = calloc((size_t)width * (size_t)height, sizeof *cells);
    if (!cells)
        return false;
    free(canvas->cells);
    *canvas = (Canvas){width, height, cells, canvas->capabilities};
    for (int i = 0; i < width * height; i++)
        cells[i].text[0] = ' ';
    return true;
}

void canvas_free(Canvas *canvas)
{
    free(canvas->cells);
    *canvas = (Canvas){0};
}

Cell *canvas_cell(const Canvas *canvas, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < canvas->width && y < canvas->height;
    return inside ? &canvas->cells[y * canvas->width + x] : NULL;
}

/* Half of a wide character cannot be shown, so writing over one half blanks the other. */
static void break_wide_character(Canvas *canvas, int x, int y)
{
    Cell *row = &canvas->cells[y * canvas->width];
    int right_half = row[x].text[0] ? x + 1 : x;
    if (right_half == canvas->width || row[right_half].text[0])
        return;
    row[right_half - 1] = row[right_half] = (Cell){.text = " ", .style = row[x].style};
}

void canvas_put(Canvas *canvas, int x, int y, const char *character, int columns, Style style)
{
    Cell *cell = canvas_cell(canvas, x, y);
    if (!cell || x + columns > canvas->width)
        return;
    for (int i = 0; i < columns; i++)
        break_wide_character(canvas, x + i, y);
    for (int i = 0; i < columns; i++)
        cell[i] = (Cell){.style = style};
    memcpy(cell->text, character, strnlen(character, sizeof cell->text - 1));
}

void canvas_fill(Canvas *canvas, Rect rect, Colour background)
{
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            canvas_put(canvas, x, y, " ", 1, (Style){background, background});
}

const char *canvas_glyph(const Canvas *canvas, Glyph glyph)
{
    return canvas->capabilities.unicode ? glyph.unicode : glyph.ascii;
}
