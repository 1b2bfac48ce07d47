#include "server_call.h"

#include "host_flags.h"

#define URL_SIZE 512

const Flag SERVER_CALL_FLAGS[] = {
    {"url", "URL", "of the server: HOST:PORT, http://HOST:PORT or https://HOST"},
    {"http-port", "N", "without --url, the port of a server on this machine (8080)"},
    {"admin-port", "N", "or its admin port, if it has one"},
    {"bind", "ADDRESS", "and the address that it listens on (127.0.0.1)"},
    {"admin-bind", "ADDRESS", "or that of its admin port"},
    {"timeout", "SECONDS", "to wait for the answer"},
    {0},
};

static void read_given_url(Arguments *arguments, const GivenFlag *given, char url[URL_SIZE])
{
    const char *text = given->value;
    bool has_scheme = strstr(text, "://") != NULL;
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == '/')
        length--;
    bool is_http = strncmp(text, "http://", 7) == 0 || strncmp(text, "https://", 8) == 0;
    if (length == 0 || length > URL_SIZE / 2 || (has_scheme && !is_http) || strpbrk(text, " ?#@"))
        arguments_refuse(arguments, given,
                         "it must look like 127.0.0.1:8080 or https://war.example");
    snprintf(url, URL_SIZE, "%s%.*s", has_scheme ? "" : "http://", (int)length, text);
}

/* A port on the command line outranks one in the environment. */
static bool goes_to_admin_port(const Arguments *arguments)
{
    const GivenFlag *admin_port = arguments_find(arguments, "admin-port");
    const GivenFlag *http_port = arguments_find(arguments, "http-port");
    return admin_port &&
           (admin_port->origin[0] == '-' || !http_port || http_port->origin[0] != '-');
}

static void read_local_url(Arguments *arguments, char url[URL_SIZE])
{
    bool is_admin = goes_to_admin_port(arguments);
    const char *address = host_flags_read_bind(arguments, "bind", "127.0.0.1");
    if (is_admin)
        address = host_flags_read_bind(arguments, "admin-bind", address);
    int port = (int)arguments_int(arguments, is_admin ? "admin-port" : "http-port", 1, UINT16_MAX,
                                  DEFAULT_HTTP_PORT);
    snprintf(url, URL_SIZE, "http://%s:%d", strcmp(address, "0.0.0.0") == 0 ? "127.0.0.1" : address,
             port);
}

ExitCode server_call(Arguments *arguments, const ServerCall *call, HttpReply *reply)
{
    char base[URL_SIZE];
    const GivenFlag *given_url = arguments_find(arguments, "url");
    if (given_url)
        read_given_url(arguments, given_url, base);
    else
        read_local_url(arguments, base);
    double timeout_s = arguments_number(arguments, "timeout", 0.01, 3600, call->default_timeout_s);
    if (arguments->failed)
        return fail(EXIT_BAD_INPUT, &arguments->problem);

    char url[2 * URL_SIZE];
    snprintf(url, sizeof url, "%s%s", base, call->path);
    *reply = http_client_init()
                 ? http_call(&(HttpCall){url, call->body, call->token, (long)(timeout_s * 1000)})
                 : (HttpReply){.text = "libcurl cannot start"};
    if (reply->status != 0)
        return EXIT_OK;
    Problem problem;
    problem_set(&problem, "no server answered at %s: %s", base, reply->text);
    return fail(EXIT_RUN_FAILED, &problem);
}
