/* Every TCP connection, and the limits on those that are not a client's WebSocket.
 *
 * At a limit the oldest gives way to the newest. So connections that are only being held open can
 * never lock out a page, a probe or an administrator. */
#pragma once

#include "http_exchange.h"
#include "websocket.h"

#define VISITS_PER_PUBLIC_PORT 512
#define VISITS_PER_ADMIN_PORT 64

typedef struct Visit {
    int index; /* in its list */
    struct Visits *list;
    int descriptor;
    HeadReader *head_reader; /* until the first request's head has come */
    struct lws *connection;  /* from then on */
    bool offered_upgrade;    /* in that head, to something other than a WebSocket */
    Network peer;            /* which may be a proxy */
    bool on_admin_port;
    bool was_heard;    /* it has made a whole request */
    bool evicted;      /* and its reader is yet to notice */
    uint64_t since_ms; /* when it came, or last made a request */
    HttpExchange exchange;
    WebSocket socket;
} Visit;

typedef struct Visits {
    Host *host;
    void *owner;
    Visit **items;
    int count, capacity;
} Visits;

/* Evicts one, if a newcomer needs its place. Returns false if there is still no room. */
bool visits_make_room(Visits *visits, Network peer, bool on_admin_port);

/* NULL without memory. */
Visit *visits_add(Visits *visits, int descriptor, Network peer, bool on_admin_port);
void visits_remove(Visits *visits, Visit *visit);

/* Evicts those that are taking too long over a request. */
void visits_sweep(Visits *visits);
