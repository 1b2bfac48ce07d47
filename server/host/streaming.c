#include "streaming.h"

#include "briefing.h"
#include "rows.h"
#include "sessions.h"

/* On a stream, a snapshot that had to queue behind more than this would be stale on arrival. */
#define SNAPSHOT_BACKLOG_BYTES (96 * 1024)

/* While the world stands still, newcomers and repairs still need a snapshot now and then. */
#define STILL_SNAPSHOT_STEPS 6

/* Beyond this many, clients take turns at the ticks, so that no tick has to serve them all. */
#define UNSTAGGERED_CLIENTS 128

void streaming_free(Host *host)
{
    for (int view = 0; view < HOST_VIEW_COUNT; view++) {
        ledger_destroy(host->ledgers[view]);
        host->ledgers[view] = NULL;
    }
    briefing_free(host);
}

void streaming_begin(Host *host, Session *session)
{
    session->phase = host->client_count > UNSTAGGERED_CLIENTS
                         ? (uint32_t)(session->id % SALIENT_TICKS_PER_SECOND)
                         : 0;
    if (subscription_start_match(session->subscription, host->source.stage(host->source.self)))
        briefing_begin(host, session);
    else
        session_dismiss(host, session, "no_memory", "The server has run out of memory.");
}

bool streaming_start_match(Host *host)
{
    const Stage *stage = host->source.stage(host->source.self);
    streaming_free(host);
    host->streamed_tick = UINT32_MAX;
    host->counters.matches += stage->match.number != 0;
    bool ready = briefing_prepare(host);
    for (int view = 0; view < HOST_VIEW_COUNT; view++) {
        host->ledgers[view] = ledger_create(stage);
        ready &= host->ledgers[view] != NULL;
    }
    for (int i = 0; i < host->session_count && ready; i++)
        if (host->sessions[i]->welcomed)
            streaming_begin(host, host->sessions[i]);
    return ready;
}

static void send_packet(void *receiver, const uint8_t *bytes, size_t size)
{
    Link *link = receiver;
    link->ops->send(link, CHANNEL_FAST, bytes, size);
}

static void send_snapshot(Host *host, Session *session)
{
    const Source *source = &host->source;
    SalientCamp view = session->identity.camp;
    Writer *own_rows = host_draft(host);
    Dispatch dispatch = {
        host_now_ms(host), session->link->packet_limit, NULL, own_rows, 0, send_packet,
        session->link};
    SalientPosition focus;
    if (session->identity.role == SALIENT_PLAYER) {
        SalientOwnUnit unit = source->seats->own_unit(source->self, session->identity.player);
        own_unit_row_encode(own_rows, &unit);
        dispatch.own_row_count++;
        focus = (SalientPosition){unit.x, unit.y};
        dispatch.focus = unit.id != 0 ? &focus : NULL;
    }
    if (session->view.inspect != 0 && source->seats) {
        SalientGoal goal = source->seats->goal(source->self, session->view.inspect, view);
        goal_row_encode(own_rows, &goal);
        dispatch.own_row_count++;
    }
    if (session->has_new_view)
        subscription_set_view(session->subscription, &session->view);
    session->has_new_view = false;
    ledger_publish(host->ledgers[view], source->scene(source->self, view));
    if (own_rows->failed ||
        !subscription_send(session->subscription, host->ledgers[view], &dispatch))
        session_dismiss(host, session, "no_memory", "The server has run out of memory.");
}

static bool is_due(const Host *host, const Session *session, uint32_t tick)
{
    uint32_t interval = (uint32_t)(SALIENT_TICKS_PER_SECOND / session->view.snapshots_per_second);
    if (host->still_steps > 0)
        return (host->still_steps + session->phase) % STILL_SNAPSHOT_STEPS == 0;
    return ((uint64_t)tick + session->phase) / interval !=
           ((uint64_t)host->streamed_tick + session->phase) / interval;
}

void streaming_send(Host *host)
{
    uint32_t tick = host->source.tick(host->source.self);
    host->still_steps = tick == host->streamed_tick ? host->still_steps + 1 : 0;
    briefing_continue(host);
    for (int i = 0; i < host->session_count; i++) {
        Session *session = host->sessions[i];
        if (!session->welcomed || !session->has_match || !is_due(host, session, tick))
            continue;
        bool congested = session->link->ops->is_stream &&
                         session->link->backlog_bytes > (size_t)SNAPSHOT_BACKLOG_BYTES;
        if (!congested)
            send_snapshot(host, session);
    }
    host->streamed_tick = tick;
}
