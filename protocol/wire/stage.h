/* The stage is all about a match that never changes: its map, points, teams and rules. It travels
 * as one match-start message and then the map in chunks. */
#pragma once

#include "message_types.h"
#include "reader.h"
#include "writer.h"

#define STAGE_MAX_SIDE 4096
#define STAGE_MAX_SECTORS 65536
#define STAGE_MAX_LIST 65536

/* An entity stays in its sector until it is this far outside, so that it does not flit between two.
 */
#define STAGE_SECTOR_SLACK_M 4.0f

typedef struct StageRule {
    char key[SALIENT_NAME_SIZE];
    double value;
} StageRule;

typedef struct Stage {
    SalientMatch match;
    int slot_count;
    int sector_m, sector_columns, sector_rows;
    SalientPoint *points; /* their names and places */
    SalientTeam *teams;   /* their names and camps */
    SalientBase *bases;
    StageRule *rules;
    int rule_count;
    Writer meta, objects; /* msgpack, passed on as it is */
    uint8_t *cells;
    int cells_known; /* from the first, while the chunks arrive */
} Stage;

/* Makes room for the counts that are already in the stage. It needs stage_free either way. */
bool stage_allocate(Stage *stage);
void stage_free(Stage *stage);

void stage_encode(Writer *writer, const Stage *stage);

/* Into an empty stage, which needs stage_free either way. */
bool stage_decode(Reader *reader, Stage *stage);

/* Encodes cells from `first`, and returns where the next chunk starts. */
int map_chunk_encode(Writer *writer, const Stage *stage, int first);
void map_chunk_decode(Reader *reader, Stage *stage);

static inline int stage_cell_count(const Stage *stage)
{
    return stage->match.width * stage->match.height;
}
static inline int stage_sector_count(const Stage *stage)
{
    return stage->sector_columns * stage->sector_rows;
}
