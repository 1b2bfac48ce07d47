#include "ledger_state.h"

#include "rows.h"

/* An array header, the tag, and a full block's range. */
#define PART_OVERHEAD_BYTES (3 + 5 + 5 + 5)

/* A block in the making, whose records wait here until their part is full. */
typedef struct Cutter {
    Ledger *ledger;
    Block block;
    int sector;
    int first_slot; /* of a full part's range */
    int last_slot;
    int32_t numbers[SNAPSHOT_MAX_ITEM_BYTES];
    int count;
    size_t size;
} Cutter;

static void add_part(Ledger *ledger, Block *block, size_t offset)
{
    Part part = {(uint32_t)offset, (uint32_t)(ledger->bytes.size - offset)};
    if (!LIST_ADD(ledger->parts, part)) {
        ledger->failed = true;
        return;
    }
    block->part_count++;
    block->size += part.size;
}

/* A full part claims every slot up to `end_slot`, so that between them the parts leave no gap. */
static void cut_part(Cutter *cutter, int end_slot)
{
    Writer *bytes = &cutter->ledger->bytes;
    size_t offset = bytes->size;
    bool full = cutter->block.since == SINCE_NOTHING;
    if (!full && cutter->count == 0)
        return;
    write_array(bytes, cutter->count + (full ? 3 : 1));
    write_int(bytes, 2 * cutter->sector + full);
    if (full) {
        write_int(bytes, cutter->first_slot);
        write_int(bytes, end_slot);
    }
    for (int i = 0; i < cutter->count; i++)
        write_int(bytes, cutter->numbers[i]);
    add_part(cutter->ledger, &cutter->block, offset);
    cutter->first_slot = end_slot;
    cutter->last_slot = cutter->count = 0;
    cutter->size = 0;
}

static void add_record(Cutter *cutter, int slot, uint32_t mask)
{
    const Ledger *ledger = cutter->ledger;
    int32_t record[RECORD_MAX_NUMBERS] = {0, (int32_t)mask};
    int count =
        2 + record_encode(record + 2, &ledger->published.entities[slot], mask,
                          block_origin(ledger->stage, cutter->sector, ledger->published.tick));
    size_t size = wire_int_size(slot);
    for (int i = 1; i < count; i++)
        size += wire_int_size(record[i]);
    if (PART_OVERHEAD_BYTES + cutter->size + size > SNAPSHOT_MAX_ITEM_BYTES)
        cut_part(cutter, slot);
    record[0] = slot - cutter->last_slot;
    memcpy(cutter->numbers + cutter->count, record, (size_t)count * sizeof *record);
    cutter->count += count;
    cutter->size += size - wire_int_size(slot) + wire_int_size(record[0]);
    cutter->last_slot = slot;
}

static void add_member(Cutter *cutter, int slot)
{
    const Stamps *stamps = &cutter->ledger->stamps[slot];
    int32_t since = cutter->block.since;
    if (stamps->newest <= since)
        return;
    uint32_t mask = 0;
    for (int field = 0; field < FIELD_COUNT; field++)
        mask |= (uint32_t)(stamps->fields[field] > since) << field;
    add_record(cutter, slot,
               stamps->entered > since
                   ? record_complete_mask(&cutter->ledger->published.entities[slot])
                   : mask);
}

/* Members and leaves merge in the order of their slots. One that has come back needs no leave. */
static void add_records(Cutter *cutter)
{
    const Sector *sector = &cutter->ledger->sectors[cutter->sector];
    const int32_t *members = cutter->ledger->members + sector->first_member;
    int next = 0;
    for (int i = 0; i < sector->leaves.count && cutter->block.since != SINCE_NOTHING; i++) {
        Leave leave = sector->leaves.items[i];
        while (next < sector->member_count && members[next] < leave.slot)
            add_member(cutter, members[next++]);
        bool came_back = next < sector->member_count && members[next] == leave.slot;
        if (leave.tick > cutter->block.since && !came_back)
            add_record(cutter, leave.slot, 0);
    }
    while (next < sector->member_count)
        add_member(cutter, members[next++]);
}

static Block encode_sector(Ledger *ledger, int sector, int32_t since, bool with_records)
{
    Cutter cutter;
    cutter.ledger = ledger;
    cutter.block = (Block){.since = since, .first_part = ledger->parts.count};
    cutter.sector = sector;
    cutter.first_slot = cutter.last_slot = cutter.count = 0;
    cutter.size = 0;
    if (with_records)
        add_records(&cutter);
    cut_part(&cutter, ledger->stage->slot_count);
    return cutter.block;
}

/* Each row is a part of its own. */
static Block encode_board(Ledger *ledger, int32_t since)
{
    const SalientScene *scene = &ledger->published;
    Block block = {.since = since, .first_part = ledger->parts.count};
    Writer *bytes = &ledger->bytes;
    size_t offset = bytes->size;
    if (ledger->score_changed > since) {
        score_row_encode(bytes, &scene->score);
        add_part(ledger, &block, offset);
    }
    for (int i = 0; i < ledger->stage->match.point_count; i++) {
        offset = bytes->size;
        if (ledger->points_changed[i] > since) {
            point_row_encode(bytes, i, &scene->points[i]);
            add_part(ledger, &block, offset);
        }
    }
    for (int i = 0; i < ledger->stage->match.team_count; i++) {
        offset = bytes->size;
        /* A team that has never had an order in this view has nothing to say. */
        if (ledger->teams_changed[i] > since &&
            (ledger->teams_changed[i] > 0 || scene->teams[i].order.kind != SALIENT_NO_ORDER)) {
            team_row_encode(bytes, i, &scene->teams[i].order);
            add_part(ledger, &block, offset);
        }
    }
    return block;
}

Block ledger_block(Ledger *ledger, int sector, int32_t since)
{
    bool is_board = sector == ledger_board_sector(ledger->stage);
    if (!is_board && (int32_t)ledger->published.tick - since > LEDGER_MEMORY_TICKS)
        since = SINCE_NOTHING;
    int *newest = &ledger->sectors[sector].newest_block;
    for (int cached = *newest; cached != 0; cached = ledger->cache.items[cached - 1].older)
        if (ledger->cache.items[cached - 1].block.since == since)
            return ledger->cache.items[cached - 1].block;

    Block block =
        is_board ? encode_board(ledger, since) : encode_sector(ledger, sector, since, true);
    ledger->blocks_encoded++;
    if (LIST_ADD(ledger->cache, (CachedBlock){block, *newest}))
        *newest = ledger->cache.count;
    return block;
}

Block ledger_empty_block(Ledger *ledger, int sector)
{
    return encode_sector(ledger, sector, SINCE_NOTHING, false);
}
