#include "snapshot.h"

/* Far beyond any real value, and small enough to add an origin to. */
#define MAX_ANCHOR_NUMBER (1 << 24)

void snapshot_header_encode(Writer *writer, SnapshotHeader header, int item_count)
{
    write_array(writer, SNAPSHOT_HEADER_ITEMS + item_count);
    write_int(writer, MESSAGE_SNAPSHOT);
    write_int(writer, header.sequence);
    write_int(writer, header.match);
    write_int(writer, header.tick);
    write_int(writer, header.packet_count);
}

SnapshotHeader snapshot_header_decode(Reader *reader)
{
    const Value *packet = &reader->message;
    if (!value_item(packet, SNAPSHOT_HEADER_ITEMS - 1))
        reader_reject(reader, "a snapshot's header", "four numbers");
    SnapshotHeader header = {.sequence =
                                 (uint32_t)read_int(reader, value_item(packet, 1),
                                                    "the sequence number", 0, UINT32_MAX, 0)};
    header.match = (uint32_t)read_int(reader, value_item(packet, 2), "the match", 0, UINT32_MAX, 0);
    header.tick =
        (uint32_t)read_int(reader, value_item(packet, 3), "the tick", 0, INT32_MAX / 2, 0);
    header.packet_count =
        (int)read_int(reader, value_item(packet, 4), "the packet count", 1, INT32_MAX, 1);
    return header;
}

BlockOrigin block_origin(const MatchInfo *info, int sector, uint32_t tick)
{
    int side = info->sector_m * WIRE_POSITION_STEPS;
    return (BlockOrigin){sector % info->sector_columns * side, sector / info->sector_columns * side,
                         (int32_t)tick};
}

uint32_t record_complete_mask(const WireEntity *entity)
{
    uint32_t mask = 1u << FIELD_ANCHOR | 1u << FIELD_IDENTITY;
    for (int field = 0; field < FIELD_COUNT; field++)
        for (int i = 0; i < WIRE_FIELDS[field].count; i++)
            mask |= (uint32_t)(entity->values[(int)WIRE_FIELDS[field].first + i] != 0) << field;
    return mask;
}

int record_encode(int32_t *numbers, const WireEntity *entity, uint32_t mask, BlockOrigin origin)
{
    int count = 0;
    for (int field = 0; mask >> field != 0; field++)
        for (int i = 0; mask & 1u << field && i < WIRE_FIELDS[field].count; i++)
            numbers[count++] = entity->values[(int)WIRE_FIELDS[field].first + i];
    if (mask & 1u << FIELD_ANCHOR) {
        numbers[VALUE_X] -= origin.x;
        numbers[VALUE_Y] -= origin.y;
        numbers[VALUE_ANCHOR_TICK] = origin.tick - numbers[VALUE_ANCHOR_TICK];
    }
    return count;
}

int record_decode(Reader *reader, const Value *block, int at, const FieldLayout *layout,
                  uint32_t mask, BlockOrigin origin, WireEntity *entity)
{
    if (mask >> layout->field_count != 0)
        reader_reject(reader, "a record's mask", "within the field table");
    for (int field = 0; mask >> field != 0 && reader_is_good(reader); field++) {
        int64_t limit = field == FIELD_ANCHOR ? MAX_ANCHOR_NUMBER : INT32_MAX;
        for (int i = 0; mask & 1u << field && i < layout->value_counts[field]; i++) {
            const Value *number = value_item(block, at++);
            if (!number)
                reader_reject(reader, "a record", "as long as its mask says");
            if (field < FIELD_COUNT)
                entity->values[(int)WIRE_FIELDS[field].first + i] =
                    (int32_t)read_int(reader, number, "a field", -limit, limit, 0);
        }
    }
    if (mask & 1u << FIELD_ANCHOR && reader_is_good(reader)) {
        entity->values[VALUE_X] += origin.x;
        entity->values[VALUE_Y] += origin.y;
        entity->values[VALUE_ANCHOR_TICK] = origin.tick - entity->values[VALUE_ANCHOR_TICK];
    }
    return at;
}
