#include "enet_direct.h"

#include "enet_datagram.h"

uint8_t *enet_direct_queue(PeerLink *link, size_t size)
{
    size_t header_size = offsetof(ENetProtocolHeader, sentTime);
    uint8_t *datagram = udp_socket_queue(link->udp, &link->route, header_size + size);
    enet_write_header(
        datagram, link->remote_id,
        (uint16_t)(link->peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
    return datagram + header_size;
}

void enet_direct_send(PeerLink *link, uint8_t channel, const uint8_t *bytes, size_t size)
{
    ENetProtocolSendUnsequenced command = {
        .header = {ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
                   channel},
        .unsequencedGroup = htons(++link->peer->outgoingUnsequencedGroup),
        .dataLength = htons((uint16_t)size),
    };
    uint8_t *room = enet_direct_queue(link, sizeof command + size);
    memcpy(room, &command, sizeof command);
    memcpy(room + sizeof command, bytes, size);
}
