#include "packing.h"

#include "change_tracker_state.h"
#include "rows.h"

/* A place in the list of parcels' parts. */
typedef struct Cursor {
    int due, part;
} Cursor;

/* The part at the cursor, or NULL at the end. */
static const Part *peek(const Packing *packing, const ChangeTracker *tracker, Cursor *cursor)
{
    for (; cursor->due < packing->due.count; *cursor = (Cursor){cursor->due + 1, 0}) {
        const Block *block = &packing->due.items[cursor->due].block;
        if (cursor->part < block->part_count)
            return &tracker->parts.items[block->first_part + cursor->part];
    }
    return NULL;
}

/* Moves the cursor past the parts that fit one packet, and counts them. */
static int fill_packet(const Packing *packing, const ChangeTracker *tracker, Cursor *cursor,
                       size_t room)
{
    int count = 0;
    for (const Part *part = peek(packing, tracker, cursor); part && part->size <= room;
         part = peek(packing, tracker, cursor)) {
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

static int count_packets(const Packing *packing, const ChangeTracker *tracker,
                         const Dispatch *dispatch)
{
    Cursor cursor = {0};
    int count = 0;
    do
        fill_packet(packing, tracker, &cursor, room_in_packet(dispatch, count++));
    while (peek(packing, tracker, &cursor));
    return count;
}

/* Returns false when memory runs out. */
static bool make_packet(Packing *packing, const ChangeTracker *tracker, const Dispatch *dispatch,
                        SnapshotHeader header, int index, Cursor *cursor, SentPackets *sent)
{
    Writer *packet = &packing->packet;
    Cursor end = *cursor;
    int part_count = fill_packet(packing, tracker, &end, room_in_packet(dispatch, index));
    int own_count = index == 0 ? dispatch->own_row_count : 0;
    writer_clear(packet);
    snapshot_header_encode(packet, header, part_count + own_count + packing->has_more_to_come);
    if (packing->has_more_to_come) {
        write_array(packet, 1);
        write_int(packet, ROW_MORE_TO_COME);
    }
    if (own_count > 0)
        write_raw(packet, dispatch->own_rows->bytes, dispatch->own_rows->size);

    /* Parts that were encoded one after another go in one copy. */
    Part run = {0};
    bool tracked = sent_packets_add(sent, header.sequence, dispatch->now_ms);
    for (int i = 0; i < part_count && tracked; i++, cursor->part++) {
        const Part *part = peek(packing, tracker, cursor);
        const DueBlock *due = &packing->due.items[cursor->due];
        if (run.size > 0 && part->offset != run.offset + run.size) {
            write_raw(packet, tracker->bytes.bytes + run.offset, run.size);
            run.size = 0;
        }
        run = (Part){run.size > 0 ? run.offset : part->offset, run.size + part->size};
        if (i == 0 || cursor->part == 0)
            tracked = sent_packets_add_sector(sent, (SentSector){due->sector, due->block.since});
    }
    if (run.size > 0)
        write_raw(packet, tracker->bytes.bytes + run.offset, run.size);
    return tracked && !packet->failed;
}

Packed packing_send(Packing *packing, const ChangeTracker *tracker, const Dispatch *dispatch,
                    SnapshotHeader header, SentPackets *sent)
{
    Packed packed = {0};
    Cursor cursor = {0};
    header.packet_count = count_packets(packing, tracker, dispatch);
    for (; packed.packets < header.packet_count; packed.packets++, header.sequence++) {
        packed.failed =
            !make_packet(packing, tracker, dispatch, header, packed.packets, &cursor, sent);
        if (packed.failed)
            break;
        dispatch->send(dispatch->receiver, packing->packet.bytes, packing->packet.size);
        packed.bytes += packing->packet.size;
    }
    return packed;
}
