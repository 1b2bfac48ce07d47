/* Who is at the other end of a connection, seen through any proxies that we trust. */
#pragma once

#include "host/host.h"

typedef struct Caller {
    char address[NETWORK_TEXT_SIZE];
    Network subscriber; /* what limits and bans go by */
} Caller;

Caller caller_at(Network address);

bool is_trusted_proxy(const HostDef *def, Network address);

/* `forwarded_for` is the X-Forwarded-For header of a request from `peer`, or empty. */
Caller caller_behind_proxies(const HostDef *def, Network peer, const char *forwarded_for);

static inline bool callers_share_address(const Caller *a, const Caller *b)
{
    return networks_equal(a->subscriber, b->subscriber);
}
