#include "api.h"

#include "joining/access.h"
#include "metrics.h"
#include "session/life_cycle.h"
#include "session/sessions.h"

#include <time.h>

/* A longer list would let a stranger keep us busy. */
#define MAX_LISTED_WITHOUT_TOKEN 256

static json_t *clean_string(const char *text)
{
    char clean[SALIENT_TEXT_SIZE];
    snprintf(clean, sizeof clean, "%s", text);
    salient_text_clean(clean);
    return json_string(clean);
}

static json_t *match_report(const ApiCall *call)
{
    const SalientScene *scene = host_whole_scene(call->host);
    const SalientMatch *match = &scene->info->match;
    const Source *source = &call->host->source;
    bool is_warm_up = source->matches && source->matches->standing(source->self).is_warm_up;
    int units[UNIT_KIND_COUNT];
    return json_pack("{s:I, s:o, s:o, s:o?, s:I, s:s, s:{s:i, s:i}, s:i, s:b}", "number",
                     (json_int_t)match->number, "scenario", clean_string(match->scenario), "map",
                     clean_string(match->map_name), "seed",
                     call->has_token ? json_integer((json_int_t)match->seed) : NULL, "tick",
                     (json_int_t)scene->tick, "outcome", salient_outcome_name(scene->score.outcome),
                     "tickets", "red", scene->score.tickets[SALIENT_RED], "blue",
                     scene->score.tickets[SALIENT_BLUE], "units",
                     metrics_count_units(call->host, units), "warm_up", is_warm_up);
}

HttpAnswer api_status(const ApiCall *call)
{
    const Host *host = call->host;
    json_t *clients =
        json_pack("{s:i, s:i}", "total", host->client_count, "max", host->def->max_clients);
    for (int role = 0; role < HOST_ROLE_COUNT; role++)
        json_object_set_new(clients, salient_role_name((SalientRole)role),
                            json_integer(sessions_in_role(host, (SalientRole)role)));
    json_int_t uptime_s = (json_int_t)((double)time(NULL) - host->counters.started_s);
    return api_json(200, json_pack("{s:s, s:s, s:I, s:o, s:o, s:i, s:s, s:s}", "version",
                                   SALIENT_VERSION, "state", life_cycle_phase_name(host),
                                   "uptime_s", uptime_s, "match", match_report(call), "clients",
                                   clients, "bans", host->bans.count, "fingerprint",
                                   host->certificate.fingerprint, "name", host->def->name));
}

static json_t *client_report(const ApiCall *call, const Session *session)
{
    const SalientWelcome *identity = &session->identity;
    const SubscriptionStats *stats = subscription_stats(session->subscription);
    return json_pack("{s:I, s:o, s:s, s:s, s:s?, s:s*, s:s, s:b, s:b, s:I, s:I, s:I, s:I}", "id",
                     (json_int_t)session->id, "name", clean_string(identity->name), "role",
                     salient_role_name(identity->role), "camp", salient_camp_name(identity->camp),
                     "address", call->has_token ? session->link->caller.address : NULL, "sub",
                     call->has_token && *session_sub(session) ? session_sub(session) : NULL,
                     "transport", TRANSPORT_NAMES[session->link->ops->transport], "encrypted",
                     session->link->caller.is_encrypted, "muted",
                     session_is_muted(call->host, session), "connected_s",
                     (json_int_t)((host_now_ms(call->host) - session->opened_ms) / 1000),
                     "round_trip_ms", (json_int_t)session_round_trip_ms(session), "packets",
                     (json_int_t)stats->packets, "lost_packets", (json_int_t)stats->lost_packets);
}

HttpAnswer api_clients(const ApiCall *call)
{
    const Host *host = call->host;
    if (!call->has_token && access_is_restricted(host->def))
        return api_verdict("no_token",
                           "The clients of a server with a password or a join key are private, "
                           "and the server has no admin token.");
    size_t most = call->has_token ? SIZE_MAX : MAX_LISTED_WITHOUT_TOKEN;
    json_t *clients = json_array();
    for (int i = 0; i < host->session_count && json_array_size(clients) < most; i++)
        if (host->sessions[i]->welcomed)
            json_array_append_new(clients, client_report(call, host->sessions[i]));
    return api_json(200, json_pack("{s:i, s:o}", "total", host->client_count, "clients", clients));
}

static json_t *ban_report(const Ban *ban, uint64_t now_ms)
{
    char address[NETWORK_TEXT_SIZE];
    const char *sub = ban->subject.sub;
    network_format(ban->subject.network, address);
    uint64_t left_ms = ban->until_ms > now_ms ? ban->until_ms - now_ms : 0;
    return json_pack(
        "{s:s?, s:s*, s:o?, s:s}", "address", *sub ? NULL : address, "sub", *sub ? sub : NULL,
        "seconds_left",
        ban->until_ms == BAN_FOR_GOOD ? NULL : json_integer((json_int_t)((left_ms + 999) / 1000)),
        "reason", ban->reason);
}

HttpAnswer api_bans(const ApiCall *call)
{
    const Bans *bans = &call->host->bans;
    if (!call->has_token)
        return api_verdict("no_token", "The bans are private, and the server has no admin token.");
    json_t *list = json_array();
    for (int i = 0; i < bans->count; i++)
        json_array_append_new(list, ban_report(&bans->items[i], host_now_ms(call->host)));
    return api_json(200, json_pack("{s:o}", "bans", list));
}
