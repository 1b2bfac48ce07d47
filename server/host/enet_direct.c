#include "enet_direct.h"

#include "message_types.h"

#include <assert.h>
#include <string.h>

void enet_direct_send(ENetPeer *peer, uint8_t channel, const uint8_t *bytes, size_t size)
{
    /* Without a time, ENet's header is only the peer's id and session. */
    uint16_t header =
        htons((uint16_t)(peer->outgoingPeerID | peer->outgoingSessionID
                                                    << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
    ENetProtocolSendUnsequenced command = {
        .header = {ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
                   channel},
        .unsequencedGroup = htons(++peer->outgoingUnsequencedGroup),
        .dataLength = htons((uint16_t)size),
    };
    uint8_t datagram[WIRE_MAX_MTU];
    size_t total = sizeof header + sizeof command + size;
    assert(total <= sizeof datagram);
    memcpy(datagram, &header, sizeof header);
    memcpy(datagram + sizeof header, &command, sizeof command);
    memcpy(datagram + sizeof header + sizeof command, bytes, size);
    struct sockaddr_in address = {AF_INET, htons(peer->address.port), {peer->address.host}};
    if (sendto(peer->host->socket, datagram, total, 0, (struct sockaddr *)&address,
               sizeof address) > 0)
        peer->host->totalSentData += (uint32_t)total;
}
