/* The host from the inside. */
#pragma once

#include "host/allowance.h"
#include "host/host.h"
#include "link.h"
#include "news.h"
#include "replication/subscription.h"
#include "ticker.h"

#include <uv.h>

#define HOST_VIEW_COUNT 3

/* WebSockets that have not said hello yet. ENet has slots of its own to limit its peers. */
#define HOST_MAX_PENDING_STREAMS 128

/* A player or commander. A player's record outlasts a dropped connection, so that it can resume. */
typedef struct Member {
    bool in_use;
    SalientMember line; /* of the scoreboard */
    char resume_token[SALIENT_TOKEN_SIZE];
    struct Session *session; /* NULL while it is away */
    char address[LINK_ADDRESS_SIZE];
    uint64_t expires_ms;
} Member;

typedef struct Session {
    Link *link; /* NULL once it has ended; it is freed after the tick */
    uint64_t opened_ms;
    bool welcomed;
    SalientWelcome identity;
    Member *member; /* NULL for a spectator */
    SalientView view;
    Subscription *subscription;
    int cells_sent;
    uint64_t flowing_ms; /* when its backlog was last short */
    Allowance messages, requests, chat;
} Session;

typedef struct Host {
    const HostDef *def;
    Source source;
    Log *log;

    uv_loop_t loop;
    uv_timer_t timer;
    uv_signal_t signals[2];
    Ticker ticker;
    double speed;           /* that the ticker runs at */
    uint32_t streamed_tick; /* the source's, after the step before */
    uint32_t still_steps;   /* for which it has not changed */
    bool stopping, failed;
    uint64_t stop_by_ms;

    struct EnetTransport *enet;
    struct WebTransport *web;
    Session **sessions;
    int session_count, session_capacity;
    int client_count; /* that have been welcomed */

    Member members[WIRE_MAX_MEMBERS];
    Writer roster; /* as it was last sent */
    Ledger *ledgers[HOST_VIEW_COUNT];
    Writer match_start, fogged_match_start;

    Reader reader;
    Writer writer; /* for whatever is being sent now */
} Host;

static inline uint64_t host_now_ms(const Host *host)
{
    return uv_now(&host->loop);
}
