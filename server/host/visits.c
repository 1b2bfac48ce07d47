#include "visits.h"

#define VISITS_PER_ADDRESS 128
#define REQUEST_DEADLINE_MS 10000

/* An evicted connection keeps its file descriptor until the loop has come round. */
#define SPARE_VISITS 32

static bool is_evictable(const Visit *visit)
{
    return !visit->evicted && !visit->socket.link.session && !visit->exchange.is_waiting;
}

/* Whoever reads it then finds the connection closed, whatever it was waiting for. */
static void evict(Visits *visits, Visit *visit, Limit limit)
{
    visits->host->counters.limits[limit]++;
    visit->evicted = true;
    shutdown(visit->descriptor, SHUT_RDWR);
}

typedef struct Crowd {
    int count;
    Visit *oldest;
} Crowd;

static void join_crowd(Crowd *crowd, Visit *visit)
{
    crowd->count++;
    if (!crowd->oldest || visit->since_ms < crowd->oldest->since_ms)
        crowd->oldest = visit;
}

bool visits_make_room(Visits *visits, Network peer, bool on_admin_port)
{
    Crowd anywhere = {0};
    Crowd on_its_port = {0};
    Crowd from_its_address = {0};
    for (int i = 0; i < visits->count; i++) {
        Visit *visit = visits->items[i];
        if (!is_evictable(visit))
            continue;
        join_crowd(&anywhere, visit);
        if (visit->on_admin_port != on_admin_port)
            continue;
        join_crowd(&on_its_port, visit);
        if (networks_equal(visit->peer, peer))
            join_crowd(&from_its_address, visit);
    }
    Visit *victim = NULL;
    if (from_its_address.count >= VISITS_PER_ADDRESS && !is_trusted_proxy(visits->host->def, peer))
        victim = from_its_address.oldest;
    else if (on_its_port.count >= (on_admin_port ? VISITS_PER_ADMIN_PORT : VISITS_PER_PUBLIC_PORT))
        victim = on_its_port.oldest;
    else if (visits->count >= visits->capacity - SPARE_VISITS)
        victim = anywhere.oldest;
    if (victim)
        evict(visits, victim, LIMIT_HTTP_CONNECTIONS);
    bool has_room = visits->count < visits->capacity;
    visits->host->counters.limits[LIMIT_HTTP_CONNECTIONS] += !has_room;
    return has_room;
}

Visit *visits_add(Visits *visits, int descriptor, Network peer, bool on_admin_port)
{
    Visit *visit = calloc(1, sizeof *visit);
    if (!visit)
        return NULL;
    visit->index = visits->count;
    visit->list = visits;
    visit->descriptor = descriptor;
    visit->peer = peer;
    visit->on_admin_port = on_admin_port;
    visit->since_ms = host_now_ms(visits->host);
    visits->items[visits->count++] = visit;
    return visit;
}

void visits_remove(Visits *visits, Visit *visit)
{
    bool left_a_request_unfinished = !visit->was_heard || visit->exchange.body_bytes_due > 0;
    visits->host->counters.limits[LIMIT_HTTP_UNFINISHED] +=
        left_a_request_unfinished && !visit->evicted;
    websocket_end(&visit->socket);
    Visit *last = visits->items[--visits->count];
    last->index = visit->index;
    visits->items[last->index] = last;
    free(visit);
}

void visits_sweep(Visits *visits)
{
    uint64_t now_ms = host_now_ms(visits->host);
    for (int i = 0; i < visits->count; i++) {
        Visit *visit = visits->items[i];
        /* A WebSocket that has no session is closing, by a deadline of its own. */
        if (now_ms - visit->since_ms > REQUEST_DEADLINE_MS && is_evictable(visit) &&
            !visit->socket.connection)
            evict(visits, visit, LIMIT_HTTP_TIMEOUT);
    }
}
