#include "udp_socket.h"

#include <arpa/inet.h>
#include <assert.h>
#include <errno.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* Few enough that they are sent while their bytes are still in the cache. */
#define SEND_BATCH 16

/* What a message header points to, besides the bytes. */
typedef struct Envelope {
    struct sockaddr_in remote;
    struct iovec span;
    alignas(struct cmsghdr) uint8_t control[CMSG_SPACE(sizeof(struct in_pktinfo))];
} Envelope;

struct UdpSocket {
    int descriptor, port;
    uint64_t *sent_bytes;

    int queued;
    struct mmsghdr outgoing[SEND_BATCH];
    Envelope outgoing_envelopes[SEND_BATCH];
    uint8_t outgoing_bytes[SEND_BATCH][WIRE_MAX_MTU];

    struct mmsghdr incoming[UDP_RECEIVE_BATCH];
    Envelope incoming_envelopes[UDP_RECEIVE_BATCH];
    UdpDatagram received[UDP_RECEIVE_BATCH];
};

static struct msghdr header_for(Envelope *envelope, void *bytes, size_t size)
{
    envelope->span = (struct iovec){bytes, size};
    return (struct msghdr){.msg_name = &envelope->remote,
                           .msg_namelen = sizeof envelope->remote,
                           .msg_iov = &envelope->span,
                           .msg_iovlen = 1,
                           .msg_control = envelope->control,
                           .msg_controllen = sizeof envelope->control};
}

static void prepare_to_receive(UdpSocket *udp, int index)
{
    udp->incoming[index].msg_hdr = header_for(&udp->incoming_envelopes[index],
                                              udp->received[index].bytes, UDP_MAX_RECEIVED_BYTES);
}

static bool bind_to(UdpSocket *udp, const char *address, int port)
{
    struct sockaddr_in local = {AF_INET, htons((uint16_t)port)};
    inet_pton(AF_INET, address, &local.sin_addr);
    int has_several_addresses = local.sin_addr.s_addr == htonl(INADDR_ANY);
    bool bound =
        setsockopt(udp->descriptor, IPPROTO_IP, IP_PKTINFO, &has_several_addresses,
                   sizeof has_several_addresses) == 0 &&
        bind(udp->descriptor, (struct sockaddr *)&local, sizeof local) == 0 &&
        getsockname(udp->descriptor, (struct sockaddr *)&local, &(socklen_t){sizeof local}) == 0;
    udp->port = ntohs(local.sin_port);
    return bound;
}

UdpSocket *udp_socket_open(const char *address, int port, uint64_t *sent_bytes)
{
    UdpSocket *udp = calloc(1, sizeof *udp);
    if (!udp)
        return NULL;
    udp->sent_bytes = sent_bytes;
    for (int i = 0; i < UDP_RECEIVE_BATCH; i++)
        prepare_to_receive(udp, i);
    udp->descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (udp->descriptor >= 0 && bind_to(udp, address, port))
        return udp;
    int error = errno;
    udp_socket_close(udp);
    errno = error;
    return NULL;
}

void udp_socket_close(UdpSocket *udp)
{
    if (udp && udp->descriptor >= 0)
        close(udp->descriptor);
    free(udp);
}

int udp_socket_descriptor(const UdpSocket *udp)
{
    return udp->descriptor;
}

int udp_socket_port(const UdpSocket *udp)
{
    return udp->port;
}

int udp_socket_widen_buffers(UdpSocket *udp, int bytes)
{
    int granted = 0;
    setsockopt(udp->descriptor, SOL_SOCKET, SO_RCVBUF, &bytes, sizeof bytes);
    setsockopt(udp->descriptor, SOL_SOCKET, SO_SNDBUF, &bytes, sizeof bytes);
    getsockopt(udp->descriptor, SOL_SOCKET, SO_RCVBUF, &granted, &(socklen_t){sizeof granted});
    return granted;
}

/* IP_PKTINFO is the only control message that the socket asks for. */
static struct in_addr dialled_address(const struct msghdr *header)
{
    const struct cmsghdr *control = CMSG_FIRSTHDR(header);
    struct in_pktinfo info = {0};
    if (control)
        memcpy(&info, CMSG_DATA(control), sizeof info);
    return info.ipi_spec_dst;
}

int udp_socket_receive(UdpSocket *udp, UdpDatagram **datagrams)
{
    int count = recvmmsg(udp->descriptor, udp->incoming, UDP_RECEIVE_BATCH, 0, NULL);
    for (int i = 0; i < count; i++) {
        const struct msghdr *header = &udp->incoming[i].msg_hdr;
        UdpDatagram *datagram = &udp->received[i];
        datagram->route = (UdpRoute){udp->incoming_envelopes[i].remote, dialled_address(header)};
        datagram->is_oversized = header->msg_flags & MSG_TRUNC;
        datagram->size = udp->incoming[i].msg_len;
        prepare_to_receive(udp, i);
    }
    *datagrams = udp->received;
    return count < 0 ? 0 : count;
}

static void set_source_address(struct msghdr *header, struct in_addr local)
{
    struct in_pktinfo info = {.ipi_spec_dst = local};
    struct cmsghdr *control = header->msg_control;
    *control = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof info), .cmsg_level = IPPROTO_IP, .cmsg_type = IP_PKTINFO};
    memcpy(CMSG_DATA(control), &info, sizeof info);
}

uint8_t *udp_socket_queue(UdpSocket *udp, const UdpRoute *route, size_t size)
{
    assert(size <= WIRE_MAX_MTU);
    if (udp->queued == SEND_BATCH)
        udp_socket_flush(udp);
    int index = udp->queued++;
    struct msghdr *header = &udp->outgoing[index].msg_hdr;
    udp->outgoing_envelopes[index].remote = route->remote;
    *header = header_for(&udp->outgoing_envelopes[index], udp->outgoing_bytes[index], size);
    if (route->local.s_addr != 0)
        set_source_address(header, route->local);
    else
        header->msg_controllen = 0;
    return udp->outgoing_bytes[index];
}

void udp_socket_flush(UdpSocket *udp)
{
    for (int done = 0; done < udp->queued;) {
        struct mmsghdr *rest = udp->outgoing + done;
        int sent = sendmmsg(udp->descriptor, rest, (unsigned)(udp->queued - done), 0);
        for (int i = 0; i < sent; i++)
            *udp->sent_bytes += rest[i].msg_len;
        /* One that fails, as for a client without a route, must not hold up the others. */
        done += sent > 0 ? sent : 1;
    }
    udp->queued = 0;
}
