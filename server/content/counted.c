#include "content/counted.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

Counted counted(int64_t count, const char *noun)
{
    size_t length = strlen(noun);
    const char *ending = length >= 2 && strcmp(noun + length - 2, "ch") == 0 ? "es" : "s";
    Counted phrase;
    snprintf(phrase.text, sizeof phrase.text, "%" PRId64 " %s%s", count, noun,
             count == 1 ? "" : ending);
    return phrase;
}
