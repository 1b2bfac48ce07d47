/* The change tracker from the inside: change_tracker.c stamps changes, and blocks.c encodes them.
 */
#pragma once

#include "packing.h"
#include "replication/change_tracker.h"

typedef struct Stamps {
    int32_t entered; /* its sector, this view or its slot */
    int32_t newest;
    int32_t fields[FIELD_COUNT];
} Stamps;

typedef struct Leave {
    int32_t slot, tick;
} Leave;

typedef struct Sector {
    int32_t changed;
    int first_member, member_count;
    LIST(Leave) leaves; /* in the order of their slots */
    int newest_block;   /* one more than an index into the cache, or 0 */
} Sector;

typedef struct CachedBlock {
    Block block;
    int older; /* of the same sector, likewise */
} CachedBlock;

struct ChangeTracker {
    const MatchInfo *info;
    SalientScene published;
    bool has_published, failed;
    Stamps *stamps; /* by slot */
    Sector *sectors;
    int sector_count;      /* with the board */
    int32_t *members;      /* the slots that are present, by sector and then in order */
    int32_t *rows_changed; /* of the board */

    LIST(CachedBlock) cache;
    LIST(Part) parts;
    Writer bytes;
    uint64_t blocks_encoded;
    Packing packing;
};
