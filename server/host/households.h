/* What each address has been doing lately, in a table of fixed size that forgets the stalest. */
#pragma once

#include "base/token_bucket.h"
#include "host/network.h"

#define HOUSEHOLD_SETS 1024
#define HOUSEHOLD_WAYS 4

typedef struct Household {
    Network network;
    uint64_t seen_ms;
    TokenBucket joins, chat;
    TokenBucket password_guesses,
        token_guesses; /* apart, so that players cannot lock an admin out */
} Household;

typedef struct Households {
    uint8_t hash_key[16]; /* random, so that nobody can aim at another's set */
    Household sets[HOUSEHOLD_SETS][HOUSEHOLD_WAYS];
} Households;

/* Makes a record if there is none. It is valid until the next call. */
Household *households_find(Households *households, Network network, uint64_t now_ms);
