/* Watching without a terminal: a frame of plain text each second. */
#ifndef PLAIN_H
#define PLAIN_H

#include "watch/state/viewer.h"

ExitCode plain_run(Viewer *viewer);

#endif
