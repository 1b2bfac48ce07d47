/* The host ticks a source at a steady rate, and streams its scenes to clients over ENet and
 * WebSocket. */
#pragma once

#include "host/log.h"
#include "host/source.h"

#define HOST_ROLE_COUNT 3

/* ENet allows 4,095 peers, and some are kept spare to tell newcomers that the server is full. */
#define HOST_SPARE_SLOTS 32
#define HOST_MAX_CLIENTS (4095 - HOST_SPARE_SLOTS)

typedef struct HostDef {
    const char *bind;    /* an IPv4 address */
    int port, http_port; /* 0 picks a free one */
    int max_clients;
    int max_clients_per_ip;                 /* 0 for no limit */
    const char *passwords[HOST_ROLE_COUNT]; /* by role; NULL for none */
    const char *const *allowed_origins;
    int allowed_origin_count;
    double speed; /* times real time */
} HostDef;

/* Runs until the source finishes, or SIGINT or SIGTERM comes. Returns false after logging a
 * failure. */
bool host_run(const HostDef *def, Source source, Log *log);
