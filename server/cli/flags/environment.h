/* Each flag has a twin in the environment: --http-port is SALIENT_HTTP_PORT. */
#pragma once

#include "base/arguments.h"

/* Adds the twin of each flag of `subcommand` that the command line lacks. It refuses a variable
 * that is mistyped, and any that would leave a server open against its owner's intent. */
bool environment_read(Arguments *arguments, const Subcommand *subcommand);
