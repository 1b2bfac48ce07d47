#include "enet_screen.h"

/* The most reliable messages that wait behind one that is missing. Later ones are sent again. */
#define MAX_COMMANDS_AHEAD 512

/* ENet cuts only what does not fit the smallest MTU, and into pieces that nearly fill it. */
#define MIN_FRAGMENT_BYTES 256

#define NO_LIMIT LIMIT_COUNT

static size_t payload_size(const ENetProtocol *command)
{
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return ntohs(command->sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        return ntohs(command->sendUnreliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return ntohs(command->sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        return ntohs(command->sendFragment.dataLength);
    default:
        return 0;
    }
}

static Limit judge_fragment(const ENetProtocolSendFragment *fragment)
{
    uint32_t total_bytes = ntohl(fragment->totalLength);
    if (total_bytes > WIRE_MAX_CLIENT_MESSAGE)
        return LIMIT_OVERSIZED_MESSAGE;
    return total_bytes < MIN_FRAGMENT_BYTES ||
                   ntohl(fragment->fragmentCount) > total_bytes / MIN_FRAGMENT_BYTES + 1
               ? LIMIT_STRAY_DATAGRAM
               : NO_LIMIT;
}

static Limit judge_turn(const ENetPeer *peer, ENetProtocolCommandHeader header, int most_ahead)
{
    if (header.channelID >= peer->channelCount)
        return LIMIT_STRAY_DATAGRAM;
    int ahead = (int16_t)(ntohs(header.reliableSequenceNumber) -
                          peer->channels[header.channelID].incomingReliableSequenceNumber);
    return ahead > most_ahead ? LIMIT_OUT_OF_ORDER : NO_LIMIT;
}

static Limit judge_command(const ENetPeer *peer, const ENetProtocol *command)
{
    if (payload_size(command) > WIRE_MAX_CLIENT_MESSAGE)
        return LIMIT_OVERSIZED_MESSAGE;
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return judge_turn(peer, command->header, MAX_COMMANDS_AHEAD);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        return judge_turn(peer, command->header, 0);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        return judge_fragment(&command->sendFragment);
    default:
        return NO_LIMIT;
    }
}

/* Returns its size with its payload, or 0 if the datagram has no whole command there. */
static size_t read_command(const ENetHost *enet, size_t offset, ENetProtocol *command)
{
    size_t left = enet->receivedDataLength - offset;
    memset(command, 0, sizeof *command);
    memcpy(command, enet->receivedData + offset, left < sizeof *command ? left : sizeof *command);
    if ((command->header.command & ENET_PROTOCOL_COMMAND_MASK) >= ENET_PROTOCOL_COMMAND_COUNT)
        return 0;
    size_t size = enet_protocol_command_size(command->header.command) + payload_size(command);
    return size <= left ? size : 0;
}

static const ENetPeer *find_sender(const ENetHost *enet, size_t peer_id)
{
    const ENetPeer *peer = peer_id < enet->peerCount ? &enet->peers[peer_id] : NULL;
    return peer && peer->state != ENET_PEER_STATE_DISCONNECTED &&
                   peer->address.host == enet->receivedAddress.host &&
                   peer->address.port == enet->receivedAddress.port
               ? peer
               : NULL;
}

Screening enet_screen(const ENetHost *enet)
{
    static const Screening STRAY = {.limit = LIMIT_STRAY_DATAGRAM};
    if (enet->receivedDataLength < sizeof(ENetProtocolHeader))
        return STRAY;
    unsigned flags = (unsigned)enet->receivedData[0] << 8 | enet->receivedData[1];
    size_t peer_id = flags & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    size_t offset = flags & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME
                        ? sizeof(ENetProtocolHeader)
                        : offsetof(ENetProtocolHeader, sentTime);
    ENetProtocol command;
    size_t size = read_command(enet, offset, &command);
    if (size == 0 || flags & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED)
        return STRAY;
    if (peer_id == ENET_PROTOCOL_MAXIMUM_PEER_ID)
        return (command.header.command & ENET_PROTOCOL_COMMAND_MASK) ==
                       ENET_PROTOCOL_COMMAND_CONNECT
                   ? (Screening){true, offset + size, LIMIT_STRAY_DATAGRAM}
                   : STRAY;

    const ENetPeer *peer = find_sender(enet, peer_id);
    if (!peer)
        return STRAY;
    for (; size > 0; size = read_command(enet, offset, &command)) {
        Limit limit = judge_command(peer, &command);
        if (limit != NO_LIMIT)
            return (Screening){false, offset, limit};
        offset += size;
    }
    return (Screening){false, offset, LIMIT_STRAY_DATAGRAM};
}
