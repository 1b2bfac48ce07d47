#include "upstream.h"

#include "connection.h"
#include "resolver.h"

#include <stdio.h>

#define FIRST_RETRY_MS 100
#define LONGEST_RETRY_MS 3000

/* A connection that lasts this long was a good one, so the next attempt comes soon. */
#define PROVEN_MS 10000

#define DIAL_MS 2000
#define SILENCE_MS 5000

/* Sooner than a client, because every spectator behind us waits for our repairs. */
#define ACK_EVERY_MS 50

typedef enum Phase { PHASE_WAITING, PHASE_RESOLVING, PHASE_DIALLING, PHASE_CONNECTED } Phase;

struct Upstream {
    char host[RESOLVER_NAME_SIZE];
    int port;
    Hello hello;

    Phase phase;
    uint64_t next_try_ms, connected_ms, retry_ms;
    Resolver *resolver;
    Connection connection;
    bool loss_untold;
    char loss_reason[SALIENT_TEXT_SIZE];
};

Upstream *upstream_create(const char *host, int port, const Hello *hello)
{
    Upstream *upstream = calloc(1, sizeof *upstream);
    if (!upstream)
        return NULL;
    *upstream = (Upstream){.port = port, .hello = *hello, .retry_ms = FIRST_RETRY_MS};
    snprintf(upstream->host, sizeof upstream->host, "%s", host);
    if (connection_open(&upstream->connection, ACK_EVERY_MS))
        return upstream;
    free(upstream);
    return NULL;
}

void upstream_destroy(Upstream *upstream)
{
    if (!upstream)
        return;
    connection_close(&upstream->connection);
    resolver_release(upstream->resolver);
    free(upstream);
}

int upstream_socket(const Upstream *upstream)
{
    return connection_socket(&upstream->connection);
}

const char *upstream_loss_reason(const Upstream *upstream)
{
    return upstream->loss_reason;
}

void upstream_drop(Upstream *upstream, const char *reason)
{
    uint64_t now_ms = connection_now_ms();
    connection_hang_up(&upstream->connection, true);
    if (upstream->phase == PHASE_CONNECTED && now_ms - upstream->connected_ms > PROVEN_MS)
        upstream->retry_ms = FIRST_RETRY_MS;
    snprintf(upstream->loss_reason, sizeof upstream->loss_reason, "%s", reason);
    upstream->phase = PHASE_WAITING;
    upstream->loss_untold = true;
    upstream->next_try_ms = now_ms + upstream->retry_ms;
    upstream->retry_ms =
        2 * upstream->retry_ms < LONGEST_RETRY_MS ? 2 * upstream->retry_ms : LONGEST_RETRY_MS;
}

static void dial_once_resolved(Upstream *upstream)
{
    uint32_t ipv4 = 0;
    const char *fault = NULL;
    if (!resolver_answer(upstream->resolver, &ipv4, &fault))
        return;
    resolver_release(upstream->resolver);
    upstream->resolver = NULL;
    upstream->phase = PHASE_DIALLING;
    if (fault)
        upstream_drop(upstream, fault);
    else if (!connection_dial(&upstream->connection, ipv4, upstream->port, WIRE_MAX_MTU,
                              &upstream->hello))
        upstream_drop(upstream, "There is not enough memory");
}

/* The name is looked up afresh each time, as a restarted container has a new address. */
static void keep_trying(Upstream *upstream)
{
    uint64_t silence_ms = connection_silence_ms(&upstream->connection);
    if (upstream->phase == PHASE_WAITING && connection_now_ms() >= upstream->next_try_ms) {
        upstream->resolver = resolver_start(upstream->host);
        upstream->phase = upstream->resolver ? PHASE_RESOLVING : PHASE_WAITING;
    } else if (upstream->phase == PHASE_RESOLVING) {
        dial_once_resolved(upstream);
    } else if (upstream->phase == PHASE_DIALLING && silence_ms >= DIAL_MS) {
        upstream_drop(upstream, "It does not answer");
    } else if (upstream->phase == PHASE_CONNECTED && silence_ms >= SILENCE_MS) {
        upstream_drop(upstream, "It has fallen silent");
    }
}

UpstreamEvent upstream_poll(Upstream *upstream, Writer *message)
{
    while (!upstream->loss_untold) {
        ConnectionEvent event = connection_poll(&upstream->connection, 0, message);
        if (event == CONNECTION_MESSAGE)
            return UPSTREAM_MESSAGE;
        if (event == CONNECTION_QUIET)
            break;
        if (event == CONNECTION_ENDED) {
            upstream_drop(upstream, "The connection was lost");
        } else {
            upstream->phase = PHASE_CONNECTED;
            upstream->connected_ms = connection_now_ms();
        }
    }
    keep_trying(upstream);
    bool is_lost = upstream->loss_untold;
    upstream->loss_untold = false;
    return is_lost ? UPSTREAM_LOST : UPSTREAM_QUIET;
}

void upstream_ack(Upstream *upstream, const Ack *applied)
{
    connection_count_packet(&upstream->connection);
    connection_ack_if_due(&upstream->connection, applied);
}
