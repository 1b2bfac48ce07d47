/* Which seeds a soak was to play, and which its lines have. Soaks of other matches are other
 * series, and may use the same seeds. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#define MAX_LISTED_SEEDS 1000
#define MAX_SEED ((json_int_t)1 << 60)

typedef struct Seeds {
    json_t *series;   /* by name: {title, hashes: {seed: hash}, plans} */
    json_t *missing;  /* [{series, first, last}], at most MAX_LISTED_SEEDS of them */
    json_t *repeated; /* [{series, seed, same}], likewise */
    uint64_t missing_count, repeated_count;
} Seeds;

bool seeds_init(Seeds *seeds);
void seeds_free(Seeds *seeds);

/* Returns false for a seed that its series already has. */
bool seeds_add(Seeds *seeds, const json_t *line, const char *title);
void seeds_find_missing(Seeds *seeds);

const char *line_series(const json_t *line);
