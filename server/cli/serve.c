#include "match_flags.h"

#include "host/host.h"
#include "source/live.h"

#include <arpa/inet.h>
#include <unistd.h>

#define MAX_ORIGINS 64

static const Flag SERVE_FLAGS[] = {
    {"bind", "ADDRESS", "the IPv4 address to listen on (127.0.0.1); 0.0.0.0 lets others in"},
    {"port", "N", "UDP, for game clients (7777); 0 picks a free one"},
    {"http-port", "N", "TCP, for browsers (8080); 0 picks a free one"},
    {"max-clients", "N", "at once (256)"},
    {"max-clients-per-ip", "N", "from one address (no limit)"},
    {"spectator-password", "TEXT", "spectators see through the fog"},
    {"player-password", "TEXT", "players take over a soldier"},
    {"commander-password", "TEXT", "commanders give a camp its orders"},
    {"allow-origin", "ORIGIN", "let pages from there connect, or from anywhere with *", true},
    {"matches", "N", "stop after this many (never)"},
    {"speed", "N", "times real time (1)"},
    {"log-format", "text|json", "of the log on stderr (text)"},
    {0},
};

static const char *read_bind(Arguments *arguments)
{
    const char *bind = arguments_text(arguments, "bind", "127.0.0.1");
    struct in_addr parsed;
    if (strcmp(bind, "localhost") == 0)
        return "127.0.0.1";
    if (inet_pton(AF_INET, bind, &parsed) != 1)
        arguments_refuse(
            arguments, arguments_find(arguments, "bind"),
            "found \"%.60s\", but it must be an IPv4 address, such as 127.0.0.1 or 0.0.0.0", bind);
    return bind;
}

static const char *read_password(Arguments *arguments, const char *flag)
{
    const GivenFlag *given = arguments_find(arguments, flag);
    if (given && (!given->value[0] || strlen(given->value) >= WIRE_PASSWORD_SIZE))
        arguments_refuse(arguments, given, "a password has from 1 to %d bytes",
                         WIRE_PASSWORD_SIZE - 1);
    return given ? given->value : NULL;
}

static int read_origins(Arguments *arguments, const char **origins)
{
    int count = 0;
    for (const GivenFlag *given = arguments_next(arguments, "allow-origin", NULL); given;
         given = arguments_next(arguments, "allow-origin", given)) {
        if (count == MAX_ORIGINS)
            arguments_refuse(arguments, given, "at most %d origins can be allowed", MAX_ORIGINS);
        else if (!strstr(given->value, "://") && strcmp(given->value, "*") != 0)
            arguments_refuse(arguments, given,
                             "found \"%.60s\", but an origin looks like https://example.com",
                             given->value);
        else
            origins[count++] = given->value;
    }
    return count;
}

static HostDef read_host_def(Arguments *arguments, const char **origins)
{
    HostDef def = {.bind = read_bind(arguments), .allowed_origins = origins};
    def.port = (int)arguments_int(arguments, "port", 0, UINT16_MAX, SALIENT_DEFAULT_PORT);
    def.http_port = (int)arguments_int(arguments, "http-port", 0, UINT16_MAX, 8080);
    def.max_clients = (int)arguments_int(arguments, "max-clients", 1, HOST_MAX_CLIENTS, 256);
    def.max_clients_per_ip =
        (int)arguments_int(arguments, "max-clients-per-ip", 0, HOST_MAX_CLIENTS, 0);
    def.passwords[SALIENT_SPECTATOR] = read_password(arguments, "spectator-password");
    def.passwords[SALIENT_PLAYER] = read_password(arguments, "player-password");
    def.passwords[SALIENT_COMMANDER] = read_password(arguments, "commander-password");
    def.allowed_origin_count = read_origins(arguments, origins);
    def.speed = arguments_number(arguments, "speed", 0.1, 10000, 1);
    return def;
}

static ExitCode host_matches(const Arguments *arguments, const HostDef *host_def, LiveDef *live_def,
                             LogFormat format)
{
    Problem problem;
    problem_out_of_memory(&problem);
    live_def->log = trace_flags_open(arguments, &live_def->trace, &problem)
                        ? log_create(STDERR_FILENO, format)
                        : NULL;
    Live *live = live_def->log ? live_create(live_def, &problem) : NULL;
    bool served = live && host_run(host_def, live_source(live), live_def->log);
    ExitCode code = served ? EXIT_OK : live ? EXIT_RUN_FAILED : fail(EXIT_RUN_FAILED, &problem);
    live_destroy(live);
    log_destroy(live_def->log);
    trace_flags_close(&live_def->trace);
    return code;
}

static ExitCode run(Arguments *arguments)
{
    const char *origins[MAX_ORIGINS];
    Playlist playlist;
    HostDef host_def = read_host_def(arguments, origins);
    LogFormat format = (LogFormat)arguments_choice(
        arguments, "log-format", (const char *const[]){"text", "json", NULL}, LOG_TEXT);
    LiveDef live_def = {.playlist = &playlist,
                        .match_limit =
                            (uint64_t)arguments_int(arguments, "matches", 1, INT32_MAX, 0)};
    live_def.trace = trace_flags_read(arguments);
    ExitCode code = match_flags_load(arguments, "random", &playlist)
                        ? host_matches(arguments, &host_def, &live_def, format)
                        : fail(EXIT_BAD_INPUT, &arguments->problem);
    playlist_free(&playlist);
    return code;
}

const Subcommand SERVE_COMMAND = {
    .name = "serve",
    .summary = "Host matches, one after another, for clients to watch and join.",
    .examples =
        "  salient serve\n"
        "  salient serve --bind 0.0.0.0 --scenario skirmish --scenario outpost\n"
        "  salient serve --map Berlin_0_256.map --soldiers 100 --set match.time_limit_s=600\n",
    .flags = {MATCH_FLAGS, SERVE_FLAGS, TRACE_FLAGS},
    .reads_environment = true,
    .run = run,
};
