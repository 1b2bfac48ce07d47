#include "enet_bridge.h"

#include <errno.h>

/* The pair holds some 90 full datagrams by default, and ENet may send thousands in one call. */
#define COLLECT_BATCH 32

struct EnetBridge {
    ENetHost *enet;
    EnetBridgeOwner owner;
    int our_end;

    UdpDatagram **unread;
    int unread_count;
    int placeholder_count; /* in the pair, each for one of those */
    uint8_t placeholder;
    struct iovec placeholder_span;
    struct mmsghdr placeholders[UDP_RECEIVE_BATCH];

    int uncollected_count;
    struct mmsghdr collected[COLLECT_BATCH];
    struct iovec collected_spans[COLLECT_BATCH];
    uint8_t collected_bytes[COLLECT_BATCH][WIRE_MAX_MTU];
};

void enet_bridge_collect(EnetBridge *bridge)
{
    if (bridge->uncollected_count == 0)
        return;
    int count =
        recvmmsg(bridge->our_end, bridge->collected, (unsigned)bridge->uncollected_count, 0, NULL);
    bridge->uncollected_count = 0;
    for (int i = 0; i < count; i++)
        bridge->owner.send(bridge->owner.self, bridge->collected_bytes[i],
                           bridge->collected[i].msg_len);
}

/* ENet offers each datagram to its compressor just before sending it, which is our only chance to
 * empty the pair in the middle of a call. Returning 0 leaves the datagram as it is. */
static size_t before_send(void *context, const ENetBuffer *buffers, size_t buffer_count,
                          size_t size, enet_uint8 *compressed, // NOLINT: ENet sets the signature
                          size_t capacity)
{
    (void)buffers, (void)buffer_count, (void)size, (void)compressed, (void)capacity;
    EnetBridge *bridge = context;
    if (bridge->uncollected_count == COLLECT_BATCH)
        enet_bridge_collect(bridge);
    bridge->uncollected_count++;
    return 0;
}

/* Returns 1 to have ENet ignore the datagram. */
static int on_placeholder(ENetHost *enet, ENetEvent *event)
{
    (void)event;
    EnetBridge *bridge = enet->compressor.context;
    UdpDatagram *datagram = *bridge->unread++;
    const struct sockaddr_in *sender = &datagram->route.remote;
    bridge->unread_count--;
    bridge->placeholder_count--;
    enet->receivedAddress = (ENetAddress){sender->sin_addr.s_addr, ntohs(sender->sin_port)};
    if (!bridge->owner.admit(bridge->owner.self, datagram))
        return 1;
    enet->receivedData = datagram->bytes;
    enet->receivedDataLength = datagram->size;
    return 0;
}

static void add_placeholders(EnetBridge *bridge)
{
    if (bridge->placeholder_count > 0 || bridge->unread_count == 0)
        return;
    int added = sendmmsg(bridge->our_end, bridge->placeholders, (unsigned)bridge->unread_count, 0);
    if (added > 0)
        bridge->placeholder_count = added;
    else
        bridge->unread_count = 0; /* The kernel has no memory, so they are lost. */
}

int enet_bridge_service(EnetBridge *bridge, UdpDatagram **datagrams, int count)
{
    bridge->unread = datagrams;
    bridge->unread_count = count;
    int calls = 0;
    /* A connect or disconnect ends a service call early, with datagrams still unread. */
    do {
        add_placeholders(bridge);
        ENetEvent event;
        for (int found = enet_host_service(bridge->enet, &event, 0); found > 0;
             found = enet_host_check_events(bridge->enet, &event))
            bridge->owner.handle(bridge->owner.self, &event);
        calls++;
    } while (bridge->unread_count > 0);
    enet_bridge_collect(bridge);
    return calls;
}

static void prepare_headers(EnetBridge *bridge)
{
    bridge->placeholder_span = (struct iovec){&bridge->placeholder, 1};
    for (int i = 0; i < UDP_RECEIVE_BATCH; i++)
        bridge->placeholders[i].msg_hdr =
            (struct msghdr){.msg_iov = &bridge->placeholder_span, .msg_iovlen = 1};
    for (int i = 0; i < COLLECT_BATCH; i++) {
        bridge->collected_spans[i] = (struct iovec){bridge->collected_bytes[i], WIRE_MAX_MTU};
        bridge->collected[i].msg_hdr =
            (struct msghdr){.msg_iov = &bridge->collected_spans[i], .msg_iovlen = 1};
    }
}

EnetBridge *enet_bridge_create(size_t peer_count, EnetBridgeOwner owner)
{
    EnetBridge *bridge = calloc(1, sizeof *bridge);
    ENetHost *enet = bridge && enet_initialize() == 0
                         ? enet_host_create(NULL, peer_count, CHANNEL_COUNT, 0, 0)
                         : NULL;
    int ends[2];
    if (!enet || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends) != 0) {
        int error = errno;
        enet_host_destroy(enet);
        free(bridge);
        errno = error;
        return NULL;
    }
    enet_socket_destroy(enet->socket);
    enet->socket = ends[0];
    enet->intercept = on_placeholder;
    enet_host_compress(enet, &(ENetCompressor){.context = bridge, .compress = before_send});
    bridge->enet = enet;
    bridge->owner = owner;
    bridge->our_end = ends[1];
    prepare_headers(bridge);
    return bridge;
}

void enet_bridge_destroy(EnetBridge *bridge)
{
    if (!bridge)
        return;
    enet_host_destroy(bridge->enet);
    enet_socket_destroy(bridge->our_end);
    free(bridge);
}

ENetHost *enet_bridge_host(const EnetBridge *bridge)
{
    return bridge->enet;
}
