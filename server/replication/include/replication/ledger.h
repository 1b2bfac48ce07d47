/* A view's ledger knows when each thing in its scene last changed, and so can give a block: "this
 * sector, all that changed since tick T". A block is encoded once, however many clients need it. */
#pragma once

#include "scene_state.h"

/* As a `since`: the client holds nothing that can be built on. */
#define SINCE_NOTHING (-1)

/* Leaves are remembered for this long. An older `since` gives a full block. */
#define LEDGER_MEMORY_TICKS (2 * SALIENT_TICKS_PER_SECOND)

typedef struct Ledger Ledger;

/* One snapshot item, small enough for any packet. */
typedef struct Part {
    uint32_t offset; /* in ledger_bytes */
    uint32_t size;
} Part;

/* Valid until the next ledger_publish. It has no parts when nothing has changed. */
typedef struct Block {
    int32_t since; /* SINCE_NOTHING for a full block */
    int first_part, part_count;
    size_t size;
} Block;

Ledger *ledger_create(const Stage *stage);
void ledger_destroy(Ledger *ledger);

/* Stamps what differs from the scene that was published last. */
void ledger_publish(Ledger *ledger, const SalientScene *scene);

/* The board is the score's row, the points' and the teams', in that order. It is sent like more
 * sectors, numbered after the real ones, so that a lost packet repeats only so many rows. */
#define BOARD_ROWS_PER_SECTOR 64

static inline int board_row_count(const Stage *stage)
{
    return 1 + stage->match.point_count + stage->match.team_count;
}

static inline int board_sector_of_row(const Stage *stage, int row)
{
    return stage_sector_count(stage) + row / BOARD_ROWS_PER_SECTOR;
}

static inline bool sector_is_of_board(const Stage *stage, int sector)
{
    return sector >= stage_sector_count(stage);
}

static inline int sector_count_with_board(const Stage *stage)
{
    return board_sector_of_row(stage, board_row_count(stage) - 1) + 1;
}

bool ledger_has_news(const Ledger *ledger, int sector, int32_t since);
Block ledger_block(Ledger *ledger, int sector, int32_t since);

/* A full block with nothing in it, for a client that no longer wants the sector. */
Block ledger_empty_block(Ledger *ledger, int sector);

/* Writes one snapshot message with all that has changed, for a reader that loses nothing and has no
 * MTU. */
void ledger_write_snapshot(Ledger *ledger, int32_t since, Writer *message);

const Part *ledger_part(const Ledger *ledger, int index);
const uint8_t *ledger_bytes(const Ledger *ledger);
uint32_t ledger_tick(const Ledger *ledger);
uint64_t ledger_blocks_encoded(const Ledger *ledger);

/* Memory ran out, and blocks since then may be incomplete. */
bool ledger_has_failed(const Ledger *ledger);
