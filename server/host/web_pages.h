/* Plain HTTP: the browser client, which is compiled in, and the health probes. */
#pragma once

#include "host_state.h"

#include <libwebsockets.h>

/* What is still to be written of a response's body. */
typedef struct WebResponse {
    const unsigned char *bytes;
    size_t size;
    bool under_way;
} WebResponse;

/* Both return what libwebsockets expects of its callback. */
int web_pages_answer(const Host *host, struct lws *connection, const char *path,
                     WebResponse *response);
int web_pages_continue(struct lws *connection, WebResponse *response);
