/* How "ctl" and "health" reach a running server. They read the server's own environment, so inside
 * its container they need no flags. */
#pragma once

#include "host/http_client.h"
#include "subcommand.h"

extern const Flag SERVER_CALL_FLAGS[];

typedef struct ServerCall {
    const char *path;
    const char *body, *token; /* as in an HttpCall */
    double default_timeout_s;
} ServerCall;

/* Unless it returns EXIT_OK, it has said why. Otherwise an answer came, with whatever status. */
ExitCode server_call(Arguments *arguments, const ServerCall *call, HttpReply *reply);
