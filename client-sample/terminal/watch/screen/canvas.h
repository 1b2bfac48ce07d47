/* A grid of character cells to draw on. Whatever falls outside it is left out. */
#ifndef CANVAS_H
#define CANVAS_H

#include <stdbool.h>
#include <stdint.h>

typedef uint8_t Colour; /* an index into xterm's 256 colours */

typedef struct Style {
    Colour foreground, background;
    bool bold;
} Style;

typedef struct Cell {
    char text[12]; /* a character and its accents; empty in the right half of a wide one */
    Style style;
    uint8_t layer; /* on the map, what is in a higher layer hides what is in a lower one */
} Cell;

typedef struct Rect {
    int x, y, width, height;
} Rect;

/* What the terminal can show. */
typedef struct Capabilities {
    bool colour, unicode;
} Capabilities;

/* A symbol in Unicode and in ASCII, one cell wide in both. */
typedef struct Glyph {
    const char *unicode, *ascii;
} Glyph;

typedef struct Canvas {
    int width, height;
    Cell *cells;
    Capabilities capabilities;
} Canvas;

/* Leaves the canvas blank. Returns false when there is no memory. */
bool canvas_resize(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);

/* NULL outside the canvas. */
Cell *canvas_cell(const Canvas *canvas, int x, int y);

/* Puts one character, of 1 or 2 columns. */
void canvas_put(Canvas *canvas, int x, int y, const char *character, int columns, Style style);
void canvas_fill(Canvas *canvas, Rect rect, Colour background);

const char *canvas_glyph(const Canvas *canvas, Glyph glyph);

#endif
