/* Judges a password or a token, in a time that says nothing about it, and slows wrong guesses. */
#pragma once

#include "base/token_bucket.h"

#define GUESS_BURST 10
#define GUESS_EVERY_S 2

typedef enum Guess {
    GUESS_RIGHT,
    GUESS_WRONG,
    GUESS_MISSING,
    GUESS_TOO_SOON, /* it was not looked at */
} Guess;

/* `guesses` is the token bucket of whoever gave it. */
Guess guess_judge(TokenBucket *guesses, uint64_t now_ms, const char *secret, const char *given);
