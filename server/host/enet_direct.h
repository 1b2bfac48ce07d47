/* Sends an unsequenced packet as a datagram of its own, exactly as ENet would.
 *
 * Such a packet leaves no state behind but its number. Going past ENet's queue saves three
 * allocations for each snapshot, and sends it while its bytes are still in the cache. */
#pragma once

#include <enet/enet.h>
#include <stdint.h>

/* The packet must fit the peer's MTU. What the socket does not take is lost, like any other. */
void enet_direct_send(ENetPeer *peer, uint8_t channel, const uint8_t *bytes, size_t size);
