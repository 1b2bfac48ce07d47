#include "sessions.h"

#include "members.h"
#include "outbox.h"

#include <stdarg.h>

#define HELLO_DEADLINE_MS 10000

/* A client is dropped with this much queued on top of a match start, or a long queue for this long.
 */
#define MAX_BACKLOG_BYTES (1 << 20)
#define MAX_CONGESTED_MS 15000

static void end_session(Host *host, Session *session, bool for_good)
{
    if (session->member)
        members_release(host, session->member, for_good);
    host->client_count -= session->welcomed;
    session->link->session = NULL;
    session->link = NULL;
    session->member = NULL;
    session->welcomed = false;
}

void sessions_note_refusal(Host *host, const Caller *caller, const char *code, const char *reason)
{
    tally_add(&host->counters.refusals, code);
    if (log_admits(host->log, LOG_REFUSALS))
        log_event(host->log, "refused",
                  LOG_FIELDS({"address", caller->address}, {"name", ""}, {"code", code}),
                  "A client at %s was refused: %s", caller->address, reason);
}

/* When the server itself ends, it says so once and not for each client. */
static void note_parting(Host *host, const Session *session, const char *event, const char *code,
                         const char *reason)
{
    const char *address = session->link->caller.address;
    const char *name = session->identity.name;
    if (host->life.phase >= PHASE_FINISHED)
        return;
    if (strcmp(code, "goodbye") != 0)
        tally_add(&host->counters.drops, code);
    if (log_admits(host->log, LOG_CLIENTS))
        log_event(host->log, event,
                  LOG_FIELDS({"address", address}, {"name", name}, {"code", code},
                             {"id", .number = (long long)session->id}),
                  "%s at %s %s%s", name, address,
                  strcmp(event, "left") == 0 ? "" : "was dropped: ", reason);
}

void sessions_lose(Host *host, Link *link, bool for_good)
{
    if (!link->session)
        return;
    if (link->session->welcomed)
        note_parting(host, link->session, "left", for_good ? "goodbye" : "lost",
                     for_good ? "left." : "lost its connection.");
    end_session(host, link->session, for_good);
}

void session_dismiss(Host *host, Session *session, const char *code, const char *format, ...)
{
    Link *link = session->link;
    if (!link)
        return;
    char reason[SALIENT_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    salient_text_clean(reason); /* It may have been cut in the middle of a character. */
    session_set_start(session, START_UNSENT);
    dismissal_encode(host_draft(host), session->welcomed ? MESSAGE_GOODBYE : MESSAGE_REFUSAL, code,
                     reason, !host->source.seats);
    session_send(session, &host->writer);
    if (session->welcomed)
        note_parting(host, session, "dropped", code, reason);
    else
        sessions_note_refusal(host, &link->caller, code, reason);
    end_session(host, session, false);
    link->ops->close(link);
}

void session_unseat(Host *host, Session *session)
{
    if (session->member)
        members_release(host, session->member, true);
    session->member = NULL;
}

void session_replace(Host *host, Session *session)
{
    session->member = NULL;
    session_dismiss(host, session, "replaced", "This %s has connected again from elsewhere.",
                    salient_role_name(session->identity.role));
}

static size_t match_start_size(const Session *session)
{
    return session->welcomed ? session->broadcast->views[session->identity.camp].match_start.size
                             : 0;
}

static void check_on(Host *host, Session *session)
{
    uint64_t now_ms = host_now_ms(host);
    size_t backlog_bytes = session_backlog_bytes(session);
    if (backlog_bytes < LONG_BACKLOG_BYTES)
        session->flowing_ms = now_ms;
    if (!session->welcomed && now_ms - session->opened_ms > HELLO_DEADLINE_MS)
        session_dismiss(host, session, "no_hello", "No hello came within %d seconds.",
                        HELLO_DEADLINE_MS / 1000);
    else if (backlog_bytes > MAX_BACKLOG_BYTES + match_start_size(session) ||
             now_ms - session->flowing_ms > MAX_CONGESTED_MS)
        session_dismiss(host, session, "too_slow",
                        "The client does not keep up with what it is sent.");
}

void sessions_sweep(Host *host)
{
    int kept = 0;
    for (int i = 0; i < host->session_count; i++)
        if (host->sessions[i]->link)
            check_on(host, host->sessions[i]);
    for (int i = 0; i < host->session_count; i++) {
        Session *session = host->sessions[i];
        if (session->link) {
            host->sessions[kept++] = session;
            continue;
        }
        if (session->subscription)
            stream_stats_add(&host->counters.streamed, subscription_stats(session->subscription));
        subscription_destroy(session->subscription);
        writer_free(&session->held);
        free(session);
    }
    host->session_count = kept;
}

int sessions_in_role(const Host *host, SalientRole role)
{
    int count = 0;
    for (int i = 0; i < host->session_count; i++)
        count += host->sessions[i]->welcomed && host->sessions[i]->identity.role == role;
    return count;
}

uint32_t session_round_trip_ms(const Session *session)
{
    const Link *link = session->link;
    return link->ops->round_trip_ms ? link->ops->round_trip_ms(link)
                                    : subscription_round_trip_ms(session->subscription);
}
