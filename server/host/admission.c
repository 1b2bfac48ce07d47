#include "admission.h"

#include "base/plural.h"
#include "guesses.h"
#include "life_cycle.h"
#include "members.h"
#include "sessions.h"
#include "streaming.h"

#include <math.h>
#include <strings.h>

/* One address can fill its share of the server and this many more at once, and then again in ten
 * seconds, or at this rate if that is faster. Each join costs us the map and a full snapshot. */
#define JOINS_PER_SECOND 20.0
#define REFILL_S 10.0
#define SPARE_JOINS 64

void admission_screen(Host *host, Session *session)
{
    const Ban *ban = bans_find(&host->bans, session->link->caller.household);
    if (ban)
        session_dismiss(host, session, "banned", "This address is banned%s%s",
                        ban->reason[0] ? ": " : ".", ban->reason);
    else if (host->life.phase >= PHASE_FINISHED)
        session_dismiss(host, session, "draining", "The server is shutting down.");
}

static void check_password(Host *host, Session *session, const Hello *hello)
{
    TokenBucket *guesses = &host_household(host, &session->link->caller)->password_guesses;
    Guess guess =
        guess_judge(guesses, host_now_ms(host), host->def->passwords[hello->role], hello->password);
    if (guess == GUESS_TOO_SOON)
        session_dismiss(host, session, "too_many_guesses",
                        "Too many wrong passwords came from this address: try again in %d seconds.",
                        GUESS_EVERY_S);
    else if (guess != GUESS_RIGHT)
        session_dismiss(host, session, "wrong_password", "The %s password is %s.",
                        salient_role_name(hello->role), guess == GUESS_WRONG ? "wrong" : "missing");
}

/* A seat that is kept for a player counts too, or one address could come and go until it had them
 * all. */
static int clients_at(const Host *host, const Caller *caller, const Member *returning)
{
    int count = 0;
    for (const Member *member = host->members; member < host->members + WIRE_MAX_MEMBERS; member++)
        count += member->in_use && !member->session && member != returning &&
                 callers_share_household(&member->caller, caller);
    for (int i = 0; i < host->session_count; i++)
        count += host->sessions[i]->welcomed &&
                 callers_share_household(&host->sessions[i]->link->caller, caller);
    return count;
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
    else if (host->def->passwords[hello->role])
        check_password(host, session, hello);
    return session->link != NULL;
}

static bool may_join_so_soon(Host *host, const Caller *caller)
{
    const HostDef *def = host->def;
    int share = def->max_clients_per_ip > 0 ? def->max_clients_per_ip : def->max_clients;
    return token_bucket_take(&host_household(host, caller)->joins, host_now_ms(host),
                             fmax(JOINS_PER_SECOND, share / REFILL_S), share + SPARE_JOINS);
}

static bool has_room(Host *host, Session *session, const Member *returning)
{
    const HostDef *def = host->def;
    const Caller *caller = &session->link->caller;
    if (host->life.phase != PHASE_SERVING && !returning)
        session_dismiss(host, session, "draining",
                        "The server takes nobody new, because it stops after this match.");
    else if (host->client_count >= def->max_clients)
        session_dismiss(host, session, "full", "The server is full: it takes %s.",
                        plural(def->max_clients, "client").text);
    else if (def->max_clients_per_ip > 0 &&
             clients_at(host, caller, returning) >= def->max_clients_per_ip)
        session_dismiss(host, session, "address_full",
                        "The server takes at most %s from one address.",
                        plural(def->max_clients_per_ip, "client").text);
    else if (!may_join_so_soon(host, caller))
        session_dismiss(host, session, "too_fast",
                        "Too many clients have joined from this address just now.");
    return session->link != NULL;
}

static bool take_seat(Host *host, Session *session, const Hello *hello, Member *returning)
{
    SalientWelcome *identity = &session->identity;
    *identity = (SalientWelcome){
        .role = hello->role, .camp = hello->camp, .server_version = SALIENT_VERSION};
    snprintf(identity->name, sizeof identity->name, "%s",
             hello->name[0] ? hello->name : "Spectator");
    if (hello->role == SALIENT_SPECTATOR)
        return true;

    Verdict verdict = {0};
    session->member =
        returning ? members_resume(host, returning) : members_admit(host, hello, &verdict);
    if (!session->member) {
        session_dismiss(host, session, verdict.code, "%s", verdict.reason);
        return false;
    }
    session->member->session = session;
    session->member->caller = session->link->caller;
    identity->camp = session->member->line.camp;
    identity->player = session->member->line.player;
    memcpy(identity->name, session->member->line.name, sizeof identity->name);
    memcpy(identity->resume_token, session->member->resume_token, sizeof identity->resume_token);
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
    if (strcasecmp(hello.name, HOST_CHAT_NAME) == 0)
        snprintf(hello.name, sizeof hello.name, "Not the server");
    /* Its old connection may be dead without our knowing yet. */
    Member *returning =
        hello.role == SALIENT_PLAYER ? members_find(host, hello.resume_token) : NULL;
    if (returning && returning->session)
        session_dismiss(host, returning->session, "replaced",
                        "This player has connected again from elsewhere.");
    if (!has_room(host, session, returning) || !take_seat(host, session, &hello, returning))
        return;
    session->subscription = subscription_create(0);
    if (!session->subscription) {
        session_dismiss(host, session, "no_memory", "The server has run out of memory.");
        return;
    }

    session->welcomed = true;
    session->id = ++host->counters.joins;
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
}
