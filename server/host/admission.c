#include "admission.h"

#include "members.h"
#include "sessions.h"
#include "streaming.h"
#include "text.h"

#include <sodium.h>

/* Whole padded buffers are compared, so the time taken says nothing about the password. */
static bool password_matches(const char *wanted, const char given[WIRE_PASSWORD_SIZE])
{
    char padded[2][WIRE_PASSWORD_SIZE] = {0};
    text_copy(padded[0], WIRE_PASSWORD_SIZE, wanted, strlen(wanted));
    text_copy(padded[1], WIRE_PASSWORD_SIZE, given, strlen(given));
    return sodium_memcmp(padded[0], padded[1], WIRE_PASSWORD_SIZE) == 0;
}

/* A seat that is kept for a player counts too, or one address could come and go until it had them
 * all. */
static int clients_at(const Host *host, const char *address, const Member *returning)
{
    int count = 0;
    for (const Member *member = host->members; member < host->members + WIRE_MAX_MEMBERS; member++)
        count += member->in_use && !member->session && member != returning &&
                 strcmp(member->address, address) == 0;
    for (int i = 0; i < host->session_count; i++)
        count +=
            host->sessions[i]->welcomed && strcmp(host->sessions[i]->link->address, address) == 0;
    return count;
}

static bool may_enter(Host *host, Session *session, const Hello *hello)
{
    const HostDef *def = host->def;
    const char *password = def->passwords[hello->role];
    if (hello->protocol != SALIENT_PROTOCOL_VERSION)
        session_dismiss(
            host, session, "wrong_protocol",
            "This server speaks protocol version %d, but the client asked for version %d.",
            SALIENT_PROTOCOL_VERSION, hello->protocol);
    else if (!reader_is_good(&host->reader))
        session_dismiss(host, session, "invalid", "The hello is not valid: %s.",
                        host->reader.fault);
    else if (password && !password_matches(password, hello->password))
        session_dismiss(host, session, "wrong_password", "The %s password is %s.",
                        salient_role_name(hello->role), hello->password[0] ? "wrong" : "missing");
    else if (!host->source.seats &&
             (hello->role != SALIENT_SPECTATOR || hello->camp != SALIENT_NO_CAMP))
        session_dismiss(host, session, "spectators_only",
                        "This is a replay or a relay, so it takes only spectators of no camp.");
    return session->link != NULL;
}

static bool has_room(Host *host, Session *session, const Member *returning)
{
    const HostDef *def = host->def;
    if (host->client_count >= def->max_clients)
        session_dismiss(host, session, "full", "The server is full: it takes %d client%s.",
                        def->max_clients, def->max_clients == 1 ? "" : "s");
    else if (def->max_clients_per_ip > 0 &&
             clients_at(host, session->link->address, returning) >= def->max_clients_per_ip)
        session_dismiss(host, session, "address_full",
                        "The server takes at most %d client%s from one address.",
                        def->max_clients_per_ip, def->max_clients_per_ip == 1 ? "" : "s");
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
    memcpy(session->member->address, session->link->address, LINK_ADDRESS_SIZE);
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
                  LOG_FIELDS({"address", session->link->address}, {"name", identity->name},
                             {"role", role}, {"camp", camp},
                             {"transport", session->link->ops->name}),
                  "\"%s\" at %s joined as a %s%s%s.", identity->name, session->link->address,
                  identity->camp == SALIENT_NO_CAMP ? "" : camp,
                  identity->camp == SALIENT_NO_CAMP ? "" : " ", role);
}

void admission_hear(Host *host, Session *session)
{
    Hello hello = hello_decode(&host->reader);
    if (host->reader.status == WIRE_MALFORMED || !may_enter(host, session, &hello))
        return;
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
    host->client_count++;
    session->view = hello.view;
    subscription_set_view(session->subscription, &hello.view);
    log_arrival(host, session);
    welcome_encode(host_draft(host), &session->identity);
    session_send(session, &host->writer);
    if (host->roster.size > 0)
        session_send(session, &host->roster);
    streaming_begin(host, session);
}
