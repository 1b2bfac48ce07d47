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

/* ENet remembers which numbers it has seen in one block of them, the newest. */
static bool note_if_new(ENetPeer *peer, uint16_t number)
{
    uint16_t index = number % ENET_PEER_UNSEQUENCED_WINDOW_SIZE;
    uint16_t block = (uint16_t)(number - index);
    uint16_t ahead = (uint16_t)(number - peer->incomingUnsequencedGroup);
    if (ahead >= ENET_PEER_FREE_UNSEQUENCED_WINDOWS * ENET_PEER_UNSEQUENCED_WINDOW_SIZE)
        return false;
    if (block != peer->incomingUnsequencedGroup)
        memset(peer->unsequencedWindow, 0, sizeof peer->unsequencedWindow);
    peer->incomingUnsequencedGroup = block;
    uint32_t *word = &peer->unsequencedWindow[index / 32];
    uint32_t bit = UINT32_C(1) << index % 32;
    bool is_new = !(*word & bit);
    *word |= bit;
    return is_new;
}

DirectPacket enet_direct_receive(const ENetHost *enet, PeerLink *links, const UdpDatagram *datagram)
{
    static const DirectPacket FOR_ENET = {0};
    EnetHeader header = enet_read_header(datagram->bytes, datagram->size);
    if (header.size == 0 || header.peer_id >= enet->peerCount || datagram->is_oversized)
        return FOR_ENET;
    PeerLink *link = &links[header.peer_id];
    ENetPeer *peer = link->peer;
    if (peer->state != ENET_PEER_STATE_CONNECTED || !peer_link_is_sender(link, datagram) ||
        header.flags != peer->incomingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT)
        return FOR_ENET;
    ENetProtocol command;
    size_t rest = datagram->size - header.size;
    if (enet_read_command(datagram->bytes + header.size, rest, &command) != rest ||
        enet_command_type(&command) != ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED ||
        command.header.channelID >= peer->channelCount ||
        enet_payload_size(&command) > WIRE_MAX_CLIENT_MESSAGE)
        return FOR_ENET;
    size_t size = enet_payload_size(&command);
    bool is_new = note_if_new(peer, ntohs(command.sendUnsequenced.unsequencedGroup));
    return (DirectPacket){link, is_new ? datagram->bytes + datagram->size - size : NULL, size};
}
