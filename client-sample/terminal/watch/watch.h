/* `salient-client watch`: the battle as a map. */
#ifndef WATCH_H
#define WATCH_H

#include "options.h"
#include "process.h"

ExitCode watch_run(const Options *options);

#endif
