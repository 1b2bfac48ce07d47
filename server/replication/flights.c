#include "flights.h"

void flights_free(Flights *flights)
{
    free(flights->packets.items);
    free(flights->cargo.items);
    *flights = (Flights){0};
}

bool flights_launch(Flights *flights, uint32_t sequence, uint64_t now_ms)
{
    return LIST_ADD(flights->packets, (Flight){.sequence = sequence,
                                               .launched_ms = now_ms,
                                               .lost_at_ms = now_ms + UNACKED_LIMIT_MS});
}

bool flights_load(Flights *flights, Cargo cargo)
{
    if (!LIST_ADD(flights->cargo, cargo))
        return false;
    flights->packets.items[flights->packets.count - 1].cargo_count++;
    return true;
}

/* Unsigned differences, so that sequence numbers can wrap. */
static bool ack_covers(const Ack *ack, uint32_t sequence)
{
    for (int i = ack->count - 1; i >= 0; i--)
        if (sequence - ack->ranges[i].first < ack->ranges[i].count)
            return true;
    return false;
}

const Flight *flights_ack(Flights *flights, const Ack *ack, uint64_t now_ms)
{
    const Flight *news = NULL;
    bool later_one_arrived = false;
    for (int i = flights->packets.count - 1; i >= 0; i--) {
        Flight *flight = &flights->packets.items[i];
        if (!flight->acked && ack_covers(ack, flight->sequence)) {
            flights->settle_at_ms = 0;
            flight->acked = true;
            news = news ? news : flight;
        }
        if (flight->acked)
            later_one_arrived = true;
        else if (later_one_arrived && flight->lost_at_ms > now_ms + SKIPPED_LIMIT_MS)
            flight->lost_at_ms = now_ms + SKIPPED_LIMIT_MS;
    }
    return news;
}

int flights_settle(Flights *flights, uint64_t now_ms, void (*on_lost)(void *owner, Cargo cargo),
                   void *owner)
{
    if (now_ms < flights->settle_at_ms)
        return 0;
    flights->settle_at_ms = now_ms + UNACKED_LIMIT_MS;
    Cargo *cargo = flights->cargo.items;
    int lost = 0;
    int packets_kept = 0;
    int cargo_kept = 0;
    for (int i = 0, first = 0; i < flights->packets.count; i++) {
        Flight flight = flights->packets.items[i];
        bool is_lost = !flight.acked && now_ms >= flight.lost_at_ms;
        bool is_open = !flight.acked && !is_lost;
        for (int item = first; item < first + flight.cargo_count && !flight.acked; item++) {
            if (is_lost)
                on_lost(owner, cargo[item]);
            else
                cargo[cargo_kept++] = cargo[item];
        }
        if (is_open)
            flights->packets.items[packets_kept++] = flight;
        if (is_open && flight.lost_at_ms < flights->settle_at_ms)
            flights->settle_at_ms = flight.lost_at_ms;
        lost += is_lost;
        first += flight.cargo_count;
    }
    flights->packets.count = packets_kept;
    flights->cargo.count = cargo_kept;
    return lost;
}
