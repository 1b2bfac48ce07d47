#include "replication/subscription.h"

#include "ledger_state.h"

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

struct Subscription {
    const Stage *stage;
    SalientView view;
    Window window;
    Holding *holdings; /* by sector, the board's included */
    LIST(int) unwanted;
    Packing *packing; /* the ledger's, while a snapshot is being made */
    Flights flights;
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
    free(subscription->holdings);
    free(subscription->unwanted.items);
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
    return sector_is_of_board(subscription->stage, sector) ||
           (column >= window.left && column < window.right && row >= window.top &&
            row < window.bottom);
}

bool subscription_start_match(Subscription *subscription, const Stage *stage)
{
    int count = sector_count_with_board(stage);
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
    if (!LIST_ADD(subscription->packing->parcels, (Parcel){.sector = sector, .block = block}))
        subscription->failed = true;
}

static void gather_sector(Subscription *subscription, Ledger *ledger, int sector)
{
    Holding *holding = &subscription->holdings[sector];
    if (ledger->sectors[sector].changed > holding->since)
        add_parcel(subscription, sector, ledger_block(ledger, sector, holding->since));
    else
        holding->since = holding->waiting_since = (int32_t)ledger->published.tick;
}

static void gather(Subscription *subscription, Ledger *ledger)
{
    Window window = subscription->window;
    subscription->packing->parcels.count = 0;
    for (int sector = stage_sector_count(subscription->stage); sector < ledger->sector_count;
         sector++)
        gather_sector(subscription, ledger, sector);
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
    for (int i = 0; i < subscription->packing->parcels.count; i++) {
        Parcel *parcel = &subscription->packing->parcels.items[i];
        int parcel_row = parcel->sector / stage->sector_columns;
        float distance = hypotf((float)(parcel->sector % stage->sector_columns) + 0.5f - column,
                                (float)parcel_row + 0.5f - row);
        float waited = (float)(tick - subscription->holdings[parcel->sector].waiting_since + 1);
        parcel->urgency =
            waited / (1.0f + (sector_is_of_board(stage, parcel->sector) ? 0.0f : distance));
    }
    qsort(subscription->packing->parcels.items, (size_t)subscription->packing->parcels.count,
          sizeof(Parcel), most_urgent_first);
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
    for (int i = 0; i < subscription->packing->parcels.count; i++)
        wanted += (double)subscription->packing->parcels.items[i].block.size;
    if (wanted <= room || subscription->packing->parcels.count == 0)
        return;
    rank(subscription, tick, dispatch->focus);
    int count = 0;
    for (; count < subscription->packing->parcels.count && room > 0; count++)
        room -= (double)subscription->packing->parcels.items[count].block.size;
    subscription->stats.deferred_blocks += (uint64_t)(subscription->packing->parcels.count - count);
    subscription->packing->parcels.count = count;
}

static void assume_delivery(Subscription *subscription, int32_t tick)
{
    for (int i = 0; i < subscription->packing->parcels.count; i++) {
        Holding *holding = &subscription->holdings[subscription->packing->parcels.items[i].sector];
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
    subscription->packing = &ledger->packing;
    repair(subscription, dispatch->now_ms);
    gather(subscription, ledger);
    if (ledger_has_failed(ledger))
        return false;
    uint64_t deferred = subscription->stats.deferred_blocks;
    keep_to_budget(subscription, tick, dispatch);
    ledger->packing.has_more_to_come =
        subscription->view.bytes_per_second == 0 && subscription->stats.deferred_blocks > deferred;

    SnapshotHeader header = {subscription->next_sequence, subscription->stage->match.number,
                             (uint32_t)tick};
    Packed packed =
        packing_send(subscription->packing, ledger, dispatch, header, &subscription->flights);
    subscription->failed |= packed.failed;
    subscription->next_sequence += (uint32_t)packed.packets;
    subscription->credit_bytes -= (double)packed.bytes + packed.packets * PACKET_OVERHEAD_BYTES;
    subscription->stats.packets += (uint64_t)packed.packets;
    subscription->stats.bytes += packed.bytes;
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
