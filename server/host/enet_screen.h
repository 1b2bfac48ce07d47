/* Looks at each datagram before ENet does. ENet would hold, without limit, commands that are ahead
 * of their turn, and gives a one-byte packet 128 KiB if it claims a million fragments. */
#pragma once

#include "counters.h"

#include <enet/enet.h>

typedef struct Screening {
    bool is_connect;
    size_t good_bytes; /* from the start: what ENet may see */
    Limit limit;       /* that the rest breaks, if there is any rest */
} Screening;

/* Of the datagram that the host has just received. */
Screening enet_screen(const ENetHost *enet);
