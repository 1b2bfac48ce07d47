/* A client's end of an ENet connection, for the client library and the relay. It dials, says hello,
 * passes messages both ways and paces the acks. What the messages mean is the caller's business,
 * and so is how long to wait for a silent server. */
#pragma once

#include "requests.h"

#include <enet/enet.h>

/* Zero is one without a socket. */
typedef struct Connection {
    Writer draft;            /* the message that connection_send sends */
    bool is_answered;        /* the server has accepted the last dial */
    uint64_t bytes_received; /* with the UDP and IP headers */
    int round_trip_ms;

    /* The rest is private. */
    ENetHost *host;
    ENetPeer *peer;     /* NULL unless it is dialling or connected */
    ENetPacket *packet; /* that the caller has borrowed */
    Hello hello;
    uint64_t heard_ms;
    uint64_t read_ms; /* when the socket was emptied, until the events of that have been given */
    uint64_t ack_every_ms, acked_ms;
    int packets_unacked;
} Connection;

typedef enum ConnectionEvent {
    CONNECTION_QUIET,
    CONNECTION_ANSWERED, /* and the hello has been sent */
    CONNECTION_MESSAGE,
    CONNECTION_ENDED
} ConnectionEvent;

/* Opens the socket, which lasts through any number of dials. False comes with errno. */
bool connection_open(Connection *connection, int ack_every_ms);

/* Leaves for good, if it is connected, and frees all that it has. */
void connection_close(Connection *connection);

int connection_socket(const Connection *connection);

/* `ipv4` is in network order. False means no memory. */
bool connection_dial(Connection *connection, uint32_t ipv4, int port, int mtu, const Hello *hello);

/* Tells the server without waiting for an answer. Harmless if there is no connection. */
void connection_hang_up(Connection *connection, bool for_good);

/* Waits up to `wait_ms` for an event. A message is only borrowed, until the next call. Resends
 * happen here, so call it many times a second. */
ConnectionEvent connection_poll(Connection *connection, uint32_t wait_ms, Writer *message);

/* Since the last event, or the dial. */
uint64_t connection_silence_ms(const Connection *connection);

/* Sends the draft at once, and clears it. False if there is no connection, or no memory. */
bool connection_send(Connection *connection, Channel channel);

/* Count each snapshot packet that is applied, and the other sends `applied` when an ack is due. */
void connection_count_packet(Connection *connection);
void connection_ack_if_due(Connection *connection, const Ack *applied);

/* A clock that never goes back. */
uint64_t connection_now_ms(void);
