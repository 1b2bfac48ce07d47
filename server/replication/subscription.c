#include "replication/subscription.h"

#include "flights.h"

#include <math.h>

/* Without a budget, a snapshot still stops here, so that one join cannot swamp a socket's buffer.
 */
#define MAX_SNAPSHOT_BYTES (256 * 1024)

/* What a packet costs beyond its own bytes: IP, UDP and ENet. */
#define PACKET_OVERHEAD_BYTES (WIRE_UDP_IP_OVERHEAD + 12)

/* Repairing every packet of a client that acks nothing would soon mean sending it the whole world
 * in every snapshot. After this long it is repaired only now and then, until it acks again. */
#define SILENCE_MS 1500
#define SILENT_REPAIR_EVERY_MS 5000

typedef struct Holding {
    int32_t since;         /* the client is taken to have everything up to this tick */
    int32_t waiting_since; /* when it was last up to date, for its turn under a budget */
    bool unwanted;         /* it has left the area, and the client is yet to be told */
} Holding;

/* The sectors with left <= column < right and top <= row < bottom. */
typedef struct Window {
    int left, top, right, bottom;
} Window;

typedef struct Parcel {
    int sector;
    float urgency;
    Block block;
} Parcel;

struct Subscription {
    const Stage *stage;
    SalientView view;
    Window window;
    Holding *holdings; /* by sector, and then the board */
    LIST(int) unwanted;
    LIST(Parcel) parcels;
    Flights flights;
    Writer packet;
    uint32_t next_sequence;
    int32_t tick;
    uint64_t sent_ms, acked_ms, repaired_ms; /* when each last happened */
    uint32_t round_trip_ms;
    double credit_bytes;
    bool failed;
    SubscriptionStats stats;
};

Subscription *subscription_create(uint32_t first_sequence)
{
    Subscription *subscription = calloc(1, sizeof *subscription);
    if (subscription)
        *subscription = (Subscription){.view = view_defaults(), .next_sequence = first_sequence};
    return subscription;
}

void subscription_destroy(Subscription *subscription)
{
    if (!subscription)
        return;
    flights_free(&subscription->flights);
    writer_free(&subscription->packet);
    free(subscription->holdings);
    free(subscription->unwanted.items);
    free(subscription->parcels.items);
    free(subscription);
}

static int sector_edge(float metres, const Stage *stage, int count)
{
    return (int)fminf(fmaxf(floorf(metres / (float)stage->sector_m), 0.0f), (float)count);
}

static Window window_of(const Stage *stage, SalientArea area)
{
    if (area.width <= 0.0f || area.height <= 0.0f)
        return (Window){0, 0, stage->sector_columns, stage->sector_rows};
    float beyond_m = STAGE_SECTOR_SLACK_M + (float)stage->sector_m;
    return (Window){
        sector_edge(area.x - STAGE_SECTOR_SLACK_M, stage, stage->sector_columns),
        sector_edge(area.y - STAGE_SECTOR_SLACK_M, stage, stage->sector_rows),
        sector_edge(area.x + area.width + beyond_m, stage, stage->sector_columns),
        sector_edge(area.y + area.height + beyond_m, stage, stage->sector_rows),
    };
}

static bool is_wanted(const Subscription *subscription, int sector)
{
    Window window = subscription->window;
    int column = sector % subscription->stage->sector_columns;
    int row = sector / subscription->stage->sector_columns;
    return sector == ledger_board_sector(subscription->stage) ||
           (column >= window.left && column < window.right && row >= window.top &&
            row < window.bottom);
}

bool subscription_start_match(Subscription *subscription, const Stage *stage)
{
    int count = stage_sector_count(stage) + 1;
    free(subscription->holdings);
    flights_free(&subscription->flights);
    subscription->holdings = calloc((size_t)count, sizeof *subscription->holdings);
    for (int sector = 0; subscription->holdings && sector < count; sector++)
        subscription->holdings[sector].since = SINCE_NOTHING;
    subscription->stage = subscription->holdings ? stage : NULL;
    subscription->window = window_of(stage, subscription->view.area);
    subscription->unwanted.count = 0;
    subscription->tick = SINCE_NOTHING;
    return subscription->holdings != NULL;
}

static void mark_unwanted(Subscription *subscription, int sector)
{
    Holding *holding = &subscription->holdings[sector];
    if (!holding->unwanted && !LIST_ADD(subscription->unwanted, sector))
        subscription->failed = true;
    holding->unwanted = true;
    holding->since = SINCE_NOTHING;
}

void subscription_set_view(Subscription *subscription, const SalientView *view)
{
    subscription->view = *view;
    if (!subscription->stage)
        return;
    Window before = subscription->window;
    subscription->window = window_of(subscription->stage, view->area);
    for (int row = before.top; row < before.bottom; row++)
        for (int column = before.left; column < before.right; column++)
            if (!is_wanted(subscription, row * subscription->stage->sector_columns + column))
                mark_unwanted(subscription, row * subscription->stage->sector_columns + column);
}

void subscription_ack(Subscription *subscription, const Ack *ack, uint64_t now_ms)
{
    const Flight *acked = flights_ack(&subscription->flights, ack, now_ms);
    if (!acked)
        return;
    subscription->acked_ms = now_ms;
    subscription->round_trip_ms = (uint32_t)(now_ms - acked->launched_ms);
}

static void wind_back(void *owner, Cargo cargo)
{
    Subscription *subscription = owner;
    Holding *holding = &subscription->holdings[cargo.sector];
    if (!is_wanted(subscription, cargo.sector))
        mark_unwanted(subscription, cargo.sector);
    else if (cargo.since < holding->since)
        holding->since = cargo.since;
}

static void repair(Subscription *subscription, uint64_t now_ms)
{
    if (subscription->stats.packets == 0)
        subscription->acked_ms = now_ms;
    if (now_ms - subscription->acked_ms > SILENCE_MS &&
        now_ms - subscription->repaired_ms < SILENT_REPAIR_EVERY_MS) {
        subscription->stats.unrepaired_snapshots++;
        return;
    }
    subscription->repaired_ms = now_ms;
    subscription->stats.lost_packets +=
        (uint64_t)flights_settle(&subscription->flights, now_ms, wind_back, subscription);
}

static void add_parcel(Subscription *subscription, int sector, Block block)
{
    if (!LIST_ADD(subscription->parcels, (Parcel){.sector = sector, .block = block}))
        subscription->failed = true;
}

static void gather_sector(Subscription *subscription, Ledger *ledger, int sector)
{
    Holding *holding = &subscription->holdings[sector];
    if (ledger_has_news(ledger, sector, holding->since))
        add_parcel(subscription, sector, ledger_block(ledger, sector, holding->since));
    else
        holding->since = holding->waiting_since = (int32_t)ledger_tick(ledger);
}

static void gather(Subscription *subscription, Ledger *ledger)
{
    Window window = subscription->window;
    subscription->parcels.count = 0;
    gather_sector(subscription, ledger, ledger_board_sector(subscription->stage));
    for (int row = window.top; row < window.bottom; row++)
        for (int column = window.left; column < window.right; column++)
            gather_sector(subscription, ledger, row * subscription->stage->sector_columns + column);

    int kept = 0;
    for (int i = 0; i < subscription->unwanted.count; i++) {
        int sector = subscription->unwanted.items[i];
        Holding *holding = &subscription->holdings[sector];
        holding->unwanted &= !is_wanted(subscription, sector);
        if (!holding->unwanted)
            continue;
        subscription->unwanted.items[kept++] = sector;
        add_parcel(subscription, sector, ledger_empty_block(ledger, sector));
    }
    subscription->unwanted.count = kept;
}

static int most_urgent_first(const void *a, const void *b)
{
    const Parcel *first = a;
    const Parcel *second = b;
    if (first->urgency != second->urgency)
        return first->urgency > second->urgency ? -1 : 1;
    return first->sector - second->sector;
}

/* Waiting time ÷ distance: near things go first, and far things never starve. */
static void rank(Subscription *subscription, int32_t tick, const SalientPosition *focus)
{
    const Stage *stage = subscription->stage;
    Window window = subscription->window;
    float column =
        focus ? focus->x / (float)stage->sector_m : 0.5f * (float)(window.left + window.right);
    float row =
        focus ? focus->y / (float)stage->sector_m : 0.5f * (float)(window.top + window.bottom);
    for (int i = 0; i < subscription->parcels.count; i++) {
        Parcel *parcel = &subscription->parcels.items[i];
        int parcel_row = parcel->sector / stage->sector_columns;
        float distance = hypotf((float)(parcel->sector % stage->sector_columns) + 0.5f - column,
                                (float)parcel_row + 0.5f - row);
        float waited = (float)(tick - subscription->holdings[parcel->sector].waiting_since + 1);
        parcel->urgency =
            waited / (1.0f + (parcel->sector == ledger_board_sector(stage) ? 0.0f : distance));
    }
    qsort(subscription->parcels.items, (size_t)subscription->parcels.count, sizeof(Parcel),
          most_urgent_first);
}

/* Sectors go whole while there is any credit, so the last may overdraw it. */
static void keep_to_budget(Subscription *subscription, int32_t tick, const Dispatch *dispatch)
{
    double per_tick = (double)subscription->view.bytes_per_second / SALIENT_TICKS_PER_SECOND;
    double elapsed = subscription->tick == SINCE_NOTHING ? 2 : tick - subscription->tick;
    /* While the world stands still, the clock must earn the credit. */
    if (elapsed == 0)
        elapsed =
            (double)(dispatch->now_ms - subscription->sent_ms) * SALIENT_TICKS_PER_SECOND / 1e3;
    subscription->credit_bytes =
        per_tick > 0 ? fmin(subscription->credit_bytes, per_tick * elapsed) + per_tick * elapsed
                     : MAX_SNAPSHOT_BYTES;
    double room = fmin(subscription->credit_bytes, MAX_SNAPSHOT_BYTES);

    double wanted = 0;
    for (int i = 0; i < subscription->parcels.count; i++)
        wanted += (double)subscription->parcels.items[i].block.size;
    if (wanted <= room || subscription->parcels.count == 0)
        return;
    rank(subscription, tick, dispatch->focus);
    int count = 0;
    for (; count < subscription->parcels.count && room > 0; count++)
        room -= (double)subscription->parcels.items[count].block.size;
    subscription->stats.deferred_blocks += (uint64_t)(subscription->parcels.count - count);
    subscription->parcels.count = count;
}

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

static void assume_delivery(Subscription *subscription, int32_t tick)
{
    for (int i = 0; i < subscription->parcels.count; i++) {
        Holding *holding = &subscription->holdings[subscription->parcels.items[i].sector];
        *holding =
            (Holding){.since = holding->unwanted ? SINCE_NOTHING : tick, .waiting_since = tick};
    }
    int kept = 0;
    for (int i = 0; i < subscription->unwanted.count; i++)
        if (subscription->holdings[subscription->unwanted.items[i]].unwanted)
            subscription->unwanted.items[kept++] = subscription->unwanted.items[i];
    subscription->unwanted.count = kept;
    subscription->tick = tick;
}

bool subscription_send(Subscription *subscription, Ledger *ledger, const Dispatch *dispatch)
{
    int32_t tick = (int32_t)ledger_tick(ledger);
    repair(subscription, dispatch->now_ms);
    gather(subscription, ledger);
    if (ledger_has_failed(ledger))
        return false;
    keep_to_budget(subscription, tick, dispatch);

    SnapshotHeader header = {.match = subscription->stage->match.number,
                             .tick = (uint32_t)tick,
                             .packet_count = count_packets(subscription, ledger, dispatch)};
    Cursor cursor = {0};
    for (int index = 0; index < header.packet_count && !subscription->failed; index++) {
        header.sequence = subscription->next_sequence++;
        send_packet(subscription, ledger, dispatch, header, index, &cursor);
    }
    assume_delivery(subscription, tick);
    subscription->sent_ms = dispatch->now_ms;
    return !subscription->failed;
}

const SubscriptionStats *subscription_stats(const Subscription *subscription)
{
    return &subscription->stats;
}

uint32_t subscription_round_trip_ms(const Subscription *subscription)
{
    return subscription->round_trip_ms;
}
