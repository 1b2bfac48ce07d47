/* The command line. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include <salient/client.h>

typedef enum Command { COMMAND_WATCH, COMMAND_DUMP, COMMAND_SWARM, COMMAND_NONE } Command;

typedef struct Options {
    Command command;
    bool wants_help, wants_version;
    SalientClientDef client; /* its strings point into argv */
    int count;               /* of lines or plain frames; 0 for no limit */
    bool ascii, plain;
    int clients;
    int join_at_once;
    int own_area_m; /* 0 for none */
    double seconds;
    bool json;
} Options;

/* Returns false after saying on stderr what is wrong. */
bool options_parse(Options *options, int argc, char **argv);

#endif
