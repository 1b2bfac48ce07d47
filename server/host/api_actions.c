#include "api.h"

#include "admission.h"
#include "base/plural.h"
#include "life_cycle.h"
#include "sessions.h"
#include "text.h"

#include <stdarg.h>

#define MAX_SECONDS (10 * 365 * 86400.0)

/* Reads the body as json_unpack does. A key that is not expected is an error, as it may be a typo.
 */
static bool read_body_keys(const ApiCall *call, HttpAnswer *refusal, const char *format, ...)
{
    json_error_t error;
    va_list arguments;
    va_start(arguments, format);
    bool read = json_vunpack_ex(call->body, &error, JSON_STRICT, format, arguments) == 0;
    va_end(arguments);
    if (!read)
        *refusal = api_verdict("invalid", "The body does not suit this route: %s.", error.text);
    return read;
}

static bool check_text(const char *key, const char *text, size_t size, HttpAnswer *refusal)
{
    if (strlen(text) >= size)
        *refusal = api_verdict("invalid", "The %s can have at most %zu bytes.", key, size - 1);
    return strlen(text) < size;
}

static bool check_seconds(const ApiCall *call, double seconds, HttpAnswer *refusal)
{
    bool good = !json_object_get(call->body, "seconds") || (seconds > 0 && seconds <= MAX_SECONDS);
    if (!good)
        *refusal = api_verdict("invalid", "The seconds must be above 0, and at most ten years.");
    return good;
}

static bool check_network(const char *text, Network *network, HttpAnswer *refusal)
{
    bool good = network_parse(text, network);
    if (!good)
        *refusal = api_verdict(
            "invalid", "\"%.60s\" is not an address, such as 192.0.2.7 or 192.0.2.0/24.", text);
    return good;
}

/* By its id or, if nobody shares it, its name. */
static Session *find_client(const Host *host, const json_t *client, HttpAnswer *refusal)
{
    const char *name = json_string_value(client);
    Session *found = NULL;
    int count = 0;
    for (int i = 0; i < host->session_count; i++) {
        Session *session = host->sessions[i];
        if (session->welcomed && (name ? strcmp(session->identity.name, name) == 0
                                       : (json_int_t)session->id == json_integer_value(client))) {
            found = session;
            count++;
        }
    }
    if (count == 1)
        return found;
    if (!name && !json_is_integer(client))
        *refusal = api_verdict("invalid", "The client must be an id or a name.");
    else if (!name)
        *refusal =
            api_verdict("not_found", "No client has the id %lld.", json_integer_value(client));
    else if (count == 0)
        *refusal = api_verdict("not_found", "No client is called \"%.64s\".", name);
    else
        *refusal = api_verdict("invalid", "%d clients are called \"%s\": give an id.", count, name);
    return NULL;
}

static HttpAnswer answer_of(Verdict verdict)
{
    return api_verdict(verdict.code, "%s", verdict.reason);
}

HttpAnswer api_kick(const ApiCall *call)
{
    HttpAnswer answer;
    json_t *client = NULL;
    const char *reason = "";
    if (!read_body_keys(call, &answer, "{s:o, s?s}", "client", &client, "reason", &reason) ||
        !check_text("reason", reason, SALIENT_REASON_SIZE, &answer))
        return answer;
    Session *session = find_client(call->host, client, &answer);
    if (!session)
        return answer;
    session_dismiss(call->host, session, "kicked", "An administrator has removed this client%s%s",
                    *reason ? ": " : ".", reason);
    return api_verdict("ok", "\"%s\" has been kicked.", session->identity.name);
}

static HttpAnswer enforce(Host *host, const Ban *ban)
{
    if (!bans_add(&host->bans, ban))
        return api_verdict("full", "There are %d bans already. Ban a range instead.",
                           HOST_MAX_BANS);
    int clients_before = host->client_count;
    for (int i = 0; i < host->session_count; i++)
        if (host->sessions[i]->link)
            admission_screen(host, host->sessions[i]);
    int dropped = clients_before - host->client_count;
    char address[NETWORK_TEXT_SIZE];
    network_format(ban->network, address);
    log_event(host->log, "banned", LOG_FIELDS({"address", address}, {"reason", ban->reason}),
              "%s is banned.", address);
    return api_verdict("ok", "%s is banned, and %s %s been dropped.", address,
                       plural(dropped, "client").text, dropped == 1 ? "has" : "have");
}

HttpAnswer api_ban(const ApiCall *call)
{
    HttpAnswer answer;
    json_t *client = NULL;
    const char *address = NULL;
    const char *reason = "";
    double seconds = 0;
    if (!read_body_keys(call, &answer, "{s?o, s?s, s?F, s?s}", "client", &client, "address",
                        &address, "seconds", &seconds, "reason", &reason) ||
        !check_text("reason", reason, SALIENT_REASON_SIZE, &answer) ||
        !check_seconds(call, seconds, &answer))
        return answer;
    if (!client == !address)
        return api_verdict("invalid", "Give either a client or an address.");

    Ban ban = {.until_ms = seconds > 0 ? host_now_ms(call->host) + (uint64_t)(seconds * 1000)
                                       : BAN_FOR_GOOD};
    text_copy(ban.reason, sizeof ban.reason, reason, strlen(reason));
    const Session *session = client ? find_client(call->host, client, &answer) : NULL;
    if (session)
        ban.network = session->link->caller.household;
    else if (client || !check_network(address, &ban.network, &answer))
        return answer;
    ban.network = network_household(ban.network);
    return enforce(call->host, &ban);
}

HttpAnswer api_unban(const ApiCall *call)
{
    HttpAnswer answer;
    const char *address = NULL;
    Network network;
    if (!read_body_keys(call, &answer, "{s:s}", "address", &address) ||
        !check_network(address, &network, &answer))
        return answer;
    bool removed = bans_remove(&call->host->bans, network_household(network));
    const Ban *other = bans_find(&call->host->bans, network);
    char range[NETWORK_TEXT_SIZE] = "";
    if (other)
        network_format(other->network, range);
    if (removed)
        log_event(call->host->log, "unbanned", LOG_FIELDS({"address", address}),
                  "The ban of %s is lifted.", address);
    return api_verdict(removed ? "ok" : "not_found", "%s %s%s%s.",
                       removed ? "The ban is lifted from" : "There is no ban of", address,
                       other ? ", but there is one of " : "", range);
}

HttpAnswer api_say(const ApiCall *call)
{
    HttpAnswer answer;
    Host *host = call->host;
    const char *text = NULL;
    Chat chat = {.name = HOST_CHAT_NAME, .camp = SALIENT_NO_CAMP};
    if (!read_body_keys(call, &answer, "{s:s}", "text", &text) ||
        !check_text("text", text, sizeof chat.text, &answer))
        return answer;
    if (!*text)
        return api_verdict("invalid", "The text is empty.");
    text_copy(chat.text, sizeof chat.text, text, strlen(text));
    chat_encode(host_draft(host), &chat);
    sessions_announce(host, &host->writer);
    log_event(host->log, "chat",
              LOG_FIELDS({"name", chat.name}, {"camp", "none"}, {"text", chat.text}),
              "Chat from the server: \"%s\"", chat.text);
    return api_verdict("ok", "It was said to %s.", plural(host->client_count, "client").text);
}

HttpAnswer api_pause(const ApiCall *call)
{
    HttpAnswer refusal;
    return read_body_keys(call, &refusal, "{}") ? answer_of(life_cycle_pause(call->host, true))
                                                : refusal;
}

HttpAnswer api_resume(const ApiCall *call)
{
    HttpAnswer refusal;
    return read_body_keys(call, &refusal, "{}") ? answer_of(life_cycle_pause(call->host, false))
                                                : refusal;
}

static HttpAnswer begin_restart(Host *host, const char *scenario)
{
    Verdict verdict = life_cycle_restart(host, scenario);
    return strcmp(verdict.code, "ok") == 0 ? (HttpAnswer){HTTP_ANSWER_LATER} : answer_of(verdict);
}

HttpAnswer api_restart(const ApiCall *call)
{
    HttpAnswer refusal;
    return read_body_keys(call, &refusal, "{}") ? begin_restart(call->host, NULL) : refusal;
}

HttpAnswer api_scenario(const ApiCall *call)
{
    HttpAnswer refusal;
    const char *scenario = NULL;
    return read_body_keys(call, &refusal, "{s:s}", "scenario", &scenario)
               ? begin_restart(call->host, scenario)
               : refusal;
}

HttpAnswer api_restart_answer(Host *host)
{
    const Source *source = &host->source;
    Verdict verdict = source->matches->restart_verdict(source->self);
    if (!verdict.code)
        return api_verdict("draining", "The server stopped before the match was set up.");
    if (strcmp(verdict.code, "ok") != 0)
        return answer_of(verdict);
    const SalientMatch *match = &source->stage(source->self)->match;
    return api_verdict("ok", "Match %lu has started: %s on %s.%s%s", (unsigned long)match->number,
                       match->scenario, match->map_name, *verdict.reason ? " " : "",
                       verdict.reason);
}

HttpAnswer api_drain(const ApiCall *call)
{
    HttpAnswer refusal;
    double seconds = call->host->def->drain_timeout_s;
    return read_body_keys(call, &refusal, "{s?F}", "seconds", &seconds) &&
                   check_seconds(call, seconds, &refusal)
               ? answer_of(life_cycle_drain(call->host, seconds))
               : refusal;
}
