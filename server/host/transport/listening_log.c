#include "listening_log.h"

#include <errno.h>

#define STRONG_TOKEN_LENGTH 16

bool address_is_loopback(const char *address)
{
    struct in_addr parsed;
    return uv_inet_pton(AF_INET, address, &parsed) == 0 && ntohl(parsed.s_addr) >> 24 == 127;
}

static void log_address(Host *host, const char *address, int port, int http_port)
{
    log_event(host->log, "address", LOG_FIELDS({"address", address}),
              "Open http://%s:%d/ in a browser, or run: salient-client watch %s:%d", address,
              http_port, address, port);
}

static void log_every_address(Host *host, int port, int http_port)
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return;
    for (int i = 0; i < count; i++) {
        char address[NETWORK_TEXT_SIZE];
        if (interfaces[i].address.address4.sin_family == AF_INET &&
            uv_ip4_name(&interfaces[i].address.address4, address, sizeof address) == 0)
            log_address(host, address, port, http_port);
    }
    uv_free_interface_addresses(interfaces, count);
}

static void log_warnings(Host *host)
{
    const HostDef *def = host->def;
    if (host->source.seats && def->passwords[SALIENT_SPECTATOR] && !def->passwords[SALIENT_PLAYER])
        log_event(host->log, "warning", NULL,
                  "Warning: anyone can still see either camp's view, by joining it in a role that "
                  "has no password.");
    if (def->admin_token && strlen(def->admin_token) < STRONG_TOKEN_LENGTH &&
        !address_is_loopback(def->admin_bind))
        log_event(host->log, "warning", NULL,
                  "Warning: the admin token is short enough to guess. Use %d random characters or "
                  "more.",
                  STRONG_TOKEN_LENGTH);
}

void log_listening(Host *host, int port, int http_port, int admin_port)
{
    const char *bind = host->def->bind;
    log_event(host->log, "listening",
              LOG_FIELDS({"port", .number = port}, {"http_port", .number = http_port},
                         {"bind", bind}, {"admin_port", .number = admin_port}),
              "Listening on %s, UDP port %d and HTTP port %d.", bind, port, http_port);
    if (strcmp(bind, "0.0.0.0") == 0)
        log_every_address(host, port, http_port);
    else
        log_address(host, bind, port, http_port);
    if (host->def->admin_port != HOST_NO_PORT)
        log_event(host->log, "admin_address", LOG_FIELDS({"address", host->def->admin_bind}),
                  "The API and the metrics are at http://%s:%d/ only.", host->def->admin_bind,
                  admin_port);
    log_warnings(host);
    if (address_is_loopback(bind))
        log_event(host->log, "loopback_only", NULL,
                  "Only this machine can join. To let others in, add --bind 0.0.0.0.");
}

void log_listen_failure(Host *host, const Endpoint *endpoint, int error)
{
    if (error == EADDRINUSE)
        log_event(
            host->log, "error", NULL,
            "%s port %d on %s is already in use: stop what is using it, or choose another with %s.",
            endpoint->protocol, endpoint->port, endpoint->address, endpoint->port_flag);
    else if (error == EADDRNOTAVAIL)
        log_event(host->log, "error", NULL,
                  "This machine has no address %s: choose another with %s.", endpoint->address,
                  endpoint->address_flag);
    else
        log_event(host->log, "error", NULL, "Cannot listen on %s port %d of %s: %s.",
                  endpoint->protocol, endpoint->port, endpoint->address, strerror(error));
}
