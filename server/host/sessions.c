#include "sessions.h"

#include "admission.h"
#include "dispatch.h"
#include "members.h"

#include <stdarg.h>

#define HELLO_DEADLINE_MS 5000

/* A client is dropped with this much queued on top of a match start, or a long queue for this long.
 */
#define MAX_BACKLOG_BYTES (1 << 20)
#define LONG_BACKLOG_BYTES (1 << 16)
#define MAX_CONGESTED_MS 15000

Writer *host_draft(Host *host)
{
    writer_clear(&host->writer);
    return &host->writer;
}

void session_send(Session *session, const Writer *message)
{
    if (session->link && !message->failed)
        session->link->ops->send(session->link, CHANNEL_RELIABLE, message->bytes, message->size);
}

void sessions_tell(Host *host, SalientCamp camp, const Writer *message)
{
    /* The rest refer to the match, and would mislead a client that is still in the last. */
    int type = message_type_of(message);
    bool stands_alone = type == MESSAGE_ROSTER || type == MESSAGE_CHAT || type == MESSAGE_NOTICE;
    for (int i = 0; i < host->session_count; i++) {
        Session *session = host->sessions[i];
        SalientCamp view = session->identity.camp;
        if (session->welcomed && (session->has_match || stands_alone) &&
            (camp == SALIENT_NO_CAMP || view == SALIENT_NO_CAMP || view == camp))
            session_send(session, message);
    }
}

void sessions_announce(Host *host, const Writer *message)
{
    sessions_tell(host, SALIENT_NO_CAMP, message);
    if (host->source.overhear)
        host->source.overhear(host->source.self, message);
}

static bool may_wait_for_hello(const Host *host, const Link *link)
{
    int pending = 0;
    int from_its_address = 0;
    for (int i = 0; i < host->session_count && link->ops->is_stream; i++) {
        const Link *other = host->sessions[i]->welcomed ? NULL : host->sessions[i]->link;
        pending += other && other->ops->is_stream;
        from_its_address += other && other->ops->is_stream &&
                            callers_share_household(&other->caller, &link->caller);
    }
    return host->session_count < host->session_capacity && pending < HOST_MAX_PENDING_STREAMS &&
           from_its_address < HOST_MAX_PENDING_STREAMS / 4;
}

void sessions_open(Host *host, Link *link)
{
    Session *session = may_wait_for_hello(host, link) ? calloc(1, sizeof *session) : NULL;
    if (!session) {
        session_dismiss(host, &(Session){.link = link}, "full", "The server is full.");
        return;
    }
    *session =
        (Session){.link = link, .opened_ms = host_now_ms(host), .flowing_ms = host_now_ms(host)};
    link->session = session;
    host->sessions[host->session_count++] = session;
    admission_screen(host, session);
}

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

void sessions_receive(Host *host, Link *link, const uint8_t *bytes, size_t size)
{
    Session *session = link->session;
    Reader *reader = &host->reader;
    if (!session || !dispatch_admits(host, session))
        return;
    if (reader_open(reader, bytes, size)) {
        if (session->welcomed)
            dispatch_request(host, session);
        else if (reader->type == MESSAGE_HELLO)
            admission_hear(host, session);
    }
    if (reader->status == WIRE_MALFORMED)
        session_dismiss(host, session, "malformed", "A message was malformed: %s.", reader->fault);
}

static void check_on(Host *host, Session *session)
{
    uint64_t now_ms = host_now_ms(host);
    size_t backlog_bytes = session->link->backlog_bytes;
    if (backlog_bytes < LONG_BACKLOG_BYTES)
        session->flowing_ms = now_ms;
    if (!session->welcomed && now_ms - session->opened_ms > HELLO_DEADLINE_MS)
        session_dismiss(host, session, "no_hello", "No hello came within %d seconds.",
                        HELLO_DEADLINE_MS / 1000);
    else if (backlog_bytes > MAX_BACKLOG_BYTES + host->briefing.start.size ||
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
