#include "enet_transport.h"

#include "addresses.h"
#include "enet_direct.h"
#include "enet_screen.h"
#include "enet_slots.h"
#include "intake.h"
#include "sessions.h"

#include <errno.h>

/* With the default buffer, a third of the acks of 1,000 clients are lost. */
#define SOCKET_BUFFER_BYTES (4 << 20)

/* What a peer can make us hold. ENet's own defaults are 32 MiB each. */
#define MAX_WAITING_BYTES (32 * 1024)

/* ENet resends after a round trip and four of these. On a fast network that would be before a
 * client that polls once a frame has even looked. */
#define MIN_ROUND_TRIP_VARIANCE_MS 20

#define SILENCE_MIN_MS 5000
#define SILENCE_MAX_MS 10000

/* Each connect walks every slot. A client whose connect is ignored sends it again. */
#define CONNECTS_PER_SECOND 2000.0

/* Each service call walks every slot, so with this many peers we drain on a cadence, not per
 * datagram. */
#define BUSY_PEERS 32
#define BUSY_CADENCE_MS 2
#define PEERS_PER_CADENCE_MS 128
#define MAX_CADENCE_MS 10

/* A service call reads at most 256 datagrams. */
#define DATAGRAMS_PER_SERVICE 256
#define MAX_SERVICES_PER_DRAIN 16

struct EnetTransport {
    Host *host;
    ENetHost *enet;
    PeerLink *links; /* by peer; they outlive the packets that point at them */
    TokenBucket connects;
    uv_poll_t poll;
    uv_timer_t cadence;
    int open_handles;
};

static void on_packet_freed(ENetPacket *packet)
{
    Link *link = packet->userData;
    link->backlog_bytes -= packet->dataLength;
}

static void peer_send(Link *link, Channel channel, const uint8_t *bytes, size_t size)
{
    ENetPeer *peer = ((PeerLink *)link)->peer;
    /* Behind a reliable message it is queued, to share that datagram and not to overtake it. */
    if (channel == CHANNEL_FAST && link->backlog_bytes == 0 &&
        peer->state == ENET_PEER_STATE_CONNECTED) {
        enet_direct_send(peer, (uint8_t)channel, bytes, size);
        return;
    }
    /* Sequenced packets that overtake one another would be dropped. */
    ENetPacket *packet = enet_packet_create(
        bytes, size,
        channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet)
        return;
    if (channel == CHANNEL_RELIABLE) {
        packet->userData = link;
        packet->freeCallback = on_packet_freed;
        link->backlog_bytes += size;
        if (peer->roundTripTimeVariance < MIN_ROUND_TRIP_VARIANCE_MS)
            peer->roundTripTimeVariance = MIN_ROUND_TRIP_VARIANCE_MS;
    }
    /* The one limit covers both directions, and is meant for what comes in. */
    peer->host->maximumPacketSize = size;
    if (enet_peer_send(peer, (uint8_t)channel, packet) < 0)
        enet_packet_destroy(packet);
    peer->host->maximumPacketSize = WIRE_MAX_CLIENT_MESSAGE;
}

static void peer_close(Link *link)
{
    PeerLink *peer_link = (PeerLink *)link;
    peer_link->closing_since_ms = host_now_ms(peer_link->host);
    enet_peer_disconnect_later(peer_link->peer, 0);
}

static uint32_t peer_round_trip_ms(const Link *link)
{
    return ((const PeerLink *)link)->peer->roundTripTime;
}

static const LinkOps PEER_OPS = {TRANSPORT_ENET, peer_send, peer_close, peer_round_trip_ms};

static void accept_peer(EnetTransport *transport, PeerLink *peer_link)
{
    ENetPeer *peer = peer_link->peer;
    Link *link = &peer_link->link;
    if (peer->mtu > WIRE_MAX_MTU)
        peer->mtu = WIRE_MAX_MTU;
    /* Or the throttle drops snapshots whenever the round trip varies. */
    enet_peer_throttle_configure(peer, 5000, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enet_peer_ping_interval(peer, WIRE_PING_EVERY_MS);
    enet_peer_timeout(peer, 0, SILENCE_MIN_MS, SILENCE_MAX_MS);
    link->packet_limit = peer->mtu - WIRE_ENET_OVERHEAD;
    link->caller = caller_at(network_of_ipv4(peer->address.host));
    sessions_open(transport->host, link);
    if (link->session && peer->channelCount < CHANNEL_COUNT)
        session_dismiss(transport->host, link->session, "invalid",
                        "A client must connect with %d channels.", CHANNEL_COUNT);
}

static void handle(EnetTransport *transport, const ENetEvent *event)
{
    PeerLink *peer_link = &transport->links[event->peer - transport->enet->peers];
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        sessions_lose(transport->host, &peer_link->link, false);
        accept_peer(transport, peer_link);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        sessions_receive(transport->host, &peer_link->link, event->packet->data,
                         event->packet->dataLength);
        enet_packet_destroy(event->packet);
    } else {
        sessions_lose(transport->host, &peer_link->link, event->data == WIRE_LEAVING_FOR_GOOD);
    }
}

static bool admits_connect(EnetTransport *transport)
{
    Host *host = transport->host;
    if (token_bucket_take(&transport->connects, host_now_ms(host), CONNECTS_PER_SECOND,
                          CONNECTS_PER_SECOND))
        return enet_slots_make_room(transport->enet, transport->links, host);
    host->counters.limits[LIMIT_ENET_SLOTS]++;
    return false;
}

/* Returns 1 to have ENet ignore the datagram. */
static int on_datagram(ENetHost *enet, ENetEvent *event)
{
    (void)event;
    EnetTransport *transport = enet->peers[0].data;
    Counters *counters = &transport->host->counters;
    Screening screening = enet_screen(enet);
    counters->received_bytes[TRANSPORT_ENET] += enet->receivedDataLength;
    counters->limits[screening.limit] += screening.good_bytes < enet->receivedDataLength;
    enet->receivedDataLength = screening.good_bytes;
    return screening.good_bytes == 0 || (screening.is_connect && !admits_connect(transport));
}

/* Returns whether it has read all. A negative result is one datagram that was too large. */
static bool drain(EnetTransport *transport)
{
    ENetHost *enet = transport->enet;
    for (int round = 0; round < MAX_SERVICES_PER_DRAIN; round++) {
        ENetEvent event;
        enet->totalReceivedPackets = 0;
        int result = enet_host_service(enet, &event, 0);
        transport->host->counters.limits[LIMIT_OVERSIZED_DATAGRAM] += result < 0;
        /* A connect or disconnect ends a service call early, with datagrams still unread. */
        bool cut_short = result < 0 || (result > 0 && event.type != ENET_EVENT_TYPE_RECEIVE);
        for (; result > 0; result = enet_host_check_events(enet, &event))
            handle(transport, &event);
        if (!cut_short && enet->totalReceivedPackets < DATAGRAMS_PER_SERVICE)
            return true;
    }
    return false;
}

static void on_readable(uv_poll_t *poll, int status, int events);

static void on_cadence(uv_timer_t *timer)
{
    EnetTransport *transport = timer->data;
    uv_poll_start(&transport->poll, UV_READABLE, on_readable);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)events;
    EnetTransport *transport = poll->data;
    bool is_empty = drain(transport);
    if (transport->enet->connectedPeers < BUSY_PEERS && status == 0) {
        enet_host_flush(transport->enet);
        return;
    }
    uv_poll_stop(poll);
    /* A socket that has not been emptied cannot wait for long. */
    size_t cadence_ms =
        is_empty ? BUSY_CADENCE_MS + transport->enet->connectedPeers / PEERS_PER_CADENCE_MS : 1;
    uv_timer_start(&transport->cadence, on_cadence,
                   cadence_ms < MAX_CADENCE_MS ? cadence_ms : MAX_CADENCE_MS, 0);
}

void enet_transport_service(EnetTransport *transport)
{
    enet_slots_reclaim(transport->enet, transport->links, transport->host);
    drain(transport);
    /* ENet's counter is 32 bits wide, so it is emptied into ours. */
    transport->host->counters.sent_bytes[TRANSPORT_ENET] += transport->enet->totalSentData;
    transport->enet->totalSentData = 0;
}

bool enet_transport_is_idle(const EnetTransport *transport)
{
    for (size_t i = 0; i < transport->enet->peerCount; i++)
        if (transport->enet->peers[i].state != ENET_PEER_STATE_DISCONNECTED)
            return false;
    return true;
}

int enet_transport_port(const EnetTransport *transport)
{
    return transport->enet->address.port;
}

void enet_transport_widen_buffers(EnetTransport *transport)
{
    ENetSocket socket = transport->enet->socket;
    int granted = 0;
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &granted, &(socklen_t){sizeof granted});
    log_event(transport->host->log, "socket_buffer",
              LOG_FIELDS({"asked", .number = SOCKET_BUFFER_BYTES}, {"granted", .number = granted}),
              "The UDP receive buffer has %d KiB%s.", granted / 1024,
              granted < SOCKET_BUFFER_BYTES
                  ? "; for hundreds of clients, raise net.core.rmem_max to 4 MiB"
                  : "");
}

static ENetHost *listen_on(Host *host)
{
    const HostDef *def = host->def;
    ENetAddress address = {.port = (uint16_t)def->port};
    enet_address_set_host_ip(&address, def->bind);
    ENetHost *enet = enet_initialize() == 0
                         ? enet_host_create(&address, (size_t)def->max_clients + HOST_SPARE_SLOTS,
                                            CHANNEL_COUNT, 0, 0)
                         : NULL;
    if (!enet) {
        log_listen_failure(host, &(Endpoint){"UDP", def->bind, "--bind", def->port, "--port"},
                           errno);
        return NULL;
    }
    enet->maximumPacketSize = WIRE_MAX_CLIENT_MESSAGE;
    enet->maximumWaitingData = (size_t)MAX_WAITING_BYTES;
    /* ENet ignores a connect past this limit, so a few more are let in to be told why not. */
    if (def->max_clients_per_ip > 0)
        enet->duplicatePeers = (size_t)def->max_clients_per_ip + HOST_SPARE_SLOTS / 4;
    return enet;
}

EnetTransport *enet_transport_open(Host *host)
{
    ENetHost *enet = listen_on(host);
    if (!enet)
        return NULL;
    EnetTransport *transport = calloc(1, sizeof *transport + enet->peerCount * sizeof(PeerLink));
    if (!transport || uv_poll_init_socket(&host->loop, &transport->poll, enet->socket) != 0) {
        log_event(host->log, "error", NULL, "There is not enough memory to listen.");
        enet_host_destroy(enet);
        free(transport);
        return NULL;
    }
    transport->host = host;
    transport->enet = enet;
    transport->links = (PeerLink *)(transport + 1);
    for (size_t i = 0; i < enet->peerCount; i++)
        transport->links[i] =
            (PeerLink){.link.ops = &PEER_OPS, .peer = &enet->peers[i], .host = host};
    /* A host has no pointer for its user, but its peers do. */
    enet->peers[0].data = transport;
    enet->intercept = on_datagram;
    uv_timer_init(&host->loop, &transport->cadence);
    transport->poll.data = transport->cadence.data = transport;
    transport->open_handles = 2;
    uv_poll_start(&transport->poll, UV_READABLE, on_readable);
    return transport;
}

static void on_handle_closed(uv_handle_t *handle)
{
    EnetTransport *transport = handle->data;
    if (--transport->open_handles > 0)
        return;
    enet_host_destroy(transport->enet);
    free(transport);
}

void enet_transport_close(EnetTransport *transport)
{
    if (!transport)
        return;
    uv_close((uv_handle_t *)&transport->poll, on_handle_closed);
    uv_close((uv_handle_t *)&transport->cadence, on_handle_closed);
}
