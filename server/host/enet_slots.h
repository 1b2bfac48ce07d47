/* ENet has a fixed number of slots for peers. These keep strangers from sitting in them all. */
#pragma once

#include "host_state.h"

#include <enet/enet.h>

typedef struct PeerLink {
    Link link; /* first, so that a link is its peer link */
    ENetPeer *peer;
    Host *host;
    uint64_t taken_ms; /* when the slot was first seen in use; 0 while it is free */
    uint64_t closing_since_ms;
} PeerLink;

/* Left to itself, ENet keeps a half-open or unanswering peer's slot for half a minute. */
void enet_slots_reclaim(const ENetHost *enet, PeerLink *links, Host *host);

/* For the connect that has just been received. False if there is none to be had. */
bool enet_slots_make_room(const ENetHost *enet, PeerLink *links, Host *host);
