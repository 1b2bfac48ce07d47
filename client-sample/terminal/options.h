/* The flags, and what they ask for. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include "base/arguments.h"

#include <salient/client.h>

extern const Flag WATCH_FLAGS[], DUMP_FLAGS[], SWARM_FLAGS[], CONNECTION_FLAGS[];

typedef struct Options {
    SalientClientDef client; /* its strings point into argv */
    int count;               /* of lines or plain frames; 0 for no limit */
    bool ascii, plain;
    int clients;
    int join_at_once;
    int own_area_m; /* 0 for none */
    double seconds;
    bool json;
} Options;

/* A bad value is left in the arguments. */
Options options_read(Arguments *arguments);

#endif
