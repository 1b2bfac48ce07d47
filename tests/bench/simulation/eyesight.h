/* Compares what soldiers have noticed with all that they could see, so that no speed comes from
 * looking less. */
#pragma once

#include "sim/definition.h"
#include "sim/frame.h"

/* Totals over a sample of the soldiers on foot. */
typedef struct Eyesight {
    int in_plain_sight; /* of an enemy soldier */
    int out_of_the_fog; /* of those */
    int facing_an_enemy;
    int aware; /* of those */
} Eyesight;

/* Slow: it tries every pair. */
void eyesight_test(Eyesight *eyesight, const MatchDef *def, const Frame *frame);
