/* The client from the inside: client.c has the connection, and client_events.c the messages. */
#pragma once

#include "mirror.h"
#include "news.h"

#include <enet/enet.h>

struct SalientClient {
    ENetHost *host;
    ENetPeer *peer;
    char address[128];
    Hello hello;
    int timeout_ms;
    uint64_t heard_ms; /* when the server was last heard from, or we began */
    uint64_t read_ms;  /* when the socket was emptied, until the events of that have been given */
    bool connected, welcomed, closed;

    Reader reader;
    Writer writer;
    ENetPacket *packet; /* that the reader points into, while it has more events to give */
    int events_given;   /* from that packet */
    SalientEvent event;

    Mirror mirror;
    bool snapshot_untold; /* the scene has a tick that no event has announced */
    int packets_unacked;
    uint64_t acked_ms;
    double clock_origin_ticks; /* the display tick is this plus the time since the clock's zero */

    SalientWelcome welcome;
    SalientMember *members;
    int member_count;
    SalientClientStats stats;
    Inputs inputs;
    uint32_t last_request;
};

/* Makes `event` the final one. */
__attribute__((format(printf, 4, 5))) void client_close(SalientClient *client,
                                                        SalientClosure closure, const char *code,
                                                        const char *format, ...);

/* Sets `event` from the open message. Returns true when that message may have another to give. */
bool client_read_event(SalientClient *client);

uint64_t client_now_ms(void);
