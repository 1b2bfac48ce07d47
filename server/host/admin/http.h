/* An HTTP request and its answer, apart from how they travel. */
#pragma once

#include "limits/caller.h"

#include <stddef.h>

#define HTTP_MAX_BODY_BYTES 2048
#define HTTP_HEADER_SIZE 320

typedef enum HttpMethod { METHOD_GET, METHOD_HEAD, METHOD_POST, METHOD_OTHER } HttpMethod;

typedef struct HttpRequest {
    Caller caller;
    bool on_admin_port;
    HttpMethod method;
    char path[HTTP_HEADER_SIZE];
    char authorization[HTTP_HEADER_SIZE];
    char body[HTTP_MAX_BODY_BYTES];
    size_t body_size;
} HttpRequest;

/* As a status: the answer must wait for the match that is being set up. */
#define HTTP_ANSWER_LATER 0

typedef struct HttpAnswer {
    unsigned status;
    const char *type;
    const void *bytes;
    size_t size;
    void *owned;                            /* to free once it is sent, or NULL */
    const char *header_name, *header_value; /* one more, or NULL */
} HttpAnswer;

static inline HttpAnswer http_plain(unsigned status, const char *text)
{
    return (HttpAnswer){status, "text/plain; charset=utf-8", text, strlen(text)};
}

static inline HttpAnswer http_with_header(HttpAnswer answer, const char *name, const char *value)
{
    answer.header_name = name;
    answer.header_value = value;
    return answer;
}

static inline HttpAnswer http_out_of_memory(void)
{
    return http_plain(503, "The server has run out of memory.\n");
}
