/* Which web pages may open a WebSocket to us. Without this, any site that a person visits could
 * join a server on their machine or network. */
#pragma once

#include "host/host.h"

/* Takes the request's headers. `origin` is empty when the client is not a browser. */
bool origin_is_allowed(const HostDef *def, const char *origin, const char *host_header);
