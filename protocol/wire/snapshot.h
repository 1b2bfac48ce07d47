/* The layout of a snapshot packet.
 *
 *   packet  [type, sequence, match, tick, packets in this snapshot, item, …]
 *   item    a block, or a row that starts with its negative tag
 *   block   [sector × 2, record, …]                  what has changed
 *           [sector × 2 + 1, first, end, record, …]  all there is with first <= slot < end
 *   record  slot − the slot before, mask, the numbers of each field in the mask
 *
 * Records lie flat in their block. The first counts its slot from 0, and a mask of 0 is a leave. */
#pragma once

#include "fields.h"
#include "match_info.h"

#define SNAPSHOT_HEADER_ITEMS 5
#define SNAPSHOT_MAX_HEADER_BYTES 24 /* with room for a ROW_MORE_TO_COME */
#define SNAPSHOT_MAX_BYTES 1200

/* So that a block fits a packet at the smallest MTU. */
#define SNAPSHOT_MAX_ITEM_BYTES 512

#define RECORD_MAX_NUMBERS (2 + VALUE_COUNT)

typedef struct SnapshotHeader {
    uint32_t sequence, match, tick;
    int packet_count;
} SnapshotHeader;

void snapshot_header_encode(Writer *writer, SnapshotHeader header, int item_count);
SnapshotHeader snapshot_header_decode(Reader *reader);

/* What the wire takes off an entity's first five values: the sector's corner and the tick. */
typedef struct BlockOrigin {
    int32_t x, y, tick;
} BlockOrigin;

BlockOrigin block_origin(const MatchInfo *info, int sector, uint32_t tick);

/* The mask of a complete record, which leaves out the fields that are zero. */
uint32_t record_complete_mask(const WireEntity *entity);

/* Writes the numbers of the fields in the mask, and returns how many. */
int record_encode(int32_t *numbers, const WireEntity *entity, uint32_t mask, BlockOrigin origin);

/* Reads them from item `at` of a block into `entity`, and returns where the next record starts. */
int record_decode(Reader *reader, const Value *block, int at, const FieldLayout *layout,
                  uint32_t mask, BlockOrigin origin, WireEntity *entity);
