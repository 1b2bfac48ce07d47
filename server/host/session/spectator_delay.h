/* While people play in both camps, spectators watch a delayed broadcast, so that none can spy. */
#pragma once

#include "host_state.h"

/* This and the next return false when memory has run out. */
bool spectator_delay_start(Host *host);

/* Call after each step of the source, once the live broadcast has taken up any new match. */
bool spectator_delay_hear_step(Host *host, SourceStep step);

/* Begins or ends the delay, if who is playing calls for that. */
void spectator_delay_review(Host *host);

void spectator_delay_free(Host *host);

/* The source's Audience, with the host. News goes to live clients now, and to the delayed later. */
void spectator_delay_tell(void *self, SalientCamp camp, const Writer *message);
