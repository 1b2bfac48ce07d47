/* The text of --help. */
#ifndef HELP_H
#define HELP_H

#include "options.h"

/* COMMAND_NONE gives the overview. */
void help_print(Command command);

#endif
