/* Sends each client its broadcast: the match start, the map and then snapshots. */
#pragma once

#include "host_state.h"

/* For the source's present match, and every live client. Returns false when memory runs out. */
bool streaming_start_match(Host *host);

/* Starts a client afresh, on the live or the delayed broadcast, whichever it is due. */
void streaming_begin(Host *host, Session *session);

/* Likewise for every client of the broadcast. */
void streaming_restart(Host *host, const Broadcast *broadcast);

/* Once a tick. A silent source has no snapshots. */
void streaming_send(Host *host, bool is_silent);
