/* Tells the person who started the server where it can be reached, or why it cannot. */
#pragma once

#include "session/host_state.h"

/* A place to listen, and the flags that chose it. */
typedef struct Endpoint {
    const char *protocol;
    const char *address, *address_flag;
    int port;
    const char *port_flag;
} Endpoint;

/* `admin_port` is where the API is, which may be `http_port`. */
void log_listening(Host *host, int port, int http_port, int admin_port);
void log_listen_failure(Host *host, const Endpoint *endpoint, int error);
