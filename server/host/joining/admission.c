#include "admission.h"

#include "access.h"
#include "base/plural.h"
#include "pace.h"
#include "places.h"
#include "session/dispatch.h"
#include "session/idle_players.h"
#include "session/life_cycle.h"
#include "session/members.h"
#include "session/outbox.h"
#include "session/sessions.h"
#include "session/spectator_delay.h"
#include "session/streaming.h"

static Refusal judge_bans(const Host *host, const Caller *caller, const char *sub)
{
    const Ban *ban = bans_find(&host->bans, caller->subscriber, sub);
    return ban ? refuse("banned", "This %s is banned%s%s",
                        ban->subject.sub[0] ? "account" : "address", ban->reason[0] ? ": " : ".",
                        ban->reason)
               : (Refusal){0};
}

void admission_screen(Host *host, Session *session)
{
    Refusal refusal = judge_bans(host, &session->link->caller, session_sub(session));
    if (refusal.code) {
        session_unseat(host, session);
        session_dismiss(host, session, refusal.code, "%s", refusal.reason);
    } else if (host->life.phase >= PHASE_FINISHED) {
        session_dismiss(host, session, "draining", "The server is shutting down.");
    }
}

void admission_screen_all(Host *host)
{
    for (int i = 0; i < host->session_count; i++)
        if (host->sessions[i]->link)
            admission_screen(host, host->sessions[i]);
}

static Refusal refuse_full_address(int most)
{
    return refuse("address_full", "The server takes at most %s from one address.",
                  plural(most, "client").text);
}

void admission_hear_move(Host *host, Session *session)
{
    const Caller *caller = &session->link->caller;
    int most = host->def->max_clients_per_ip;
    if (session->member)
        session->member->caller = *caller;
    if (session->welcomed && log_admits(host->log, LOG_CLIENTS))
        log_event(host->log, "moved",
                  LOG_FIELDS({"address", caller->address}, {"name", session->identity.name},
                             {"id", .number = (long long)session->id}),
                  "\"%s\" is now at %s.", session->identity.name, caller->address);
    if (most > 0 && seating_count_at(host, caller) > most) {
        Refusal refusal = refuse_full_address(most);
        session_unseat(host, session);
        session_dismiss(host, session, refusal.code, "%s", refusal.reason);
    } else {
        admission_screen(host, session);
    }
}

static Refusal judge_form(const Host *host, const Hello *hello)
{
    if (hello->protocol != SALIENT_PROTOCOL_VERSION)
        return refuse(
            "wrong_protocol",
            "This server speaks protocol version %d, but the client asked for version %d.",
            SALIENT_PROTOCOL_VERSION, hello->protocol);
    if (!reader_is_good(&host->reader))
        return refuse("invalid", "The hello is not valid: %s.", host->reader.fault);
    return (Refusal){0};
}

/* A kept seat counts against its address, or one could come and go until it had them all. `own` is
 * the place that the newcomer has already, if any. */
static Refusal judge_limits(Host *host, const Caller *caller, Occupant own, bool is_returning)
{
    int most = host->def->max_clients_per_ip;
    const Caller *earlier = own.member    ? &own.member->caller
                            : own.session ? &own.session->link->caller
                                          : NULL;
    bool is_counted = earlier && callers_share_address(earlier, caller);
    if (host->life.phase != PHASE_SERVING && !is_returning)
        return refuse("draining",
                      "The server takes nobody new, because it stops by the end of this match.");
    if (most > 0 && seating_count_at(host, caller) - is_counted >= most)
        return refuse_full_address(most);
    if (!pace_admits_join(host, caller->subscriber))
        return refuse("too_fast", "Too many clients have joined from this address just now.");
    return (Refusal){0};
}

/* A resume token stands in for what its member showed when it first came. */
static Refusal take_back_place(Host *host, Session *session, Member *member)
{
    const Caller *caller = &session->link->caller;
    Refusal refusal = judge_bans(host, caller, member->person.claims.sub);
    if (!refusal.code)
        refusal = judge_limits(host, caller, (Occupant){member->session, member}, true);
    if (refusal.code)
        return refusal;
    session->id = ++host->counters.joins;
    places_take_back(host, session, member);
    return (Refusal){0};
}

/* Whether a new token of that member's `sub` leaves it where it is, and under the same name. */
static bool suits(const Member *member, const Change *wish, const Claims *claims)
{
    return member && member->line.role == wish->role &&
           (wish->camp == SALIENT_NO_CAMP || wish->camp == member->line.camp) &&
           strcmp(claims->name, member->person.claims.name) == 0;
}

/* One `sub` has one place. If it has one already, it gets that back, or gives it up for the new. */
static Refusal take_new_place(Host *host, Session *session, const Change *wish)
{
    const Caller *caller = &session->link->caller;
    const Claims *claims = &session->person.claims;
    Occupant own = places_find_sub(host, claims->sub);
    if (suits(own.member, wish, claims)) {
        Refusal refusal = take_back_place(host, session, own.member);
        if (!refusal.code)
            own.member->person.claims = *claims;
        return refusal;
    }
    Refusal refusal = judge_limits(host, caller, own, false);
    if (refusal.code)
        return refusal;
    Seating seating = seating_find_instead(host, own, caller, wish->role, wish->camp);
    if (seating.refusal)
        return places_refusal(host, wish, &seating);
    places_give_up(host, own);
    session->id = session->person.id = ++host->counters.joins;
    places_take(host, session, wish, &seating);
    return (Refusal){0};
}

static Refusal take_place(Host *host, Session *session, const Hello *hello)
{
    const Link *link = session->link;
    Member *returning = members_find(host, hello->role, hello->resume_token);
    if (returning)
        return take_back_place(host, session, returning);
    Change wish = {hello->role, hello->camp};
    memcpy(wish.name, hello->name, sizeof wish.name);
    memcpy(wish.password, hello->password, sizeof wish.password);
    Refusal refusal = access_read_token(host, link, hello->token, &wish, &session->person);
    if (!refusal.code)
        refusal = judge_bans(host, &link->caller, session->person.claims.sub);
    if (!refusal.code)
        refusal = access_judge(host, link, &wish, &session->person);
    return refusal.code ? refusal : take_new_place(host, session, &wish);
}

static void log_arrival(Host *host, const Session *session)
{
    const SalientWelcome *identity = &session->identity;
    const char *role = salient_role_name(identity->role);
    const char *camp = salient_camp_name(identity->camp);
    if (log_admits(host->log, LOG_CLIENTS))
        log_event(host->log, "joined",
                  LOG_FIELDS({"address", session->link->caller.address}, {"name", identity->name},
                             {"role", role}, {"camp", camp}, {"sub", session_sub(session)},
                             {"transport", TRANSPORT_NAMES[session->link->ops->transport]},
                             {"id", .number = (long long)session->id}),
                  "\"%s\" at %s joined as a %s%s%s.", identity->name, session->link->caller.address,
                  identity->camp == SALIENT_NO_CAMP ? "" : camp,
                  identity->camp == SALIENT_NO_CAMP ? "" : " ", role);
}

void admission_hear(Host *host, Session *session)
{
    Hello hello = hello_decode(&host->reader);
    if (host->reader.status == WIRE_MALFORMED)
        return;
    Refusal refusal = judge_form(host, &hello);
    if (!refusal.code)
        refusal = take_place(host, session, &hello);
    if (refusal.code) {
        session_dismiss(host, session, refusal.code, "%s", refusal.reason);
        return;
    }
    spectator_delay_review(host);
    session->subscription = subscription_create(0);
    if (!session->subscription) {
        session_dismiss(host, session, "no_memory", "The server has run out of memory.");
        return;
    }

    session->welcomed = true;
    host->client_count++;
    session->view = hello.view;
    subscription_set_view(session->subscription, &hello.view);
    log_arrival(host, session);
    places_welcome(host, session);
    if (host->roster.size > 0)
        session_send(session, &host->roster);
    streaming_begin(host, session);
    if (host->def->motd[0] && session->link)
        session_notify(host, session, (Verdict){"motd", host->def->motd});
    life_cycle_greet(host, session);
    if (session->link && session->identity.role == SALIENT_PLAYER && hello.type[0])
        dispatch_type_pick(host, session, hello.type);
    if (session->member)
        idle_player_greet(host, session->member);
}
