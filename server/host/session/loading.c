#include "loading.h"

#include "outbox.h"
#include "sessions.h"

/* Some 400 datagrams, which take a few milliseconds with their acks. */
#define BYTES_PER_TICK ((size_t)512 * 1024)

/* The map goes out only as fast as the client takes it. */
#define MAP_BACKLOG_BYTES ((size_t)32 * 1024)

/* A match start can repeat a number, when a delay begins or ends or a relay's server restarts. A
 * client then cannot tell the snapshots before it from those after. So none is sent for this long
 * before such a start, nor after it until it has arrived. */
#define QUIET_MS 300

/* Clients give up on a server that sends them nothing. */
#define REMIND_EVERY_MS 2000

static bool has_budget(const Host *host)
{
    return host->loading_bytes < BYTES_PER_TICK;
}

static void send_on_budget(Host *host, Session *session, const Writer *message)
{
    host->loading_bytes += message->size;
    session_send(session, message);
}

static void tell_newcomer(void *session, SalientCamp camp, const Writer *message)
{
    (void)camp;
    session_send(session, message);
}

static void tell_of_delay(Host *host, Session *session)
{
    int delay_s = session->broadcast->info->match.delay_s;
    char reason[SALIENT_TEXT_SIZE];
    snprintf(reason, sizeof reason,
             "You are watching %d s behind, because people play in both camps.", delay_s);
    if (delay_s > 0)
        session_notify(host, session, (Verdict){"delayed", reason});
    else if (session->was_told_of_delay)
        session_notify(host, session, (Verdict){"live", "You are watching live again."});
    session->was_told_of_delay = delay_s > 0;
    session->loading_ms = host_now_ms(host);
}

/* A relay's first match can be contested already, and its delay begins later in that tick. */
static bool is_about_to_be_delayed(const Host *host, const Session *session)
{
    return session->may_be_delayed && host->delay.line &&
           session->broadcast->info->match.delay_s == 0 &&
           host->source.is_contested(host->source.self);
}

/* It waits for a congested client, so that quick restarts do not pile large starts up. */
static void send_start(Host *host, Session *session)
{
    uint32_t number = session->broadcast->info->match.number;
    bool repeats_number = number == session->match_number;
    if (number == 0 || !has_budget(host) || session->link->backlog_bytes >= LONG_BACKLOG_BYTES ||
        is_about_to_be_delayed(host, session) ||
        (repeats_number && host_now_ms(host) - session->loading_ms < QUIET_MS))
        return;
    session->match_number = number;
    send_on_budget(host, session, &session->broadcast->views[session->identity.camp].match_start);
    tell_of_delay(host, session);
    if (host->source.greet)
        host->source.greet(host->source.self, &(Audience){tell_newcomer, session});
    session_set_start(session, repeats_number ? START_ON_ITS_WAY : START_DONE);
}

static void send_map(Host *host, Session *session)
{
    Writer chunk;
    while (has_budget(host) && session->link->backlog_bytes < MAP_BACKLOG_BYTES &&
           broadcast_next_map_chunk(session->broadcast, &session->map_offset, &chunk))
        send_on_budget(host, session, &chunk);
    if (session->broadcast->map.failed)
        session_dismiss(host, session, "no_memory", "The server has run out of memory.");
}

void loading_begin(Host *host, Session *session)
{
    session_set_start(session, START_UNSENT);
    session->loading_ms = host_now_ms(host);
    session->map_offset = 0;
    send_start(host, session);
}

static bool waits_for_delayed_scene(const Host *host, const Session *session)
{
    return session->broadcast == &host->delay.broadcast &&
           !delay_line_scene(host->delay.line, session->identity.camp);
}

static void see_to_start(Host *host, Session *session)
{
    if (session->start == START_UNSENT)
        send_start(host, session);
    else if (session->start == START_ON_ITS_WAY && session->link->backlog_bytes == 0)
        session_set_start(session, START_DONE);
    else if (waits_for_delayed_scene(host, session) &&
             host_now_ms(host) - session->loading_ms >= REMIND_EVERY_MS)
        tell_of_delay(host, session);
}

/* Every start goes before any map, because a client that hears nothing gives up. */
void loading_continue(Host *host)
{
    for (int i = 0; i < host->session_count; i++)
        if (host->sessions[i]->welcomed)
            see_to_start(host, host->sessions[i]);
    for (int i = 0; i < host->session_count; i++)
        if (host->sessions[i]->welcomed && host->sessions[i]->start == START_DONE)
            send_map(host, host->sessions[i]);
    host->loading_bytes = has_budget(host) ? 0 : host->loading_bytes - BYTES_PER_TICK;
}
