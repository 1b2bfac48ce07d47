/* What went wrong with a user's input, as sentences. They may quote that input unescaped. */
#pragma once

#include <stdbool.h>

#define PROBLEM_SIZE 512
#define MAX_WARNINGS 16

typedef struct Problem {
    char message[PROBLEM_SIZE];
} Problem;

typedef struct Warnings {
    Problem items[MAX_WARNINGS];
    int count;
} Warnings;

/* Both return false, so that a failing function can end with `return problem_set(…)`. */
__attribute__((format(printf, 2, 3))) bool problem_set(Problem *problem, const char *format, ...);
bool problem_out_of_memory(Problem *problem);

/* Puts "prefix: " before the message. */
__attribute__((format(printf, 2, 3))) bool problem_prefix(Problem *problem, const char *format,
                                                          ...);

/* Past MAX_WARNINGS the last one says that there are more. */
__attribute__((format(printf, 2, 3))) void warnings_add(Warnings *warnings, const char *format,
                                                        ...);
