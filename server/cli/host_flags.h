/* The flags of every subcommand that listens for clients. */
#pragma once

#include "arguments.h"
#include "host/host.h"

#define MAX_ORIGINS 64

extern const Flag HOST_FLAGS[];

/* Its definition points into it, so it must not be moved. */
typedef struct HostFlags {
    HostDef def;
    LogFormat log_format;
    const char *origins[MAX_ORIGINS];
} HostFlags;

/* A bad value is left in the arguments. */
void host_flags_read(Arguments *arguments, HostFlags *flags);
