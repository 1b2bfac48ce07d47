/* Writes text into a box of a canvas, by the columns that each character takes. */
#ifndef PEN_H
#define PEN_H

#include "canvas.h"
#include "process.h"

typedef struct Pen {
    Canvas *canvas;
    Rect box;
    int column, row; /* within the box */
    Colour paper;
    bool bold;
    bool wraps; /* otherwise a line that is too long ends in an ellipsis */
} Pen;

Pen pen_make(Canvas *canvas, Rect box, Colour paper);

void pen_write(Pen *pen, Colour ink, const char *text);
PRINTF_LIKE(3) void pen_print(Pen *pen, Colour ink, const char *format, ...);
void pen_repeat(Pen *pen, Colour ink, Glyph glyph, int count);
void pen_new_line(Pen *pen);
int pen_rows_left(const Pen *pen);

int text_columns(const char *text);

#endif
