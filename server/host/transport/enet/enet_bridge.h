/* Runs an ENet host without a network: its owner hands it datagrams, and is handed those it sends.
 *
 * ENet cannot choose its source address, and has no hook for what it sends. So its socket is one
 * end of a socket pair, which ignores the addresses that it is given. What it sends comes out of
 * the other end. For each datagram that it is to read, one byte goes in, and the datagram itself
 * takes that byte's place in ENet's `intercept` hook. */
#pragma once

#include "udp_socket.h"

#include <enet/enet.h>

typedef struct EnetBridgeOwner {
    void *self;

    /* Called just before ENet reads the datagram, which it may edit. False has ENet ignore it. */
    bool (*admit)(void *self, UdpDatagram *datagram);

    void (*send)(void *self, const uint8_t *bytes, size_t size);
    void (*handle)(void *self, const ENetEvent *event);
} EnetBridgeOwner;

typedef struct EnetBridge EnetBridge;

/* NULL comes with errno. */
EnetBridge *enet_bridge_create(size_t peer_count, EnetBridgeOwner owner);
void enet_bridge_destroy(EnetBridge *bridge);

ENetHost *enet_bridge_host(const EnetBridge *bridge);

/* Has ENet read these, and resend and ping as is due. Returns how often it walked all its peers. */
int enet_bridge_service(EnetBridge *bridge, UdpDatagram **datagrams, int count);

/* Hands the owner all that ENet has sent so far. */
void enet_bridge_collect(EnetBridge *bridge);
