/* "1 tank", "2 tanks" and "2 matches". */
#pragma once

#include <stdint.h>

typedef struct Counted {
    char text[48];
} Counted;

Counted counted(int64_t count, const char *noun);
