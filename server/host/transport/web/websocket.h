/* A client's link over a WebSocket: one message in each binary frame. */
#pragma once

#include "session/host_state.h"

#include <libwebsockets.h>

/* Zero is one that has not been opened. */
typedef struct WebSocket {
    Link link; /* first, so that a link is its socket */
    Host *host;
    struct lws *connection;
    struct Frame *first, *last;
    bool closing, has_sent_close;
    uint8_t incoming[WIRE_MAX_CLIENT_MESSAGE];
    size_t incoming_size;
} WebSocket;

void websocket_open(WebSocket *socket, Host *host, struct lws *connection, const Caller *caller);
void websocket_read(WebSocket *socket, const void *bytes, size_t size);

/* Returns what libwebsockets expects of its callback. It also calls when nothing was asked for. */
int websocket_write(WebSocket *socket);

/* The connection has gone. Harmless if it never opened. */
void websocket_end(WebSocket *socket);
