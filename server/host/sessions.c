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
    for (int i = 0; i < host->session_count; i++) {
        Session *session = host->sessions[i];
        SalientCamp view = session->identity.camp;
        if (session->welcomed &&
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
        from_its_address +=
            other && other->ops->is_stream && strcmp(other->address, link->address) == 0;
    }
    return host->session_count < host->session_capacity && !host->stopping &&
           pending < HOST_MAX_PENDING_STREAMS && from_its_address < HOST_MAX_PENDING_STREAMS / 4;
}

void sessions_open(Host *host, Link *link)
{
    Session *session = may_wait_for_hello(host, link) ? calloc(1, sizeof *session) : NULL;
    if (!session) {
        verdict_encode(host_draft(host), MESSAGE_REFUSAL, "full", "The server is full.");
        link->ops->send(link, CHANNEL_RELIABLE, host->writer.bytes, host->writer.size);
        link->ops->close(link);
        return;
    }
    *session =
        (Session){.link = link, .opened_ms = host_now_ms(host), .flowing_ms = host_now_ms(host)};
    link->session = session;
    host->sessions[host->session_count++] = session;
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

static void log_parting(Host *host, const Session *session, const char *event, const char *code,
                        const char *reason)
{
    const char *address = session->link->address;
    const char *name = session->welcomed ? session->identity.name : "A client";
    if (!host->stopping && log_admits(host->log, LOG_CLIENTS))
        log_event(
            host->log, event,
            LOG_FIELDS({"address", address}, {"name", session->identity.name}, {"code", code}),
            "%s at %s %s%s", name, address,
            strcmp(event, "left") == 0 ? ""
            : session->welcomed        ? "was dropped: "
                                       : "was refused: ",
            reason);
}

void sessions_lose(Host *host, Link *link, bool for_good)
{
    if (!link->session)
        return;
    if (link->session->welcomed)
        log_parting(host, link->session, "left", for_good ? "goodbye" : "lost",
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
    verdict_encode(host_draft(host), session->welcomed ? MESSAGE_GOODBYE : MESSAGE_REFUSAL, code,
                   reason);
    session_send(session, &host->writer);
    log_parting(host, session, session->welcomed ? "dropped" : "refused", code, reason);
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
    else if (backlog_bytes > MAX_BACKLOG_BYTES + host->match_start.size ||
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
        subscription_destroy(session->subscription);
        free(session);
    }
    host->session_count = kept;
}
