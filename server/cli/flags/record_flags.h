/* The flag that serve and soak record with. */
#pragma once

#include "recording/archive.h"
#include "subcommand.h"

extern const Flag RECORD_FLAGS[];

/* Opens the folder that `flag` names. Without that flag, the archive is NULL and all is well. */
bool record_flags_open(const Arguments *arguments, const char *flag, Archive **archive,
                       Problem *problem);
