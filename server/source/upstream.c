#include "upstream.h"

#include "resolver.h"

#include <enet/enet.h>
#include <uv.h>

#define SOCKET_BUFFER_BYTES (4 << 20)
#define MAX_MESSAGE_BYTES (8 << 20)

#define FIRST_RETRY_MS 100
#define LONGEST_RETRY_MS 3000

/* A connection that lasts this long was a good one, so the next attempt comes soon. */
#define PROVEN_MS 10000

#define DIAL_MS 2000
#define SILENCE_MS 5000

/* Sooner than a client, because every spectator behind us waits for our repairs. */
#define ACK_EVERY_MS 50
#define ACK_EVERY_PACKETS 32

typedef enum Phase { PHASE_WAITING, PHASE_RESOLVING, PHASE_DIALLING, PHASE_CONNECTED } Phase;

struct Upstream {
    char host[RESOLVER_NAME_SIZE];
    int port;
    Hello hello;

    Phase phase;
    uint64_t deadline_ms, connected_ms, retry_ms;
    Resolver *resolver;
    ENetHost *enet;
    ENetPeer *peer;
    ENetPacket *packet; /* that the caller has borrowed */
    bool loss_untold;
    char loss_reason[SALIENT_TEXT_SIZE];

    Writer writer;
    int packets_unacked;
    uint64_t acked_ms;
};

static uint64_t now_ms(void)
{
    return uv_hrtime() / 1000000;
}

Upstream *upstream_create(const char *host, int port, const Hello *hello)
{
    Upstream *upstream = calloc(1, sizeof *upstream);
    ENetHost *enet =
        upstream && enet_initialize() == 0 ? enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0) : NULL;
    if (!enet) {
        free(upstream);
        return NULL;
    }
    *upstream = (Upstream){.port = port, .hello = *hello, .retry_ms = FIRST_RETRY_MS, .enet = enet};
    snprintf(upstream->host, sizeof upstream->host, "%s", host);
    enet->maximumPacketSize = MAX_MESSAGE_BYTES;
    enet_socket_set_option(enet->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    return upstream;
}

void upstream_destroy(Upstream *upstream)
{
    if (!upstream)
        return;
    if (upstream->peer)
        enet_peer_disconnect_now(upstream->peer, WIRE_LEAVING_FOR_GOOD);
    resolver_release(upstream->resolver);
    enet_packet_destroy(upstream->packet);
    enet_host_destroy(upstream->enet);
    writer_free(&upstream->writer);
    free(upstream);
}

int upstream_socket(const Upstream *upstream)
{
    return upstream->enet->socket;
}

const char *upstream_loss_reason(const Upstream *upstream)
{
    return upstream->loss_reason;
}

void upstream_drop(Upstream *upstream, const char *reason)
{
    if (upstream->peer)
        enet_peer_disconnect_now(upstream->peer, WIRE_LEAVING_FOR_GOOD);
    if (upstream->phase == PHASE_CONNECTED && now_ms() - upstream->connected_ms > PROVEN_MS)
        upstream->retry_ms = FIRST_RETRY_MS;
    snprintf(upstream->loss_reason, sizeof upstream->loss_reason, "%s", reason);
    upstream->peer = NULL;
    upstream->phase = PHASE_WAITING;
    upstream->loss_untold = true;
    upstream->deadline_ms = now_ms() + upstream->retry_ms;
    upstream->retry_ms =
        2 * upstream->retry_ms < LONGEST_RETRY_MS ? 2 * upstream->retry_ms : LONGEST_RETRY_MS;
}

static void send_draft(Upstream *upstream, Channel channel)
{
    const Writer *draft = &upstream->writer;
    ENetPacket *packet = draft->failed ? NULL
                                       : enet_packet_create(draft->bytes, draft->size,
                                                            channel == CHANNEL_RELIABLE
                                                                ? ENET_PACKET_FLAG_RELIABLE
                                                                : ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet && enet_peer_send(upstream->peer, (uint8_t)channel, packet) < 0)
        enet_packet_destroy(packet);
    writer_clear(&upstream->writer);
    enet_host_flush(upstream->enet);
}

static void dial(Upstream *upstream, uint32_t ipv4)
{
    ENetHost *enet = upstream->enet;
    /* Somebody else's connect may hold our one slot. */
    enet_peer_reset(&enet->peers[0]);
    /* ENet 1.3.17 offers the server the peer's MTU, and later versions the host's. */
    enet->mtu = enet->peers[0].mtu = WIRE_MAX_MTU;
    upstream->peer =
        enet_host_connect(enet, &(ENetAddress){ipv4, (uint16_t)upstream->port}, CHANNEL_COUNT, 0);
    upstream->phase = PHASE_DIALLING;
    upstream->deadline_ms = now_ms() + DIAL_MS;
}

/* The name is looked up afresh each time, as a restarted container has a new address. */
static void keep_trying(Upstream *upstream)
{
    uint32_t ipv4 = 0;
    const char *fault = NULL;
    bool is_due = now_ms() >= upstream->deadline_ms;
    if (upstream->phase == PHASE_WAITING && is_due) {
        upstream->resolver = resolver_start(upstream->host);
        upstream->phase = upstream->resolver ? PHASE_RESOLVING : PHASE_WAITING;
    } else if (upstream->phase == PHASE_RESOLVING &&
               resolver_answer(upstream->resolver, &ipv4, &fault)) {
        resolver_release(upstream->resolver);
        upstream->resolver = NULL;
        if (fault)
            upstream_drop(upstream, fault);
        else
            dial(upstream, ipv4);
    } else if (upstream->phase >= PHASE_DIALLING && is_due) {
        upstream_drop(upstream, upstream->phase == PHASE_DIALLING ? "It does not answer"
                                                                  : "It has fallen silent");
    }
}

static void say_hello(Upstream *upstream)
{
    upstream->phase = PHASE_CONNECTED;
    upstream->connected_ms = now_ms();
    /* Or ENet drops our acks whenever the round trip varies. */
    enet_peer_throttle_configure(upstream->peer, 5000, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    hello_encode(&upstream->writer, &upstream->hello);
    send_draft(upstream, CHANNEL_RELIABLE);
}

UpstreamEvent upstream_poll(Upstream *upstream, Writer *message)
{
    enet_packet_destroy(upstream->packet);
    upstream->packet = NULL;
    ENetEvent event;
    while (!upstream->loss_untold && enet_host_service(upstream->enet, &event, 0) > 0) {
        if (!upstream->peer) {
            enet_packet_destroy(event.packet);
            enet_peer_reset(event.peer);
            continue;
        }
        upstream->deadline_ms = now_ms() + SILENCE_MS;
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            upstream->packet = event.packet;
            *message = (Writer){event.packet->data, event.packet->dataLength};
            return UPSTREAM_MESSAGE;
        }
        if (event.type == ENET_EVENT_TYPE_CONNECT)
            say_hello(upstream);
        else
            upstream_drop(upstream, "The connection was lost");
    }
    keep_trying(upstream);
    bool is_lost = upstream->loss_untold;
    upstream->loss_untold = false;
    return is_lost ? UPSTREAM_LOST : UPSTREAM_QUIET;
}

void upstream_ack(Upstream *upstream, const Ack *applied)
{
    bool is_due = ++upstream->packets_unacked >= ACK_EVERY_PACKETS ||
                  now_ms() - upstream->acked_ms >= ACK_EVERY_MS;
    if (!is_due || upstream->phase != PHASE_CONNECTED)
        return;
    ack_encode(&upstream->writer, applied);
    send_draft(upstream, CHANNEL_FAST);
    upstream->packets_unacked = 0;
    upstream->acked_ms = now_ms();
}
