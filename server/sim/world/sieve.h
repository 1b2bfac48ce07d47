/* Picks numbers out of a batch without a branch for each. A processor cannot guess which units are
 * dead or firing, and a wrong guess costs more than most of what a unit does in a tick. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The most that may be offered. */
#define SIEVE_SIZE 256

typedef struct Sieve {
    int64_t count; /* of another type than the rest, so that no store to them can change it */
    int32_t kept[SIEVE_SIZE];
} Sieve;

static inline void sieve_offer(Sieve *sieve, int number, bool keep)
{
    sieve->kept[sieve->count] = number;
    sieve->count += keep;
}
