/* Finds the name that a mistyped one was meant to be. */
#pragma once

#include "base/problem.h"

#include <stddef.h>

typedef struct Spelling {
    const char *typed;
    char nearest[64]; /* empty until a name that is near enough has been offered */
    int distance;
    bool only_slips; /* or else the start or the last words of a name suggest it too */
} Spelling;

Spelling spelling_begin(const char *typed);
void spelling_offer(Spelling *spelling, const char *name, size_t length);

typedef struct SpellingHint {
    char text[96];
} SpellingHint;

/* '; did you mean "name"?', or nothing if no name is near. `dashes` is "--" for a flag, or "". */
SpellingHint spelling_hint(const Spelling *spelling, const char *dashes);

/* Whether `typed` is not `name` in any letter case, but only a slip or two from it. */
bool spelling_is_slip(const char *typed, const char *name);

/* In any letter case, and with any spaces around `typed`. */
bool spelling_is_same(const char *typed, const char *name);

/* The index of `typed` among `names`, by that measure, or −1. The list ends with NULL. */
int spelling_find(const char *typed, const char *const *names);

/* Writes "a, b or c". */
void spelling_list(const char *const *names, char *text, size_t size);
Spelling spelling_nearest(const char *typed, const char *const *names);

/* Reads one of `names`. The problem lists them, and suggests one that is near. */
bool choice_read(const char *typed, const char *const *names, int *index, Problem *problem);
