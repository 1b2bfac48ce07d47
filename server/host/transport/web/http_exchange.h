/* Reads an HTTP request from libwebsockets, and writes its answer. Each function that returns a
 * number returns what libwebsockets expects of its callback. */
#pragma once

#include "admin/http.h"
#include "request_head.h"
#include "session/host_state.h"

#include <libwebsockets.h>

typedef struct HttpExchange {
    HttpRequest request;
    size_t body_bytes_due;
    bool is_waiting; /* for a match to be set up */
    bool is_last;    /* on its connection */
} HttpExchange;

/* Takes down the request, once its headers have come from `peer`. */
void http_exchange_read(HttpExchange *exchange, const Host *host, struct lws *connection,
                        Network peer, bool on_admin_port);

/* After that, call one of these two. The second judges a request to become a WebSocket. */
int http_exchange_begin(HttpExchange *exchange, Host *host, struct lws *connection);
int http_exchange_judge_upgrade(HttpExchange *exchange, Host *host, struct lws *connection);

int http_exchange_take_body(HttpExchange *exchange, Host *host, struct lws *connection,
                            const void *bytes, size_t size);

/* Sends the answer that was waiting for a restart, if that is over. */
void http_exchange_resume(HttpExchange *exchange, Host *host, struct lws *connection);
