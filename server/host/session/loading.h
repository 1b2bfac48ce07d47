/* Sends each client the match start and the map. Only so much of them goes out in a tick, so that
 * neither a crowd of newcomers nor a new match makes a tick late. */
#pragma once

#include "host_state.h"

/* For a client that has just been welcomed, or whose broadcast has started afresh. */
void loading_begin(Host *host, Session *session);

/* Once a tick, for all who are waiting. */
void loading_continue(Host *host);
