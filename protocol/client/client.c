#include "client_state.h"

#include "text.h"

#include <errno.h>
#include <stdarg.h>
#include <time.h>

#define SOCKET_BUFFER_BYTES (4 << 20)
#define MAX_SERVER_MESSAGE (8 << 20)

/* Acking every snapshot would double the server's work. A gap is worth telling of sooner. */
#define ACK_EVERY_MS 300
#define GAP_ACK_MS 50
#define ACK_EVERY_PACKETS 32

#define REPEATED_INPUTS 4

/* ENet reads no more than this in one call. */
#define DATAGRAMS_PER_SERVICE 256

/* The longest wait between two chances for ENet to resend, and for us to ack. */
#define SERVICE_EVERY_MS 50

uint64_t client_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void client_close(SalientClient *client, SalientClosure closure, const char *code,
                  const char *format, ...)
{
    client->event = (SalientEvent){.type = SALIENT_EVENT_CLOSED, .closure = closure};
    snprintf(client->event.code, sizeof client->event.code, "%s", code);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(client->event.text, sizeof client->event.text, format, arguments);
    va_end(arguments);
    salient_text_clean(client->event.text);
    client->closed = true;
    if (client->peer)
        enet_peer_disconnect_now(client->peer, 0);
    client->peer = NULL;
}

/* Sends what is in the writer. */
static bool send_message(SalientClient *client, Channel channel)
{
    Writer *writer = &client->writer;
    uint32_t flags =
        channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
    ENetPacket *packet = client->peer && !writer->failed
                             ? enet_packet_create(writer->bytes, writer->size, flags)
                             : NULL;
    writer_clear(writer);
    if (!packet)
        return false;
    if (enet_peer_send(client->peer, (uint8_t)channel, packet) < 0) {
        enet_packet_destroy(packet);
        return false;
    }
    enet_host_flush(client->host);
    return true;
}

SalientClientDef salient_client_defaults(void)
{
    return (SalientClientDef){.address = "127.0.0.1",
                              .camp = SALIENT_NO_CAMP,
                              .view = view_defaults(),
                              .mtu = WIRE_MAX_MTU,
                              .timeout_ms = 5000};
}

static bool copy_text(SalientClient *client, char *copy, size_t size, const char *text,
                      const char *what)
{
    size_t length = text ? strlen(text) : 0;
    if (length >= size)
        client_close(client, SALIENT_CLOSED_BAD_DEF, "bad_def",
                     "The %s can have at most %zu bytes.", what, size - 1);
    else if (!text_is_utf8((const uint8_t *)text, length))
        client_close(client, SALIENT_CLOSED_BAD_DEF, "bad_def", "The %s is not UTF-8 text.", what);
    else
        text_copy(copy, size, text, length);
    return !client->closed;
}

static bool resolve(SalientClient *client, ENetAddress *address)
{
    char host[sizeof client->address];
    memcpy(host, client->address, sizeof host);
    char *colon = strchr(host, ':');
    char *end = NULL;
    long port = colon ? strtol(colon + 1, &end, 10) : SALIENT_DEFAULT_PORT;
    if (colon == host || !*host || (end && *end) || port < 1 || port > UINT16_MAX) {
        client_close(client, SALIENT_CLOSED_BAD_DEF, "bad_address",
                     "\"%s\" is not an address: give HOST or HOST:PORT, over IPv4, with a port "
                     "from 1 to 65535.",
                     client->address);
        return false;
    }
    if (colon)
        *colon = '\0';
    address->port = (uint16_t)port;
    if (enet_address_set_host(address, host) < 0)
        client_close(client, SALIENT_CLOSED_UNREACHABLE, "unknown_host",
                     "The host \"%s\" has no IPv4 address.", host);
    return !client->closed;
}

static void dial(SalientClient *client, const ENetAddress *address, int mtu)
{
    client->host = enet_initialize() == 0 ? enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0) : NULL;
    if (client->host) {
        /* ENet 1.3.17 offers the server the peer's MTU, and later versions the host's. */
        client->host->mtu = client->host->peers[0].mtu = (uint32_t)mtu;
        client->peer = enet_host_connect(client->host, address, CHANNEL_COUNT, 0);
    }
    if (!client->host || !client->peer) {
        client_close(client, SALIENT_CLOSED_FAILED, "no_socket", "Cannot open a socket: %s.",
                     strerror(errno));
        return;
    }
    client->host->maximumPacketSize = MAX_SERVER_MESSAGE;
    enet_socket_set_option(client->host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_host_flush(client->host);
}

SalientClient *salient_client_create(const SalientClientDef *def)
{
    SalientClient *client = calloc(1, sizeof *client);
    if (!client)
        return NULL;
    Hello *hello = &client->hello;
    *hello = (Hello){.protocol = SALIENT_PROTOCOL_VERSION,
                     .role = def->role,
                     .camp = def->camp,
                     .view = def->view};
    client->timeout_ms = def->timeout_ms;
    client->heard_ms = client_now_ms();
    ENetAddress address = {0};
    if (def->mtu < WIRE_MIN_MTU || def->mtu > WIRE_MAX_MTU)
        client_close(client, SALIENT_CLOSED_BAD_DEF, "bad_def", "The MTU must be from %d to %d.",
                     WIRE_MIN_MTU, WIRE_MAX_MTU);
    else if (copy_text(client, client->address, sizeof client->address, def->address, "address") &&
             copy_text(client, hello->name, sizeof hello->name, def->name, "name") &&
             copy_text(client, hello->password, sizeof hello->password, def->password,
                       "password") &&
             copy_text(client, hello->resume_token, sizeof hello->resume_token, def->resume_token,
                       "resume token") &&
             resolve(client, &address))
        dial(client, &address, def->mtu);
    return client;
}

void salient_client_destroy(SalientClient *client)
{
    if (!client)
        return;
    if (client->peer)
        enet_peer_disconnect_now(client->peer, WIRE_LEAVING_FOR_GOOD);
    if (client->host)
        enet_host_destroy(client->host);
    enet_packet_destroy(client->packet);
    mirror_free(&client->mirror);
    reader_free(&client->reader);
    writer_free(&client->writer);
    free(client->members);
    free(client);
}

static void take_next_event(SalientClient *client)
{
    bool has_more = reader_is_good(&client->reader) && client_read_event(client);
    client->events_given++;
    if (!reader_is_good(&client->reader))
        client_close(client, SALIENT_CLOSED_FAILED, "bad_message",
                     "The server sent a message that makes no sense: %s.", client->reader.fault);
    if (!has_more) {
        enet_packet_destroy(client->packet);
        client->packet = NULL;
    }
}

static void give_up(SalientClient *client)
{
    if (client->connected)
        client_close(client, SALIENT_CLOSED_LOST, "lost", "The connection to %s was lost.",
                     client->address);
    else
        client_close(client, SALIENT_CLOSED_UNREACHABLE, "unreachable",
                     "No Salient server answered at %s (UDP).", client->address);
}

static void handle(SalientClient *client, const ENetEvent *event)
{
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        client->connected = true;
        /* Or ENet drops our acks and inputs whenever the round trip varies. */
        enet_peer_throttle_configure(client->peer, 5000, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
        enet_peer_ping_interval(client->peer, WIRE_PING_EVERY_MS);
        hello_encode(&client->writer, &client->hello);
        send_message(client, CHANNEL_RELIABLE);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        client->packet = event->packet;
        client->events_given = 0;
        reader_open(&client->reader, event->packet->data, event->packet->dataLength);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        client->peer = NULL;
        give_up(client);
    }
}

static void ack_if_due(SalientClient *client, uint64_t now_ms)
{
    const Ack *applied = &client->mirror.applied;
    if (client->packets_unacked == 0)
        return;
    bool has_new_gap = applied->count > 1 && applied->ranges[applied->count - 1].count <=
                                                 (uint32_t)client->packets_unacked;
    uint64_t wait_ms = has_new_gap ? GAP_ACK_MS : ACK_EVERY_MS;
    if (client->packets_unacked < ACK_EVERY_PACKETS && now_ms - client->acked_ms < wait_ms)
        return;
    ack_encode(&client->writer, &client->mirror.applied);
    send_message(client, CHANNEL_FAST);
    client->packets_unacked = 0;
    client->acked_ms = now_ms;
}

/* Returns false when nothing came. */
static bool service(SalientClient *client, uint32_t wait_ms)
{
    ENetHost *host = client->host;
    ENetEvent event = {.type = ENET_EVENT_TYPE_NONE};
    ack_if_due(client, client_now_ms());
    /* A caller that polls until there is no event need not pay to look at the socket twice. */
    uint64_t now_ms = client_now_ms();
    bool has_just_read = client->read_ms == now_ms && wait_ms == 0;
    if (!has_just_read)
        enet_host_service(host, &event, wait_ms);
    else if (enet_host_check_events(host, &event) == 0)
        client->read_ms = 0;
    if (!has_just_read && event.type == ENET_EVENT_TYPE_RECEIVE && host->totalReceivedPackets > 0 &&
        host->totalReceivedPackets < DATAGRAMS_PER_SERVICE)
        client->read_ms = now_ms;

    /* ENet's counters are 32 bits wide, so they are emptied into ours. */
    client->stats.bytes_received +=
        host->totalReceivedData + (uint64_t)host->totalReceivedPackets * WIRE_UDP_IP_OVERHEAD;
    client->stats.round_trip_ms = (int)client->peer->roundTripTime;
    host->totalReceivedData = host->totalReceivedPackets = 0;
    if (event.type != ENET_EVENT_TYPE_NONE)
        client->heard_ms = client_now_ms();
    else if ((int64_t)(client_now_ms() - client->heard_ms) > client->timeout_ms)
        give_up(client);
    handle(client, &event);
    return event.type != ENET_EVENT_TYPE_NONE;
}

const SalientEvent *salient_client_poll(SalientClient *client, int timeout_ms)
{
    if (client->closed)
        return &client->event;
    client->event = (SalientEvent){.type = SALIENT_EVENT_NONE};
    int64_t deadline_ms = (int64_t)client_now_ms() + timeout_ms;
    while (client->event.type == SALIENT_EVENT_NONE) {
        int64_t left_ms = deadline_ms - (int64_t)client_now_ms();
        left_ms = left_ms < 0 ? 0 : left_ms;
        if (client->packet)
            take_next_event(client);
        else if (!service(client,
                          (uint32_t)(left_ms < SERVICE_EVERY_MS ? left_ms : SERVICE_EVERY_MS)) &&
                 left_ms == 0)
            break;
    }
    return &client->event;
}

const SalientScene *salient_client_scene(const SalientClient *client)
{
    return client->mirror.has_match ? &client->mirror.scene : NULL;
}
const SalientWelcome *salient_client_welcome(const SalientClient *client)
{
    return client->welcomed ? &client->welcome : NULL;
}
const SalientClientStats *salient_client_stats(const SalientClient *client)
{
    return &client->stats;
}
int salient_client_socket(const SalientClient *client)
{
    return client->closed ? -1 : client->host->socket;
}

const SalientMember *salient_client_member(const SalientClient *client, int index)
{
    return index >= 0 && index < client->member_count ? &client->members[index] : NULL;
}

bool salient_client_set_view(SalientClient *client, const SalientView *view)
{
    if (!client->welcomed)
        return false;
    view_encode(&client->writer, view);
    return send_message(client, CHANNEL_RELIABLE);
}

bool salient_client_chat(SalientClient *client, const char *text, bool camp_only)
{
    Chat chat = {.camp_only = camp_only};
    if (!client->welcomed || strlen(text) >= sizeof chat.text)
        return false;
    text_copy(chat.text, sizeof chat.text, text, strlen(text));
    chat_encode(&client->writer, &chat);
    return send_message(client, CHANNEL_RELIABLE);
}

uint32_t salient_client_send_input(SalientClient *client, const SalientInput *input)
{
    Inputs *inputs = &client->inputs;
    if (!client->welcomed)
        return 0;
    memmove(inputs->items + 1, inputs->items, (REPEATED_INPUTS - 1) * sizeof *inputs->items);
    inputs->items[0] = *input;
    inputs->count += inputs->count < REPEATED_INPUTS;
    inputs->newest++;
    inputs_encode(&client->writer, inputs);
    return send_message(client, CHANNEL_FAST) ? inputs->newest : 0;
}

uint32_t salient_client_send_order(SalientClient *client, int team, const SalientOrder *order,
                                   bool append)
{
    if (!client->welcomed || order->waypoint_count < 0 ||
        order->waypoint_count > SALIENT_MAX_WAYPOINTS)
        return 0;
    OrderRequest request = {++client->last_request, team, append, *order};
    text_copy(request.order.reason, sizeof request.order.reason, order->reason,
              strnlen(order->reason, sizeof order->reason));
    order_request_encode(&client->writer, &request);
    return send_message(client, CHANNEL_RELIABLE) ? request.request : 0;
}
