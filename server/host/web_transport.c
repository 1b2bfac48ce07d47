#include "web_transport.h"

#include "addresses.h"
#include "origins.h"
#include "sessions.h"
#include "web_pages.h"

#include <errno.h>
#include <strings.h>
#include <unistd.h>

#define CLOSING_S 2
#define HEADER_SIZE 256

/* Besides the clients' WebSockets. */
#define HTTP_CONNECTIONS 512

typedef struct Frame {
    struct Frame *next;
    size_t size;
    unsigned char bytes[]; /* with LWS_PRE of room in front */
} Frame;

/* libwebsockets keeps one of these, zeroed, for each connection. */
typedef struct Socket {
    Link link; /* first, so that a link is its socket */
    struct lws *connection;
    Frame *first, *last;
    bool closing;
    uint8_t incoming[WIRE_MAX_CLIENT_MESSAGE];
    size_t incoming_size;
    WebResponse response;
} Socket;

struct WebTransport {
    Host *host;
    struct lws_context *context;
    void *loops[1];
    int port;
    int socket_count;
};

static void socket_close(Link *link)
{
    Socket *socket = (Socket *)link;
    socket->closing = true;
    lws_set_timeout(socket->connection, PENDING_TIMEOUT_CLOSE_SEND, CLOSING_S);
    lws_callback_on_writable(socket->connection);
}

static void socket_send(Link *link, Channel channel, const uint8_t *bytes, size_t size)
{
    (void)channel;
    Socket *socket = (Socket *)link;
    Frame *frame = malloc(sizeof *frame + LWS_PRE + size);
    if (!frame) {
        socket_close(link);
        return;
    }
    *frame = (Frame){.size = size};
    memcpy(frame->bytes + LWS_PRE, bytes, size);
    if (!socket->first)
        lws_callback_on_writable(socket->connection);
    *(socket->first ? &socket->last->next : &socket->first) = frame;
    socket->last = frame;
    link->backlog_bytes += size;
}

static const LinkOps SOCKET_OPS = {"websocket", socket_send, socket_close, true};

static void drop_first_frame(Socket *socket)
{
    Frame *frame = socket->first;
    socket->first = frame->next;
    socket->link.backlog_bytes -= frame->size;
    free(frame);
}

/* This is also called when nothing was asked for. */
static int write_frames(Socket *socket)
{
    while (socket->first) {
        if (lws_write(socket->connection, socket->first->bytes + LWS_PRE, socket->first->size,
                      LWS_WRITE_BINARY) < 0)
            return -1;
        drop_first_frame(socket);
        if (lws_send_pipe_choked(socket->connection)) {
            lws_callback_on_writable(socket->connection);
            return 0;
        }
    }
    if (!socket->closing)
        return 0;
    lws_close_reason(socket->connection, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
    return -1;
}

static void read_fragment(Host *host, Socket *socket, const void *bytes, size_t size)
{
    Session *session = socket->link.session;
    if (!session)
        return;
    if (!lws_frame_is_binary(socket->connection) ||
        size > sizeof socket->incoming - socket->incoming_size) {
        session_dismiss(host, session, "malformed",
                        "A message must be a binary frame of at most %d bytes.",
                        WIRE_MAX_CLIENT_MESSAGE);
        return;
    }
    if (size > 0)
        memcpy(socket->incoming + socket->incoming_size, bytes, size);
    socket->incoming_size += size;
    if (!lws_is_final_fragment(socket->connection) ||
        lws_remaining_packet_payload(socket->connection) > 0)
        return;
    sessions_receive(host, &socket->link, socket->incoming, socket->incoming_size);
    socket->incoming_size = 0;
}

/* A header that is too long to copy must not pass for one that is absent. */
static void copy_header(struct lws *connection, enum lws_token_indexes header,
                        char text[HEADER_SIZE])
{
    if (lws_hdr_copy(connection, text, HEADER_SIZE, header) < 0)
        snprintf(text, HEADER_SIZE, "(too long)");
}

static int judge_upgrade(Host *host, struct lws *connection)
{
    char path[HEADER_SIZE];
    char origin[HEADER_SIZE];
    char host_header[HEADER_SIZE];
    copy_header(connection, WSI_TOKEN_GET_URI, path);
    copy_header(connection, WSI_TOKEN_ORIGIN, origin);
    copy_header(connection, WSI_TOKEN_HOST, host_header);
    bool found = strcmp(path, "/ws") == 0;
    if (found && origin_is_allowed(host->def, origin, host_header))
        return 0;
    if (found && log_admits(host->log, LOG_CLIENTS))
        log_event(host->log, "refused", LOG_FIELDS({"code", "origin"}, {"origin", origin}),
                  "A page from \"%s\" was refused. To let it connect, name it with --allow-origin.",
                  origin);
    return lws_return_http_status(connection, found ? HTTP_STATUS_FORBIDDEN : HTTP_STATUS_NOT_FOUND,
                                  NULL) == 0
               ? 1
               : -1;
}

static void open_socket(WebTransport *transport, Socket *socket, struct lws *connection)
{
    socket->connection = connection;
    socket->link = (Link){.ops = &SOCKET_OPS, .packet_limit = SNAPSHOT_MAX_BYTES};
    lws_get_peer_simple(connection, socket->link.address, sizeof socket->link.address);
    transport->socket_count++;
    sessions_open(transport->host, &socket->link);
}

static void end_socket(WebTransport *transport, Socket *socket)
{
    if (!socket || !socket->connection)
        return;
    sessions_lose(transport->host, &socket->link, false);
    while (socket->first)
        drop_first_frame(socket);
    socket->connection = NULL;
    transport->socket_count--;
}

static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user,
                    void *bytes, size_t size)
{
    WebTransport *transport = connection ? lws_context_user(lws_get_context(connection)) : NULL;
    Socket *socket = user;
    if (!transport)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return web_pages_answer(transport->host, connection, bytes, &socket->response);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return socket ? web_pages_continue(connection, &socket->response) : 0;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        /* The other upgrade is to plain HTTP/2, which browsers never ask for. */
        return strcasecmp(bytes, "websocket") == 0 ? judge_upgrade(transport->host, connection) : 0;
    case LWS_CALLBACK_ESTABLISHED:
        open_socket(transport, socket, connection);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        lws_validity_confirmed(connection);
        read_fragment(transport->host, socket, bytes, size);
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return write_frames(socket);
    case LWS_CALLBACK_CLOSED:
        end_socket(transport, socket);
        return 0;
    default:
        return 0;
    }
}

/* The kernel's buffers would hide a frozen client for minutes, so a silent one is pinged. */
static const lws_retry_bo_t LIVENESS = {.secs_since_valid_ping = 5, .secs_since_valid_hangup = 12};

static const struct lws_protocols PROTOCOLS[] = {{.name = "salient",
                                                  .callback = on_event,
                                                  .per_session_data_size = sizeof(Socket),
                                                  .tx_packet_size = 16384},
                                                 {0}};

/* libwebsockets does not say why it cannot listen, and waits quietly for an address that is
 * missing. */
static int try_port(const HostDef *def)
{
    struct sockaddr_in address;
    uv_ip4_addr(def->bind, def->http_port, &address);
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    if (probe < 0)
        return errno;
    setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    int error = bind(probe, (const struct sockaddr *)&address, sizeof address) == 0 ? 0 : errno;
    close(probe);
    return error;
}

static void listen_on(WebTransport *transport)
{
    Host *host = transport->host;
    const HostDef *def = host->def;
    int error = try_port(def);
    if (error != 0) {
        log_listen_failure(host, "HTTP", def->http_port, "--http-port", error);
        return;
    }
    struct lws_context_creation_info info = {
        .port = def->http_port,
        .iface = strcmp(def->bind, "0.0.0.0") == 0 ? NULL : def->bind,
        .protocols = PROTOCOLS,
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN,
        .foreign_loops = transport->loops,
        .pcontext = &transport->context,
        .user = transport,
        .gid = -1,
        .uid = -1,
        .fd_limit_per_thread = (unsigned)def->max_clients + HTTP_CONNECTIONS,
        .server_string = "salient",
        .retry_and_idle_policy = &LIVENESS,
    };
    lws_set_log_level(0, NULL);
    transport->context = lws_create_context(&info);
    struct lws_vhost *vhost =
        transport->context ? lws_create_vhost(transport->context, &info) : NULL;
    transport->port = vhost ? lws_get_vhost_listen_port(vhost) : 0;
    if (!transport->context)
        log_event(
            host->log, "error", NULL,
            "libwebsockets cannot start: is its libuv plugin (libwebsockets-evlib-uv) installed?");
    else if (transport->port <= 0)
        log_listen_failure(host, "HTTP", def->http_port, "--http-port", EADDRINUSE);
}

WebTransport *web_transport_open(Host *host)
{
    WebTransport *transport = calloc(1, sizeof *transport);
    if (!transport)
        return NULL;
    *transport = (WebTransport){.host = host, .loops = {&host->loop}};
    listen_on(transport);
    return transport;
}

int web_transport_port(const WebTransport *transport)
{
    return transport->port;
}

bool web_transport_is_idle(const WebTransport *transport)
{
    return transport->socket_count == 0;
}

void web_transport_close(WebTransport *transport)
{
    if (transport && transport->context)
        lws_context_destroy(transport->context);
}

/* On a loop that is not its own, the context takes a second call, after its handles have closed. */
void web_transport_free(WebTransport *transport)
{
    web_transport_close(transport);
    free(transport);
}
