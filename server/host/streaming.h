/* Sends each client the match: its briefing, and then its snapshots. */
#pragma once

#include "host_state.h"

/* For the source's present match, and every client. Returns false when memory runs out. */
bool streaming_start_match(Host *host);

/* For one client that has just been welcomed. */
void streaming_begin(Host *host, Session *session);

void streaming_send(Host *host);
void streaming_free(Host *host);
