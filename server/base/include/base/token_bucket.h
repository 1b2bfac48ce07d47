/* A rate limit that allows bursts. A zeroed bucket is full. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct TokenBucket {
    double spent;
    uint64_t updated_ms;
} TokenBucket;

/* Takes one token if there is one. The bucket holds `burst` and regains `per_second`. */
static inline bool token_bucket_take(TokenBucket *bucket, uint64_t now_ms, double per_second,
                                     double burst)
{
    double refill = (double)(now_ms - bucket->updated_ms) * per_second / 1000.0;
    *bucket = (TokenBucket){bucket->spent > refill ? bucket->spent - refill : 0.0, now_ms};
    if (bucket->spent + 1.0 > burst)
        return false;
    bucket->spent += 1.0;
    return true;
}
