/* One table of flags, which drives the parser and the help. */
#ifndef FLAGS_H
#define FLAGS_H

#include "options.h"

typedef struct Flag {
    const char *name;
    const char *value_name; /* NULL for a switch */
    unsigned commands;      /* a bit for each Command that takes it */
    /* Returns false after saying on stderr what is wrong with the value. */
    bool (*read)(Options *options, const char *flag, const char *value);
    const char *help;
} Flag;

/* Both give NULL when there is none. */
const Flag *flag_at(int index);
const Flag *flag_find(const char *name);

const Flag *flag_nearest(const char *name, Command command);

/* The flags that every command takes are the ones that belong to COMMAND_NONE. */
bool flag_belongs_to(const Flag *flag, Command command);

#endif
