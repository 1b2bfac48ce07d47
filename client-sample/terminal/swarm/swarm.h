/* `salient-client swarm`: many real connections from one thread. */
#ifndef SWARM_H
#define SWARM_H

#include "options.h"
#include "process.h"

ExitCode swarm_run(const Options *options);

#endif
