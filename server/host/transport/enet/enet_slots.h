/* ENet has a fixed number of slots for peers. These keep strangers from sitting in them all. */
#pragma once

#include "enet_link.h"

/* Frees the slots of peers that are silent, or slow to finish opening or closing. Call it after
 * reading the socket, or a stall of our own would pass for their silence. */
void enet_slots_reclaim(const ENetHost *enet, PeerLink *links, Host *host);

/* Returns the slot that ENet will give the connect that has just been received, or NULL. */
PeerLink *enet_slots_make_room(const ENetHost *enet, PeerLink *links, Host *host);
