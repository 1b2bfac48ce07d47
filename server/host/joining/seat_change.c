#include "seat_change.h"

#include "access.h"
#include "places.h"
#include "session/dispatch.h"
#include "session/members.h"
#include "session/outbox.h"
#include "session/sessions.h"
#include "session/spectator_delay.h"
#include "session/streaming.h"

/* A new seat costs us the map and a full snapshot, and a new name goes to everyone. */
#define CHANGE_EVERY_S 5
#define CHANGE_BURST 3.0

/* A player or commander who asks for no camp in particular stays in its own. */
static bool keeps_seat(const Host *host, const Session *session, const Change *wish,
                       const Person *person)
{
    return wish->role == session->identity.role &&
           (wish->camp == session->identity.camp ||
            (session->member && wish->camp == SALIENT_NO_CAMP)) &&
           access_may_be_delayed(host->def, wish->role, person) == session->may_be_delayed;
}

static void leave_seat(Host *host, Session *session)
{
    Member *member = session->member;
    if (!member)
        return;
    members_count_score(host, member);
    session->person = member->person;
    session->person.earlier = (EarlierScore){host->live.info->match.number, member->line.kills,
                                             member->line.deaths, member->line.captures};
    session_unseat(host, session);
}

static void move(Host *host, Session *session, Change wish, const Seating *seating)
{
    leave_seat(host, session);
    if (!wish.name[0] && session->person.has_own_name)
        memcpy(wish.name, session->identity.name, sizeof wish.name);
    places_take(host, session, &wish, seating);
    places_welcome(host, session);
    spectator_delay_review(host);
    streaming_begin(host, session);
    if (session->link && wish.role == SALIENT_PLAYER && wish.type[0])
        dispatch_type_pick(host, session, wish.type);
}

static void log_change(Host *host, const Session *session, const char *old_name)
{
    const SalientWelcome *identity = &session->identity;
    const char *role = salient_role_name(identity->role);
    const char *camp = salient_camp_name(identity->camp);
    if (log_admits(host->log, LOG_CLIENTS))
        log_event(host->log, "changed",
                  LOG_FIELDS({"name", identity->name}, {"old_name", old_name}, {"role", role},
                             {"camp", camp}, {"id", .number = (long long)session->id}),
                  "\"%s\" is now \"%s\", a %s of camp %s.", old_name, identity->name, role, camp);
}

static Refusal change(Host *host, Session *session, Change *wish)
{
    Person person = *session_person(session);
    Refusal refusal = access_judge_claims(&person.claims, wish);
    if (!refusal.code)
        refusal = access_judge(host, session->link, wish, &person);
    if (refusal.code)
        return refusal;
    if (wish->name[0] && strcmp(wish->name, session->identity.name) != 0 &&
        session_is_muted(host, session))
        return refuse("muted", "You cannot change your name while you are muted.");
    bool moves = !keeps_seat(host, session, wish, &person);
    if (moves && host->life.phase != PHASE_SERVING)
        return refuse("draining",
                      "Nobody changes seat, because the server stops by the end of this match.");
    Seating seating = moves ? seating_find_instead(host, (Occupant){session, session->member},
                                                   &session->link->caller, wish->role, wish->camp)
                            : (Seating){0};
    if (seating.refusal)
        return places_refusal(host, wish, &seating);
    if (!token_bucket_take(&person.changes, host_now_ms(host), 1.0 / CHANGE_EVERY_S, CHANGE_BURST))
        return refuse("too_fast", "You can change once in %d seconds.", CHANGE_EVERY_S);

    SalientWelcome old = session->identity;
    *session_person(session) = person;
    if (moves) {
        move(host, session, *wish, &seating);
    } else {
        if (wish->name[0])
            places_rename(host, session, wish->name);
        places_welcome(host, session);
    }
    log_change(host, session, old.name);
    return (Refusal){0};
}

void seat_change_hear(Host *host, Session *session)
{
    Change wish = change_decode(&host->reader, &session->identity);
    if (host->reader.status == WIRE_MALFORMED || !dispatch_may_answer(host, session))
        return;
    Refusal refusal = reader_is_good(&host->reader)
                          ? change(host, session, &wish)
                          : refuse("invalid", "The change is not valid: %s.", host->reader.fault);
    verdict_encode(host_draft(host), MESSAGE_CHANGE_RESULT, refusal.code ? refusal.code : "ok",
                   refusal.reason);
    session_send(session, &host->writer);
}
