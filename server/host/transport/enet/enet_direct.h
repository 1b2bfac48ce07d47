/* Sends commands in a datagram of their own, exactly as ENet would, but past its queue. */
#pragma once

#include "enet_link.h"

/* Returns room for `size` bytes of commands that want no ack, to be filled at once. */
uint8_t *enet_direct_queue(PeerLink *link, size_t size);

/* An unsequenced packet leaves no state behind but its number, so going past ENet saves three
 * allocations and the bridge for each snapshot. It must fit the peer's MTU. */
void enet_direct_send(PeerLink *link, uint8_t channel, const uint8_t *bytes, size_t size);
