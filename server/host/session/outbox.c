#include "outbox.h"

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

void session_notify(Host *host, Session *session, Verdict notice)
{
    verdict_encode(host_draft(host), MESSAGE_NOTICE, notice.code, notice.reason);
    session_send(session, &host->writer);
}

void outbox_tell_all(Host *host, const Writer *message)
{
    for (int i = 0; i < host->session_count; i++)
        if (host->sessions[i]->welcomed)
            session_send(host->sessions[i], message);
}

void outbox_announce(Host *host, const Writer *message)
{
    outbox_tell_all(host, message);
    if (host->source.overhear)
        host->source.overhear(host->source.self, message);
}

void outbox_tell_news(Host *host, const Broadcast *broadcast, SalientCamp camp,
                      const Writer *message)
{
    int type = message_type_of(message);
    bool is_for_feeds = type != MESSAGE_MATCH_END && type != MESSAGE_PLAYBACK;
    for (int i = 0; i < host->session_count; i++) {
        Session *session = host->sessions[i];
        SalientCamp view = session->identity.camp;
        if (!session->welcomed || session->broadcast != broadcast ||
            session->start == START_UNSENT ||
            (camp != SALIENT_NO_CAMP && view != SALIENT_NO_CAMP && view != camp))
            continue;
        if (is_for_feeds && session->link->backlog_bytes >= LONG_BACKLOG_BYTES)
            host->counters.limits[LIMIT_NEWS]++;
        else
            session_send(session, message);
    }
}
