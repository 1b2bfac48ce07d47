/* Sends each client the match start and the map. Both are encoded once, and only so much of them
 * goes out in a tick, so that neither a crowd of newcomers nor a new match makes a tick late. */
#pragma once

#include "host_state.h"

/* For the source's present match. Returns false when memory runs out. */
bool briefing_prepare(Host *host);
void briefing_free(Host *host);

/* For a client that has just been welcomed, or whose match has ended. */
void briefing_begin(Host *host, Session *session);

/* Once a tick, for all who are waiting. */
void briefing_continue(Host *host);
