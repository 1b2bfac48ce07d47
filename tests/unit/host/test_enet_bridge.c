#include "transport/enet/enet_bridge.h"

#include <criterion/criterion.h>

#define PEERS (8 * UDP_RECEIVE_BATCH)

static bool admit_all(void *self, UdpDatagram *datagram)
{
    (void)self, (void)datagram;
    return true;
}

static void count_datagram(void *count, const uint8_t *bytes, size_t size)
{
    (void)bytes, (void)size;
    ++*(int *)count;
}

static void ignore_event(void *self, const ENetEvent *event)
{
    (void)self, (void)event;
}

static void write_connect(UdpDatagram *datagram, uint16_t port)
{
    ENetProtocolHeader header = {
        htons(ENET_PROTOCOL_MAXIMUM_PEER_ID | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME)};
    ENetProtocolConnect connect = {
        {ENET_PROTOCOL_COMMAND_CONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE, 0xFF, htons(1)},
        .channelCount = htonl(CHANNEL_COUNT)};
    datagram->route.remote = (struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    datagram->size = sizeof header + sizeof connect;
    memcpy(datagram->bytes, &header, sizeof header);
    memcpy(datagram->bytes + sizeof header, &connect, sizeof connect);
}

Test(enet_bridge, loses_nothing_when_one_call_sends_more_than_the_pair_holds)
{
    static UdpDatagram datagrams[UDP_RECEIVE_BATCH];
    UdpDatagram *batch[UDP_RECEIVE_BATCH];
    for (int i = 0; i < UDP_RECEIVE_BATCH; i++)
        batch[i] = &datagrams[i];
    int sent = 0;
    EnetBridge *bridge = enet_bridge_create(
        PEERS, (EnetBridgeOwner){&sent, admit_all, count_datagram, ignore_event});
    cr_assert(bridge);
    for (int first = 0; first < PEERS; first += UDP_RECEIVE_BATCH) {
        for (int i = 0; i < UDP_RECEIVE_BATCH; i++)
            write_connect(batch[i], 1 + first + i);
        enet_bridge_service(bridge, batch, UDP_RECEIVE_BATCH);
    }
    cr_assert_geq(sent, PEERS, "each connect is answered");

    sent = 0;
    enet_time_set(enet_time_get() + 4000);
    enet_bridge_service(bridge, NULL, 0);
    cr_assert_eq(sent, PEERS, "%d answers were sent again", sent);
    enet_bridge_destroy(bridge);
}
