/* Writes text into a box of a canvas, by the columns that each character takes. */
#ifndef TEXT_WRITER_H
#define TEXT_WRITER_H

#include "canvas.h"
#include "process.h"

typedef struct TextWriter {
    Canvas *canvas;
    Rect box;
    int column, row; /* within the box */
    Colour background;
    bool bold;
    bool wraps; /* otherwise a line that is too long ends in an ellipsis */
} TextWriter;

TextWriter writer_make(Canvas *canvas, Rect box, Colour background);

void writer_write(TextWriter *writer, Colour foreground, const char *text);
PRINTF_LIKE(3) void writer_print(TextWriter *writer, Colour foreground, const char *format, ...);
void writer_repeat(TextWriter *writer, Colour foreground, Glyph glyph, int count);
void writer_new_line(TextWriter *writer);
int writer_rows_left(const TextWriter *writer);

int text_columns(const char *text);

#endif
