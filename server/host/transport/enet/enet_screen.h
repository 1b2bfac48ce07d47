/* Looks at each datagram before ENet does. ENet would hold, without limit, commands that are ahead
 * of their turn, and gives a one-byte packet 128 KiB if it claims a million fragments. */
#pragma once

#include "enet_link.h"

#define SCREEN_NO_LIMIT LIMIT_COUNT

typedef struct Screening {
    bool is_connect;
    PeerLink *sender; /* NULL for a connect, and if ENet must ignore the datagram */
    Limit limit;      /* that a part of it broke, or SCREEN_NO_LIMIT */
} Screening;

/* Cuts out of the datagram what ENet must not see. */
Screening enet_screen(const ENetHost *enet, PeerLink *links, UdpDatagram *datagram);
