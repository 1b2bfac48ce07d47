#include "host_flags.h"

#include <arpa/inet.h>

const Flag HOST_FLAGS[] = {
    {"bind", "ADDRESS", "the IPv4 address to listen on (127.0.0.1); 0.0.0.0 lets others in"},
    {"port", "N", "UDP, for game clients (7777); 0 picks a free one"},
    {"http-port", "N", "TCP, for browsers (8080); 0 picks a free one"},
    {"max-clients", "N", "at once (256)"},
    {"max-clients-per-ip", "N", "from one address (no limit)"},
    {"spectator-password", "TEXT", "spectators see through the fog"},
    {"allow-origin", "ORIGIN", "let pages from there connect, or from anywhere with *", true},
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

void host_flags_read(Arguments *arguments, HostFlags *flags)
{
    HostDef *def = &flags->def;
    *def = (HostDef){.bind = read_bind(arguments), .allowed_origins = flags->origins, .speed = 1};
    def->port = (int)arguments_int(arguments, "port", 0, UINT16_MAX, SALIENT_DEFAULT_PORT);
    def->http_port = (int)arguments_int(arguments, "http-port", 0, UINT16_MAX, 8080);
    def->max_clients = (int)arguments_int(arguments, "max-clients", 1, HOST_MAX_CLIENTS, 256);
    def->max_clients_per_ip =
        (int)arguments_int(arguments, "max-clients-per-ip", 0, HOST_MAX_CLIENTS, 0);
    def->passwords[SALIENT_SPECTATOR] = read_password(arguments, "spectator-password");
    def->passwords[SALIENT_PLAYER] = read_password(arguments, "player-password");
    def->passwords[SALIENT_COMMANDER] = read_password(arguments, "commander-password");
    def->allowed_origin_count = read_origins(arguments, flags->origins);
    flags->log_format = (LogFormat)arguments_choice(
        arguments, "log-format", (const char *const[]){"text", "json", NULL}, LOG_TEXT);
}
