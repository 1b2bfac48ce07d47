/* "1 tank" and "2 tanks". */
#pragma once

#include <stdio.h>

typedef struct Counted {
    char text[32];
} Counted;

static inline Counted counted(int count, const char *noun)
{
    Counted phrase;
    snprintf(phrase.text, sizeof phrase.text, "%d %s%s", count, noun, count == 1 ? "" : "s");
    return phrase;
}
