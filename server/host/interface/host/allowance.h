/* A token bucket. Zero is a full one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Allowance {
    double spent;
    uint64_t updated_ms;
} Allowance;

static inline bool allowance_take(Allowance *allowance, uint64_t now_ms, double per_second,
                                  double burst)
{
    double refill = (double)(now_ms - allowance->updated_ms) * per_second / 1000.0;
    *allowance = (Allowance){allowance->spent > refill ? allowance->spent - refill : 0.0, now_ms};
    if (allowance->spent + 1.0 > burst)
        return false;
    allowance->spent += 1.0;
    return true;
}
