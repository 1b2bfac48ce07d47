/* The host's state and counters, in Prometheus's text format. Anyone may be able to read them, so
 * they hold no name, address or seed, and nothing that the fog hides. */
#pragma once

#include "session/host_state.h"

void metrics_write(const Host *host, FILE *file);

/* The living units in the match, by kind. Returns their sum. */
#define UNIT_KIND_COUNT (SALIENT_AIRCRAFT + 1)
int metrics_count_units(const Host *host, int counts[UNIT_KIND_COUNT]);
