#include "households.h"

#include <sodium.h>

Household *households_find(Households *households, Network network, uint64_t now_ms)
{
    uint64_t hash = 0;
    crypto_shorthash((unsigned char *)&hash, network.bytes, sizeof network.bytes,
                     households->hash_key);
    Household *set = households->sets[hash % HOUSEHOLD_SETS];
    Household *stalest = set;
    for (Household *household = set; household < set + HOUSEHOLD_WAYS; household++) {
        if (networks_equal(household->network, network)) {
            household->seen_ms = now_ms;
            return household;
        }
        if (household->seen_ms < stalest->seen_ms)
            stalest = household;
    }
    *stalest = (Household){.network = network, .seen_ms = now_ms};
    return stalest;
}
