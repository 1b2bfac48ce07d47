#include "admission.h"

#include "base/plural.h"
#include "client_names.h"
#include "dispatch.h"
#include "idle_players.h"
#include "life_cycle.h"
#include "limits/guesses.h"
#include "members.h"
#include "outbox.h"
#include "seating.h"
#include "sessions.h"
#include "spectator_delay.h"
#include "streaming.h"

#include <math.h>

/* One address can fill its share of the server and this many more at once, and then again in ten
 * seconds, or at this rate if that is faster. Each join costs us the map and a full snapshot. */
#define JOINS_PER_SECOND 20.0
#define REFILL_S 10.0
#define SPARE_JOINS 64

void admission_screen(Host *host, Session *session)
{
    const Ban *ban = bans_find(&host->bans, session->link->caller.subscriber);
    if (ban) {
        session_unseat(host, session);
        session_dismiss(host, session, "banned", "This address is banned%s%s",
                        ban->reason[0] ? ": " : ".", ban->reason);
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

/* A role with no password of its own takes the player's. NULL when it is open to all. */
static const char *password_for(const HostDef *def, const Hello *hello)
{
    const char *own = def->passwords[hello->role];
    if (hello->role == SALIENT_SPECTATOR && def->open_spectators)
        return hello->password[0] ? own : NULL;
    return own ? own : def->passwords[SALIENT_PLAYER];
}

static void check_password(Host *host, Session *session, const Hello *hello)
{
    const char *password = password_for(host->def, hello);
    session->may_be_delayed = hello->role == SALIENT_SPECTATOR &&
                              !(password && password == host->def->passwords[SALIENT_SPECTATOR]);
    if (!password)
        return;
    TokenBucket *guesses = &host_address_limits(host, &session->link->caller)->password_guesses;
    Guess guess = guess_judge(guesses, host_now_ms(host), password, hello->password);
    if (guess == GUESS_TOO_SOON)
        session_dismiss(host, session, "too_many_guesses",
                        "Too many wrong passwords came from this address: try again in %d seconds.",
                        GUESS_EVERY_S);
    else if (guess != GUESS_RIGHT)
        session_dismiss(
            host, session, "wrong_password", "The %s password is %s.",
            salient_role_name(host->def->passwords[hello->role] ? hello->role : SALIENT_PLAYER),
            guess == GUESS_WRONG ? "wrong" : "missing");
}

static bool may_enter(Host *host, Session *session, const Hello *hello)
{
    if (hello->protocol != SALIENT_PROTOCOL_VERSION)
        session_dismiss(
            host, session, "wrong_protocol",
            "This server speaks protocol version %d, but the client asked for version %d.",
            SALIENT_PROTOCOL_VERSION, hello->protocol);
    else if (!reader_is_good(&host->reader))
        session_dismiss(host, session, "invalid", "The hello is not valid: %s.",
                        host->reader.fault);
    else if (!host->source.seats &&
             (hello->role != SALIENT_SPECTATOR || hello->camp != SALIENT_NO_CAMP))
        session_dismiss(host, session, "spectators_only",
                        "This is a replay or a relay, so it takes only spectators of no camp.");
    else
        check_password(host, session, hello);
    return session->link != NULL;
}

static bool may_join_so_soon(Host *host, const Caller *caller)
{
    const HostDef *def = host->def;
    int share = def->max_clients_per_ip > 0 ? def->max_clients_per_ip : def->max_clients;
    return token_bucket_take(&host_address_limits(host, caller)->joins, host_now_ms(host),
                             fmax(JOINS_PER_SECOND, share / REFILL_S), share + SPARE_JOINS);
}

static void refuse_for_room(Host *host, Session *session, const Hello *hello, const char *code)
{
    if (strcmp(code, "full") == 0)
        session_dismiss(host, session, code, "The server is full: it takes %s.",
                        plural(host->def->max_clients, "client").text);
    else if (hello->role == SALIENT_COMMANDER)
        session_dismiss(host, session, code, "Somebody already commands that camp.");
    else if (hello->camp == SALIENT_NO_CAMP)
        session_dismiss(host, session, code, "There is no soldier left to take over.");
    else
        session_dismiss(host, session, code, "That camp has no soldier left to take over.");
}

/* A kept seat counts against its address, or one could come and go until it had them all. */
static bool is_within_limits(Host *host, Session *session, const Member *returning)
{
    const Caller *caller = &session->link->caller;
    int most = host->def->max_clients_per_ip;
    bool is_counted = returning && callers_share_address(&returning->caller, caller);
    if (host->life.phase != PHASE_SERVING && !returning)
        session_dismiss(host, session, "draining",
                        "The server takes nobody new, because it stops after this match.");
    else if (most > 0 && seating_count_at(host, caller) - is_counted >= most)
        session_dismiss(host, session, "address_full",
                        "The server takes at most %s from one address.",
                        plural(most, "client").text);
    else if (!may_join_so_soon(host, caller))
        session_dismiss(host, session, "too_fast",
                        "Too many clients have joined from this address just now.");
    return session->link != NULL;
}

static void identify_as(Session *session, const Member *member)
{
    SalientWelcome *identity = &session->identity;
    identity->camp = member->line.camp;
    identity->player = member->line.player;
    memcpy(identity->name, member->line.name, sizeof identity->name);
    memcpy(identity->resume_token, member->resume_token, sizeof identity->resume_token);
}

static void seat_spectator(Host *host, Session *session, const Hello *hello)
{
    ClientName name = client_names_choose(host, hello->name, "Spectator", session->id);
    memcpy(session->identity.name, name.text, sizeof name.text);
    session->name_key = name.key;
}

static Member *seat_member(Host *host, const Hello *hello, SalientCamp camp, uint64_t id)
{
    Member *member = members_admit(host, hello->role, camp, id);
    char otherwise[SALIENT_NAME_SIZE];
    if (hello->role == SALIENT_PLAYER)
        snprintf(otherwise, sizeof otherwise, "Player %d", member->line.player);
    else
        snprintf(otherwise, sizeof otherwise, "Commander");
    ClientName name = client_names_choose(host, hello->name, otherwise, id);
    memcpy(member->line.name, name.text, sizeof name.text);
    member->name_key = name.key;
    return member;
}

static bool take_place(Host *host, Session *session, const Hello *hello, Member *member)
{
    Seating seating = member ? (Seating){0}
                             : seating_find(host, &session->link->caller, hello->role, hello->camp);
    if (seating.refusal) {
        refuse_for_room(host, session, hello, seating.refusal);
        return false;
    }
    seating_make_way(host, &seating);
    session->id = ++host->counters.joins;
    session->identity = (SalientWelcome){
        .role = hello->role, .camp = hello->camp, .server_version = SALIENT_VERSION};
    if (hello->role == SALIENT_SPECTATOR) {
        seat_spectator(host, session, hello);
        return true;
    }
    /* Its old connection may be dead without our knowing yet. */
    if (member && member->session)
        session_replace(host, member->session);
    members_connect(host, member ? member : seat_member(host, hello, seating.camp, session->id),
                    session);
    identify_as(session, session->member);
    return true;
}

static void log_arrival(Host *host, const Session *session)
{
    const SalientWelcome *identity = &session->identity;
    const char *role = salient_role_name(identity->role);
    const char *camp = salient_camp_name(identity->camp);
    if (log_admits(host->log, LOG_CLIENTS))
        log_event(host->log, "joined",
                  LOG_FIELDS({"address", session->link->caller.address}, {"name", identity->name},
                             {"role", role}, {"camp", camp},
                             {"transport", TRANSPORT_NAMES[session->link->ops->transport]},
                             {"id", .number = (long long)session->id}),
                  "\"%s\" at %s joined as a %s%s%s.", identity->name, session->link->caller.address,
                  identity->camp == SALIENT_NO_CAMP ? "" : camp,
                  identity->camp == SALIENT_NO_CAMP ? "" : " ", role);
}

void admission_hear(Host *host, Session *session)
{
    Hello hello = hello_decode(&host->reader);
    if (host->reader.status == WIRE_MALFORMED || !may_enter(host, session, &hello))
        return;
    Member *returning = members_find(host, hello.role, hello.resume_token);
    if (!is_within_limits(host, session, returning) ||
        !take_place(host, session, &hello, returning))
        return;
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
    welcome_encode(host_draft(host), &session->identity, !host->source.seats);
    session_send(session, &host->writer);
    if (host->roster.size > 0)
        session_send(session, &host->roster);
    streaming_begin(host, session);
    life_cycle_greet(host, session);
    if (session->link && hello.role == SALIENT_PLAYER && hello.type[0])
        dispatch_type_pick(host, session, hello.type);
    if (session->member)
        idle_player_greet(host, session->member);
}
