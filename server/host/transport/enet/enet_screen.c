#include "enet_screen.h"

#include "enet_datagram.h"

/* The most reliable messages that wait behind one that is missing. Later ones are sent again. */
#define MAX_COMMANDS_AHEAD 512

/* The most that those may add up to. Only a commander has reason to send many at once. */
#define MAX_WAITING_BYTES (32 * 1024)
#define MAX_COMMANDER_WAITING_BYTES (MAX_COMMANDS_AHEAD * WIRE_MAX_CLIENT_MESSAGE)

/* ENet cuts only what does not fit the smallest MTU, and into pieces that nearly fill it. */
#define MIN_FRAGMENT_BYTES 256

static bool has_room_to_wait(const PeerLink *link)
{
    const Session *session = link->link.session;
    bool commands = session && session->welcomed && session->identity.role == SALIENT_COMMANDER;
    return link->peer->totalWaitingData <
           (size_t)(commands ? MAX_COMMANDER_WAITING_BYTES : MAX_WAITING_BYTES);
}

/* The message whose turn it is always gets in, as it is what empties the queue. */
static Limit judge_turn(const PeerLink *link, uint8_t channel, uint16_t sequence, int most_ahead)
{
    if (channel >= link->peer->channelCount)
        return LIMIT_STRAY_DATAGRAM;
    int ahead = (int16_t)(sequence - link->peer->channels[channel].incomingReliableSequenceNumber);
    return ahead > most_ahead || (ahead > 1 && !has_room_to_wait(link)) ? LIMIT_OUT_OF_ORDER
                                                                        : SCREEN_NO_LIMIT;
}

static Limit judge_fragment(const PeerLink *link, const ENetProtocol *command)
{
    const ENetProtocolSendFragment *fragment = &command->sendFragment;
    uint32_t total_bytes = ntohl(fragment->totalLength);
    if (total_bytes > WIRE_MAX_CLIENT_MESSAGE)
        return LIMIT_OVERSIZED_MESSAGE;
    if (total_bytes < MIN_FRAGMENT_BYTES ||
        ntohl(fragment->fragmentCount) > total_bytes / MIN_FRAGMENT_BYTES + 1)
        return LIMIT_STRAY_DATAGRAM;
    if (enet_command_type(command) == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT)
        return has_room_to_wait(link) ? SCREEN_NO_LIMIT : LIMIT_OUT_OF_ORDER;
    return judge_turn(link, command->header.channelID, ntohs(fragment->startSequenceNumber),
                      MAX_COMMANDS_AHEAD);
}

static Limit judge_command(const PeerLink *link, const ENetProtocol *command)
{
    uint8_t channel = command->header.channelID;
    uint16_t sequence = ntohs(command->header.reliableSequenceNumber);
    if (enet_payload_size(command) > WIRE_MAX_CLIENT_MESSAGE)
        return LIMIT_OVERSIZED_MESSAGE;
    switch (enet_command_type(command)) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return judge_turn(link, channel, sequence, MAX_COMMANDS_AHEAD);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        return judge_turn(link, channel, sequence, 0);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        return judge_fragment(link, command);
    default:
        return SCREEN_NO_LIMIT;
    }
}

/* Keeps the good commands that follow a bad one: among them may be the one whose turn it is. */
static Limit cut_bad_commands(const PeerLink *link, UdpDatagram *datagram, size_t offset)
{
    Limit broken = SCREEN_NO_LIMIT;
    size_t kept = offset;
    ENetProtocol command;
    size_t size = 0;
    while (
        (size = enet_read_command(datagram->bytes + offset, datagram->size - offset, &command))) {
        Limit limit = judge_command(link, &command);
        if (limit == SCREEN_NO_LIMIT) {
            memmove(datagram->bytes + kept, datagram->bytes + offset, size);
            kept += size;
        } else if (broken == SCREEN_NO_LIMIT) {
            broken = limit;
        }
        offset += size;
    }
    bool has_stray_end = offset < datagram->size;
    datagram->size = kept;
    return has_stray_end && broken == SCREEN_NO_LIMIT ? LIMIT_STRAY_DATAGRAM : broken;
}

Screening enet_screen(const ENetHost *enet, PeerLink *links, UdpDatagram *datagram)
{
    static const Screening STRAY = {.limit = LIMIT_STRAY_DATAGRAM};
    if (datagram->is_oversized)
        return (Screening){.limit = LIMIT_OVERSIZED_DATAGRAM};
    EnetHeader header = enet_read_header(datagram->bytes, datagram->size);
    ENetProtocol first;
    size_t first_size =
        enet_read_command(datagram->bytes + header.size, datagram->size - header.size, &first);
    if (header.size == 0 || first_size == 0 || header.flags & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED)
        return STRAY;
    if (header.peer_id == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        if (enet_command_type(&first) != ENET_PROTOCOL_COMMAND_CONNECT)
            return STRAY;
        bool has_more = header.size + first_size < datagram->size;
        datagram->size = header.size + first_size;
        return (Screening){true, NULL, has_more ? LIMIT_STRAY_DATAGRAM : SCREEN_NO_LIMIT};
    }
    if (header.peer_id >= enet->peerCount || !peer_link_is_sender(&links[header.peer_id], datagram))
        return STRAY;
    PeerLink *sender = &links[header.peer_id];
    return (Screening){false, sender, cut_bad_commands(sender, datagram, header.size)};
}
