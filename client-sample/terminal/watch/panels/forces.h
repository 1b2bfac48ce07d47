/* How many living units of each type are on screen, beside their glyphs. */
#ifndef FORCES_H
#define FORCES_H

#include "watch/state/viewer.h"

void forces_write(const Viewer *viewer, TextWriter *writer);

#endif
