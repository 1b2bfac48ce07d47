/* `salient-client dump`: a state line for each snapshot. */
#ifndef DUMP_H
#define DUMP_H

#include "options.h"
#include "process.h"

ExitCode dump_run(const Options *options);

#endif
