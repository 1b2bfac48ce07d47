/* Turns a canvas into bytes for a terminal or a file. */
#ifndef DISPLAY_H
#define DISPLAY_H

#include "canvas.h"

#include <stdio.h>

/* Writes the escapes that change a screen from `shown` to `next`, and updates `shown`. If their
 * sizes differ it repaints everything. Returns false when there is no memory. */
bool display_write_changes(FILE *file, Canvas *shown, const Canvas *next);

/* Writes the text alone, line by line. */
void display_write_plain(FILE *file, const Canvas *canvas);

#endif
