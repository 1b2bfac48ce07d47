#include "subscription_state.h"

/* What a packet costs beyond its own bytes: IP, UDP and ENet. */
#define PACKET_OVERHEAD_BYTES (WIRE_UDP_IP_OVERHEAD + 12)

/* A place in the list of parcels' parts. */
typedef struct Cursor {
    int parcel, part;
} Cursor;

/* The part at the cursor, or NULL at the end. */
static const Part *peek(const Subscription *subscription, const Ledger *ledger, Cursor *cursor)
{
    for (; cursor->parcel < subscription->parcels.count;
         *cursor = (Cursor){cursor->parcel + 1, 0}) {
        const Block *block = &subscription->parcels.items[cursor->parcel].block;
        if (cursor->part < block->part_count)
            return ledger_part(ledger, block->first_part + cursor->part);
    }
    return NULL;
}

/* Moves the cursor past the parts that fit one packet, and counts them. */
static int fill_packet(const Subscription *subscription, const Ledger *ledger, Cursor *cursor,
                       size_t room)
{
    int count = 0;
    for (const Part *part = peek(subscription, ledger, cursor); part && part->size <= room;
         part = peek(subscription, ledger, cursor)) {
        room -= part->size;
        cursor->part++;
        count++;
    }
    return count;
}

/* The client's own rows go in the first packet. */
static size_t room_in_packet(const Dispatch *dispatch, int index)
{
    size_t limit =
        dispatch->packet_limit < SNAPSHOT_MAX_BYTES ? dispatch->packet_limit : SNAPSHOT_MAX_BYTES;
    return limit - SNAPSHOT_MAX_HEADER_BYTES -
           (index == 0 && dispatch->own_row_count > 0 ? dispatch->own_rows->size : 0);
}

static int count_packets(const Subscription *subscription, const Ledger *ledger,
                         const Dispatch *dispatch)
{
    Cursor cursor = {0};
    int count = 0;
    do
        fill_packet(subscription, ledger, &cursor, room_in_packet(dispatch, count++));
    while (peek(subscription, ledger, &cursor));
    return count;
}

static void send_packet(Subscription *subscription, const Ledger *ledger, const Dispatch *dispatch,
                        SnapshotHeader header, int index, Cursor *cursor)
{
    Writer *packet = &subscription->packet;
    Cursor end = *cursor;
    int part_count = fill_packet(subscription, ledger, &end, room_in_packet(dispatch, index));
    int own_count = index == 0 ? dispatch->own_row_count : 0;
    writer_clear(packet);
    snapshot_header_encode(packet, header, part_count + own_count);
    if (own_count > 0)
        write_raw(packet, dispatch->own_rows->bytes, dispatch->own_rows->size);

    bool tracked = flights_launch(&subscription->flights, header.sequence, dispatch->now_ms);
    for (int i = 0; i < part_count && tracked; i++, cursor->part++) {
        const Part *part = peek(subscription, ledger, cursor);
        const Parcel *parcel = &subscription->parcels.items[cursor->parcel];
        write_raw(packet, ledger_bytes(ledger) + part->offset, part->size);
        if (i == 0 || cursor->part == 0)
            tracked =
                flights_load(&subscription->flights, (Cargo){parcel->sector, parcel->block.since});
    }
    subscription->failed |= !tracked || packet->failed;
    if (subscription->failed)
        return;
    dispatch->send(dispatch->receiver, packet->bytes, packet->size);
    subscription->credit_bytes -= (double)(packet->size + PACKET_OVERHEAD_BYTES);
    subscription->stats.packets++;
    subscription->stats.bytes += packet->size;
}

void subscription_pack(Subscription *subscription, const Ledger *ledger, const Dispatch *dispatch)
{
    SnapshotHeader header = {.match = subscription->stage->match.number,
                             .tick = ledger_tick(ledger),
                             .packet_count = count_packets(subscription, ledger, dispatch)};
    Cursor cursor = {0};
    for (int index = 0; index < header.packet_count && !subscription->failed; index++) {
        header.sequence = subscription->next_sequence++;
        send_packet(subscription, ledger, dispatch, header, index, &cursor);
    }
}
