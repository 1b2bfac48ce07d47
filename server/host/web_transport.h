/* HTTP, and clients over WebSocket, through libwebsockets on the host's loop. */
#pragma once

#include "host_state.h"

typedef struct WebTransport WebTransport;

/* NULL only without memory. If it has no port, it has logged why and must still be closed. */
WebTransport *web_transport_open(Host *host);
int web_transport_port(const WebTransport *transport);

/* Whether every WebSocket has gone. */
bool web_transport_is_idle(const WebTransport *transport);

/* Close it, run the loop until it is empty, and then free it. NULL is allowed. */
void web_transport_close(WebTransport *transport);
void web_transport_free(WebTransport *transport);
