#include "briefing.h"

#include "sessions.h"

/* Some 400 datagrams, which take a few milliseconds with their acks. */
#define BYTES_PER_TICK ((int64_t)512 * 1024)

/* The map goes out only as fast as the client takes it. */
#define MAP_BACKLOG_BYTES ((size_t)32 * 1024)

static const Stage *stage_of(const Host *host)
{
    return host->source.stage(host->source.self);
}

void briefing_free(Host *host)
{
    Briefing *briefing = &host->briefing;
    writer_free(&briefing->start);
    writer_free(&briefing->fogged_start);
    writer_free(&briefing->map);
    *briefing = (Briefing){0};
}

bool briefing_prepare(Host *host)
{
    Briefing *briefing = &host->briefing;
    briefing_free(host);
    briefing->credit_bytes = BYTES_PER_TICK;
    stage_encode(&briefing->start, stage_of(host));
    /* With the seed, a client could play the match itself and see everything. */
    Stage fogged = *stage_of(host);
    fogged.match.seed = 0;
    stage_encode(&briefing->fogged_start, &fogged);
    return !briefing->start.failed && !briefing->fogged_start.failed;
}

static void send_on_credit(Host *host, Session *session, const Writer *message)
{
    host->briefing.credit_bytes -= (int64_t)message->size;
    session_send(session, message);
}

static void tell_newcomer(void *session, SalientCamp camp, const Writer *message)
{
    (void)camp;
    session_send(session, message);
}

static void send_start(Host *host, Session *session)
{
    const Briefing *briefing = &host->briefing;
    if (session->has_match || briefing->credit_bytes <= 0 || stage_of(host)->match.number == 0)
        return;
    session->has_match = true;
    send_on_credit(host, session,
                   session->identity.camp == SALIENT_NO_CAMP ? &briefing->start
                                                             : &briefing->fogged_start);
    if (host->source.greet)
        host->source.greet(host->source.self, &(Audience){tell_newcomer, session});
}

/* A chunk is encoded when the first client needs it, so a vast map costs no single tick much. */
static bool has_chunk_at(Host *host, size_t offset)
{
    Briefing *briefing = &host->briefing;
    if (offset == briefing->map.size && briefing->cells_encoded < stage_of(host)->cells_known) {
        Writer *chunk = host_draft(host);
        briefing->cells_encoded = map_chunk_encode(chunk, stage_of(host), briefing->cells_encoded);
        write_raw(&briefing->map, &chunk->size, sizeof chunk->size);
        write_raw(&briefing->map, chunk->bytes, chunk->size);
        briefing->map.failed |= chunk->failed;
    }
    return offset < briefing->map.size && !briefing->map.failed;
}

static void send_map(Host *host, Session *session)
{
    Briefing *briefing = &host->briefing;
    while (session->has_match && session->link && briefing->credit_bytes > 0 &&
           session->link->backlog_bytes < MAP_BACKLOG_BYTES &&
           has_chunk_at(host, session->map_bytes_sent)) {
        Writer chunk = {briefing->map.bytes + session->map_bytes_sent + sizeof chunk.size};
        memcpy(&chunk.size, briefing->map.bytes + session->map_bytes_sent, sizeof chunk.size);
        session->map_bytes_sent += sizeof chunk.size + chunk.size;
        send_on_credit(host, session, &chunk);
    }
    if (briefing->map.failed)
        session_dismiss(host, session, "no_memory", "The server has run out of memory.");
}

void briefing_begin(Host *host, Session *session)
{
    session->has_match = false;
    session->map_bytes_sent = 0;
    send_start(host, session);
}

/* Every start goes before any map, because a client that hears nothing gives up. */
void briefing_continue(Host *host)
{
    for (int i = 0; i < host->session_count; i++)
        if (host->sessions[i]->welcomed)
            send_start(host, host->sessions[i]);
    for (int i = 0; i < host->session_count; i++)
        if (host->sessions[i]->welcomed)
            send_map(host, host->sessions[i]);
    host->briefing.credit_bytes =
        BYTES_PER_TICK + (host->briefing.credit_bytes < 0 ? host->briefing.credit_bytes : 0);
}
