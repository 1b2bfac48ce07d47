/* A count with its noun: "1 tank", "2 tanks" and "2 matches". */
#pragma once

#include <stdint.h>

typedef struct Plural {
    char text[48];
} Plural;

Plural plural(int64_t count, const char *noun);
