/* Watching on a terminal, with keys. */
#ifndef LIVE_H
#define LIVE_H

#include "watch/state/viewer.h"

ExitCode live_run(Viewer *viewer);

#endif
