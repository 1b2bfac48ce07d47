#include "base/plural.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

Plural plural(int64_t count, const char *noun)
{
    size_t length = strlen(noun);
    const char *ending = length >= 2 && strcmp(noun + length - 2, "ch") == 0 ? "es" : "s";
    Plural phrase;
    snprintf(phrase.text, sizeof phrase.text, "%" PRId64 " %s%s", count, noun,
             count == 1 ? "" : ending);
    return phrase;
}
