#include "ledger_state.h"

Ledger *ledger_create(const Stage *stage)
{
    Ledger *ledger = calloc(1, sizeof *ledger);
    if (!ledger)
        return NULL;
    ledger->stage = stage;
    ledger->stamps = calloc((size_t)stage->slot_count, sizeof *ledger->stamps);
    ledger->sector_count = sector_count_with_board(stage);
    ledger->sectors = calloc((size_t)ledger->sector_count, sizeof *ledger->sectors);
    ledger->members = calloc((size_t)stage->slot_count, sizeof *ledger->members);
    ledger->rows_changed = calloc((size_t)board_row_count(stage), sizeof *ledger->rows_changed);
    if (scene_init(&ledger->published, stage) && ledger->stamps && ledger->sectors &&
        ledger->members && ledger->rows_changed)
        return ledger;
    ledger_destroy(ledger);
    return NULL;
}

void ledger_destroy(Ledger *ledger)
{
    if (!ledger)
        return;
    for (int sector = 0; ledger->sectors && sector < ledger->sector_count; sector++)
        free(ledger->sectors[sector].leaves.items);
    scene_free(&ledger->published);
    writer_free(&ledger->bytes);
    free(ledger->stamps);
    free(ledger->sectors);
    free(ledger->members);
    free(ledger->rows_changed);
    free(ledger->cache.items);
    free(ledger->parts.items);
    free(ledger->packing.parcels.items);
    writer_free(&ledger->packing.packet);
    free(ledger);
}

/* A slot has one leave in a sector: its latest. */
static void note_leave(Ledger *ledger, Sector *sector, int slot, int32_t tick)
{
    sector->changed = tick;
    int at = 0;
    while (at < sector->leaves.count && sector->leaves.items[at].slot < slot)
        at++;
    if (at == sector->leaves.count || sector->leaves.items[at].slot != slot) {
        if (!LIST_ADD(sector->leaves, (Leave){0})) {
            ledger->failed = true;
            return;
        }
        memmove(&sector->leaves.items[at + 1], &sector->leaves.items[at],
                (size_t)(sector->leaves.count - 1 - at) * sizeof(Leave));
    }
    sector->leaves.items[at] = (Leave){slot, tick};
}

static void forget_old_leaves(Sector *sector, int32_t tick)
{
    int kept = 0;
    for (int i = 0; i < sector->leaves.count; i++)
        if (tick - sector->leaves.items[i].tick <= LEDGER_MEMORY_TICKS)
            sector->leaves.items[kept++] = sector->leaves.items[i];
    sector->leaves.count = kept;
}

static void stamp_entity(Ledger *ledger, int slot, const WireEntity *now, int32_t tick)
{
    WireEntity *before = &ledger->published.entities[slot];
    Stamps *stamps = &ledger->stamps[slot];
    bool stays = before->present && now->present && before->sector == now->sector &&
                 before->values[VALUE_GENERATION] == now->values[VALUE_GENERATION];
    if (stays && memcmp(before->values, now->values, sizeof now->values) == 0)
        return;
    if (before->present && !stays)
        note_leave(ledger, &ledger->sectors[before->sector], slot, tick);
    for (int field = 0; field < FIELD_COUNT && stays; field++)
        for (int value = (int)WIRE_FIELDS[field].first;
             value < (int)WIRE_FIELDS[field].first + WIRE_FIELDS[field].count; value++)
            if (before->values[value] != now->values[value])
                stamps->fields[field] = tick;
    if (now->present) {
        stamps->entered = stays ? stamps->entered : tick;
        stamps->newest = ledger->sectors[now->sector].changed = tick;
    }
    *before = *now;
}

static void list_members(Ledger *ledger)
{
    const WireEntity *entities = ledger->published.entities;
    int first = 0;
    for (Sector *sector = ledger->sectors; sector < ledger->sectors + ledger->sector_count;
         sector++) {
        sector->first_member = first;
        first += sector->member_count;
        sector->member_count = 0;
    }
    for (int slot = 0; slot < ledger->stage->slot_count; slot++) {
        if (!entities[slot].present)
            continue;
        Sector *sector = &ledger->sectors[entities[slot].sector];
        ledger->members[sector->first_member + sector->member_count++] = slot;
    }
}

static bool scores_differ(const SalientScore *a, const SalientScore *b)
{
    return a->tickets[SALIENT_RED] != b->tickets[SALIENT_RED] ||
           a->tickets[SALIENT_BLUE] != b->tickets[SALIENT_BLUE] || a->outcome != b->outcome ||
           a->time_of_day != b->time_of_day || a->daylight != b->daylight;
}

static bool orders_differ(const SalientOrder *a, const SalientOrder *b)
{
    bool differ = a->kind != b->kind || a->point != b->point || a->loop != b->loop ||
                  a->waypoint_count != b->waypoint_count || strcmp(a->reason, b->reason) != 0;
    for (int i = 0; i < a->waypoint_count && !differ; i++)
        differ = a->waypoints[i].x != b->waypoints[i].x || a->waypoints[i].y != b->waypoints[i].y;
    return differ;
}

static void stamp_row(Ledger *ledger, int row, int32_t tick)
{
    ledger->rows_changed[row] = tick;
    ledger->sectors[board_sector_of_row(ledger->stage, row)].changed = tick;
}

static void stamp_board(Ledger *ledger, const SalientScene *scene, int32_t tick)
{
    SalientScene *published = &ledger->published;
    int first_team_row = 1 + ledger->stage->match.point_count;
    if (scores_differ(&published->score, &scene->score)) {
        published->score = scene->score;
        stamp_row(ledger, 0, tick);
    }
    for (int i = 0; i < ledger->stage->match.point_count; i++) {
        const SalientPoint *point = &scene->points[i];
        if (point->owner != published->points[i].owner ||
            point->progress != published->points[i].progress ||
            point->contested != published->points[i].contested) {
            published->points[i] = *point;
            stamp_row(ledger, 1 + i, tick);
        }
    }
    for (int i = 0; i < ledger->stage->match.team_count; i++) {
        if (orders_differ(&published->teams[i].order, &scene->teams[i].order)) {
            published->teams[i].order = scene->teams[i].order;
            stamp_row(ledger, first_team_row + i, tick);
        }
    }
}

void ledger_publish(Ledger *ledger, const SalientScene *scene)
{
    if (ledger->has_published && scene->tick == ledger->published.tick)
        return;
    int32_t tick = (int32_t)scene->tick;
    ledger->has_published = true;
    ledger->published.tick = scene->tick;
    ledger->cache.count = ledger->parts.count = 0;
    ledger->bytes.size = 0;
    for (Sector *sector = ledger->sectors; sector < ledger->sectors + ledger->sector_count;
         sector++) {
        forget_old_leaves(sector, tick);
        sector->member_count = sector->newest_block = 0;
    }
    for (int slot = 0; slot < ledger->stage->slot_count; slot++) {
        const WireEntity *now = &scene->entities[slot];
        if (now->present || ledger->published.entities[slot].present)
            stamp_entity(ledger, slot, now, tick);
        if (now->present)
            ledger->sectors[now->sector].member_count++;
    }
    list_members(ledger);
    stamp_board(ledger, scene, tick);
}

bool ledger_has_news(const Ledger *ledger, int sector, int32_t since)
{
    return ledger->sectors[sector].changed > since;
}
const Part *ledger_part(const Ledger *ledger, int index)
{
    return &ledger->parts.items[index];
}
const uint8_t *ledger_bytes(const Ledger *ledger)
{
    return ledger->bytes.bytes;
}
uint32_t ledger_tick(const Ledger *ledger)
{
    return ledger->published.tick;
}
uint64_t ledger_blocks_encoded(const Ledger *ledger)
{
    return ledger->blocks_encoded;
}
bool ledger_has_failed(const Ledger *ledger)
{
    return ledger->failed || ledger->bytes.failed;
}
