#include "connection.h"

#include "enet_tuning.h"

#include <time.h>

#define SOCKET_BUFFER_BYTES (4 << 20)
#define MAX_SERVER_MESSAGE (8 << 20)

/* A gap is worth telling of sooner than other news. */
#define GAP_ACK_MS 50
#define ACK_EVERY_PACKETS 32

/* ENet reads no more than this in one call. */
#define DATAGRAMS_PER_SERVICE 256

uint64_t connection_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

bool connection_open(Connection *connection, int ack_every_ms)
{
    ENetHost *host = enet_initialize() == 0 ? enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0) : NULL;
    *connection = (Connection){.host = host, .ack_every_ms = (uint64_t)ack_every_ms};
    if (!host)
        return false;
    host->maximumPacketSize = MAX_SERVER_MESSAGE;
    /* Refuses everyone's connects, which would take our one slot between two dials. */
    host->duplicatePeers = 0;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    return true;
}

void connection_close(Connection *connection)
{
    connection_hang_up(connection, true);
    enet_packet_destroy(connection->packet);
    enet_host_destroy(connection->host);
    writer_free(&connection->draft);
    *connection = (Connection){0};
}

int connection_socket(const Connection *connection)
{
    return connection->host->socket;
}

bool connection_dial(Connection *connection, uint32_t ipv4, int port, int mtu, const Hello *hello)
{
    ENetHost *host = connection->host;
    connection->hello = *hello;
    connection->is_answered = false;
    connection->heard_ms = connection_now_ms();
    /* ENet 1.3.17 offers the server the peer's MTU, and later versions the host's. */
    host->mtu = host->peers[0].mtu = (uint32_t)mtu;
    connection->peer =
        enet_host_connect(host, &(ENetAddress){ipv4, (uint16_t)port}, CHANNEL_COUNT, 0);
    if (!connection->peer)
        return false;
    enet_tune_timeout(connection->peer);
    enet_host_flush(host);
    return true;
}

void connection_hang_up(Connection *connection, bool for_good)
{
    if (connection->peer)
        enet_peer_disconnect_now(connection->peer, for_good ? WIRE_LEAVING_FOR_GOOD : 0);
    connection->peer = NULL;
}

bool connection_send(Connection *connection, Channel channel)
{
    Writer *draft = &connection->draft;
    uint32_t flags =
        channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
    ENetPacket *packet = connection->peer && !draft->failed
                             ? enet_packet_create(draft->bytes, draft->size, flags)
                             : NULL;
    writer_clear(draft);
    if (!packet)
        return false;
    if (enet_peer_send(connection->peer, (uint8_t)channel, packet) < 0) {
        enet_packet_destroy(packet);
        return false;
    }
    enet_host_flush(connection->host);
    return true;
}

static ENetEvent next_event(Connection *connection, uint32_t wait_ms)
{
    ENetHost *host = connection->host;
    ENetEvent event = {.type = ENET_EVENT_TYPE_NONE};
    /* A caller that polls until there is no event need not pay to look at the socket twice. */
    uint64_t now_ms = connection_now_ms();
    if (connection->read_ms == now_ms && wait_ms == 0) {
        if (enet_host_check_events(host, &event) == 0)
            connection->read_ms = 0;
        return event;
    }
    if (connection->peer)
        enet_limit_backoff(connection->peer);
    enet_host_service(host, &event, wait_ms);
    if (event.type == ENET_EVENT_TYPE_RECEIVE && host->totalReceivedPackets > 0 &&
        host->totalReceivedPackets < DATAGRAMS_PER_SERVICE)
        connection->read_ms = now_ms;

    /* ENet's counters are 32 bits wide, so they are emptied into ours. */
    connection->bytes_received +=
        host->totalReceivedData + (uint64_t)host->totalReceivedPackets * WIRE_UDP_IP_OVERHEAD;
    host->totalReceivedData = host->totalReceivedPackets = 0;
    connection->round_trip_ms = (int)host->peers[0].roundTripTime;
    return event;
}

ConnectionEvent connection_poll(Connection *connection, uint32_t wait_ms, Writer *message)
{
    enet_packet_destroy(connection->packet);
    connection->packet = NULL;
    ENetEvent event = next_event(connection, wait_ms);
    if (event.type == ENET_EVENT_TYPE_NONE)
        return CONNECTION_QUIET;
    connection->heard_ms = connection_now_ms();
    if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        connection->packet = event.packet;
        *message = (Writer){event.packet->data, event.packet->dataLength};
        return CONNECTION_MESSAGE;
    }
    if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        connection->peer = NULL;
        return CONNECTION_ENDED;
    }
    connection->is_answered = true;
    enet_tune_connected_peer(connection->peer);
    hello_encode(&connection->draft, &connection->hello);
    connection_send(connection, CHANNEL_RELIABLE);
    return CONNECTION_ANSWERED;
}

uint64_t connection_silence_ms(const Connection *connection)
{
    return connection_now_ms() - connection->heard_ms;
}

void connection_count_packet(Connection *connection)
{
    connection->packets_unacked++;
}

void connection_ack_if_due(Connection *connection, const Ack *applied)
{
    if (connection->packets_unacked == 0)
        return;
    bool has_new_gap = applied->count > 1 && applied->ranges[applied->count - 1].count <=
                                                 (uint32_t)connection->packets_unacked;
    uint64_t wait_ms = has_new_gap ? GAP_ACK_MS : connection->ack_every_ms;
    uint64_t now_ms = connection_now_ms();
    if (connection->packets_unacked < ACK_EVERY_PACKETS && now_ms - connection->acked_ms < wait_ms)
        return;
    ack_encode(&connection->draft, applied);
    connection_send(connection, CHANNEL_FAST);
    connection->packets_unacked = 0;
    connection->acked_ms = now_ms;
}
