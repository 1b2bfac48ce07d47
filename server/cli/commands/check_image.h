/* A match as it starts, drawn as SVG, with a key and what check has to say about it. */
#pragma once

#include "content/scenario.h"

typedef struct CheckImage {
    const Scenario *scenario;
    uint64_t seed;
    const MatchDef *def; /* with a terrain */
    const Warnings *warnings;
    const Problem *fault; /* why it cannot be played, or NULL */
} CheckImage;

bool check_image_write(const CheckImage *image, const char *path, Problem *problem);
