#include "dispatch.h"

#include "sessions.h"

/* Several times what the keenest honest client sends: an input every tick, and acks for a large
 * battle. */
#define MESSAGES_PER_SECOND 400.0

/* Of orders and notices, each of which costs us a reliable answer. */
#define REQUESTS_PER_SECOND 50.0
#define REQUEST_BURST 500.0

#define CHAT_PER_SECOND 1.0
#define CHAT_BURST 5.0

/* Each line goes to everyone, so a crowd could otherwise swamp the clients with slow links. */
#define HOUSEHOLD_CHAT_SHARES 5
#define SERVER_CHAT_SHARES 20

static bool counted(Host *host, Limit limit, bool allowed)
{
    host->counters.limits[limit] += !allowed;
    return allowed;
}

bool dispatch_admits(Host *host, Session *session)
{
    double per_second = MESSAGES_PER_SECOND * (host->speed > 1.0 ? host->speed : 1.0);
    return counted(
        host, LIMIT_MESSAGES,
        token_bucket_take(&session->messages, host_now_ms(host), per_second, 2.0 * per_second));
}

static bool may_be_answered(Host *host, Session *session)
{
    return counted(host, LIMIT_REQUESTS,
                   token_bucket_take(&session->requests, host_now_ms(host), REQUESTS_PER_SECOND,
                                     REQUEST_BURST));
}

static void notify(Host *host, Session *session, const char *code, const char *reason)
{
    if (!may_be_answered(host, session))
        return;
    verdict_encode(host_draft(host), MESSAGE_NOTICE, code, reason);
    session_send(session, &host->writer);
}

/* A value that is not allowed gets a notice. A malformed message is the caller's business. */
static bool is_acceptable(Host *host, Session *session)
{
    if (host->reader.status == WIRE_INVALID)
        notify(host, session, "invalid", host->reader.fault);
    return reader_is_good(&host->reader);
}

static void take_ack(Host *host, Session *session)
{
    Ack ack = ack_decode(&host->reader);
    if (is_acceptable(host, session))
        subscription_ack(session->subscription, &ack, host_now_ms(host));
}

static void take_view(Host *host, Session *session)
{
    SalientView view = view_decode(&host->reader);
    if (!is_acceptable(host, session))
        return;
    session->view = view;
    session->has_new_view = true;
}

static void take_inputs(Host *host, Session *session)
{
    Inputs inputs = inputs_decode(&host->reader);
    if (session->identity.role != SALIENT_PLAYER)
        notify(host, session, "wrong_role", "Only a player can send inputs.");
    else if (is_acceptable(host, session))
        host->source.seats->take_inputs(host->source.self, session->identity.player, &inputs);
}

static void take_order(Host *host, Session *session)
{
    OrderRequest request = order_request_decode(&host->reader);
    if (host->reader.status == WIRE_MALFORMED || !may_be_answered(host, session))
        return;
    Verdict verdict = {"invalid", host->reader.fault};
    if (session->identity.role != SALIENT_COMMANDER)
        verdict = (Verdict){"wrong_role", "Only a commander can give orders."};
    else if (reader_is_good(&host->reader))
        verdict =
            host->source.seats->take_order(host->source.self, session->identity.camp, &request);
    order_result_encode(host_draft(host), request.request, verdict.code, verdict.reason);
    session_send(session, &host->writer);
}

static bool has_turn_to_chat(Host *host, TokenBucket *bucket, int shares)
{
    return counted(host, LIMIT_CHAT,
                   token_bucket_take(bucket, host_now_ms(host), shares * CHAT_PER_SECOND,
                                     shares * CHAT_BURST));
}

static bool may_chat(Host *host, Session *session)
{
    Household *household = host_household(host, &session->link->caller);
    if (!has_turn_to_chat(host, &session->chat, 1))
        notify(host, session, "too_fast",
               "That line was not passed on: you can chat once a second.");
    else if (!has_turn_to_chat(host, &household->chat, HOUSEHOLD_CHAT_SHARES) ||
             !has_turn_to_chat(host, &host->chat, SERVER_CHAT_SHARES))
        notify(host, session, "too_fast", "That line was not passed on: too many are chatting.");
    else
        return true;
    return false;
}

static void take_chat(Host *host, Session *session)
{
    Chat chat = chat_decode(&host->reader);
    if (!is_acceptable(host, session) || !chat.text[0] || !may_chat(host, session))
        return;
    memcpy(chat.name, session->identity.name, sizeof chat.name);
    chat.camp = session->identity.camp;
    chat_encode(host_draft(host), &chat);
    if (!chat.camp_only)
        sessions_announce(host, &host->writer);
    for (int i = 0; i < host->session_count && chat.camp_only; i++)
        if (host->sessions[i]->welcomed && host->sessions[i]->identity.camp == chat.camp)
            session_send(host->sessions[i], &host->writer);
    if (log_admits(host->log, LOG_CLIENTS))
        log_event(host->log, "chat",
                  LOG_FIELDS({"name", chat.name}, {"camp", salient_camp_name(chat.camp)},
                             {"text", chat.text}),
                  "Chat from \"%s\": \"%s\"", chat.name, chat.text);
}

static void take_playback_request(Host *host, Session *session)
{
    PlaybackRequest request = playback_request_decode(&host->reader);
    if (!host->source.playback)
        notify(host, session, "not_a_replay", "Only a replay can be paused or wound.");
    else if (is_acceptable(host, session) && may_be_answered(host, session))
        host->source.playback->steer(host->source.self, &request);
}

static void take_goodbye(Host *host, Session *session)
{
    Link *link = session->link;
    sessions_lose(host, link, true);
    link->ops->close(link);
}

void dispatch_request(Host *host, Session *session)
{
    static void (*const HANDLERS[])(Host *, Session *) = {
        [MESSAGE_ACK] = take_ack,
        [MESSAGE_VIEW] = take_view,
        [MESSAGE_INPUT] = take_inputs,
        [MESSAGE_ORDER] = take_order,
        [MESSAGE_CHAT] = take_chat,
        [MESSAGE_GOODBYE] = take_goodbye,
        [MESSAGE_PLAYBACK_REQUEST] = take_playback_request,
    };
    size_t type = (size_t)host->reader.type;
    if (type < sizeof HANDLERS / sizeof HANDLERS[0] && HANDLERS[type])
        HANDLERS[type](host, session);
}
