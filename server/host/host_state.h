/* The host from the inside. */
#pragma once

#include "bans.h"
#include "base/token_bucket.h"
#include "host/host.h"
#include "households.h"
#include "link.h"
#include "news.h"
#include "replication/subscription.h"
#include "ticker.h"

#include <uv.h>

#define HOST_VIEW_COUNT 3

/* WebSockets that have not said hello yet. ENet has slots of its own to limit its peers. */
#define HOST_MAX_PENDING_STREAMS 128

/* What an administrator says comes under this name, which no client can take. */
#define HOST_CHAT_NAME "Server"

/* A player or commander. A player's record outlasts a dropped connection, so that it can resume. */
typedef struct Member {
    bool in_use;
    SalientMember line; /* of the scoreboard */
    char resume_token[SALIENT_TOKEN_SIZE];
    struct Session *session; /* NULL while it is away */
    Caller caller;
    uint64_t expires_ms;
} Member;

typedef struct Session {
    Link *link; /* NULL once it has ended; it is freed after the tick */
    uint64_t opened_ms;
    bool welcomed;
    uint64_t id; /* that an administrator knows it by, once it is welcomed */
    SalientWelcome identity;
    Member *member; /* NULL for a spectator */
    SalientView view;
    bool has_new_view; /* taking one up walks the map, so that waits for the next snapshot */
    Subscription *subscription;
    bool has_match;        /* it has been sent the present one's start */
    size_t map_bytes_sent; /* of the briefing's */
    uint32_t phase;        /* in ticks, of its snapshots */
    uint64_t flowing_ms;   /* when its backlog was last short */
    TokenBucket messages, requests, chat;
} Session;

typedef struct Briefing {
    Writer start, fogged_start;
    Writer map; /* its chunks so far, each after its size */
    int cells_encoded;
    int64_t credit_bytes;
} Briefing;

typedef enum Phase {
    PHASE_SERVING,
    PHASE_DRAINING, /* the match is played out, but nobody new may join */
    PHASE_FINISHED, /* everyone has gone, and Agones is yet to stop us */
    PHASE_STOPPING, /* the goodbyes are on their way */
} Phase;

typedef struct LifeCycle {
    Phase phase;
    bool paused, failed, signalled;
    bool restarting; /* the source is setting up a match that we asked for */
    bool allocated;  /* by Agones, and the fresh match has been asked for */
    bool is_last_match;
    int steps_since_outcome;
    uint64_t deadline_ms; /* of a drain, or of the goodbyes */
    uint64_t advanced_ms; /* when ticks last advanced, or had no need to */
} LifeCycle;

typedef struct Host {
    const HostDef *def;
    Source source;
    Log *log;

    uv_loop_t loop;
    uv_timer_t timer;
    uv_poll_t feed;
    uv_signal_t signals[2];
    Ticker ticker;
    double speed;           /* that the ticker runs at */
    uint32_t streamed_tick; /* the source's, after the step before */
    uint32_t still_steps;   /* for which it has not changed */
    uint64_t steps;
    uint64_t sampled_ms; /* when round trips were last noted */
    LifeCycle life;
    struct Agones *agones; /* or NULL */
    Counters counters;

    struct EnetTransport *enet;
    struct WebTransport *web;
    Session **sessions;
    int session_count, session_capacity;
    int client_count; /* that have been welcomed */

    Bans bans;
    Households households;
    TokenBucket chat; /* of all clients together */

    Member members[WIRE_MAX_MEMBERS];
    Writer roster; /* as it was last sent */
    Ledger *ledgers[HOST_VIEW_COUNT];
    Briefing briefing;

    Reader reader;
    Writer writer; /* for whatever is being sent now */
} Host;

static inline uint64_t host_now_ms(const Host *host)
{
    return uv_now(&host->loop);
}

static inline const SalientScene *host_whole_scene(const Host *host)
{
    return host->source.scene(host->source.self, SALIENT_NO_CAMP);
}

static inline Household *host_household(Host *host, const Caller *caller)
{
    return households_find(&host->households, caller->household, host_now_ms(host));
}
