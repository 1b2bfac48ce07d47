/* Sends and receives unsequenced packets exactly as ENet would, but past it. They are most of the
 * traffic, and leave no state behind but their numbers. Each saves three allocations and the
 * bridge. */
#pragma once

#include "enet_link.h"

/* Returns room for `size` bytes of commands that want no ack, to be filled at once. */
uint8_t *enet_direct_queue(PeerLink *link, size_t size);

/* It must fit the peer's MTU. */
void enet_direct_send(PeerLink *link, uint8_t channel, const uint8_t *bytes, size_t size);

typedef struct DirectPacket {
    PeerLink *sender;     /* NULL if the datagram is one for ENet */
    const uint8_t *bytes; /* NULL if ENet would drop it as a repeat */
    size_t size;
} DirectPacket;

/* Takes a datagram that has one unsequenced packet of a connected peer, and nothing else. */
DirectPacket enet_direct_receive(const ENetHost *enet, PeerLink *links,
                                 const UdpDatagram *datagram);
