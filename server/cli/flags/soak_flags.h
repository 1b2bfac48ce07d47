/* The flags that are a soak's own. */
#pragma once

#include "soak/soak.h"
#include "subcommand.h"

extern const Flag SOAK_FLAGS[];

/* All but the playlist and the interrupt. A bad value is left in the arguments. */
SoakDef soak_flags_read(Arguments *arguments);

/* The command that plays one of its matches again. */
void soak_flags_command(const SoakDef *def, uint64_t match_index, char *command, size_t size);
