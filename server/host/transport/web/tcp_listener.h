/* A listening TCP socket on the host's loop. It is ours and not libwebsockets', so that we choose
 * whom to accept, and can say why a port cannot be had. */
#pragma once

#include "transport/listening_log.h"

typedef struct TcpListener {
    /* Takes over a socket that has been accepted. */
    void (*on_accept)(struct TcpListener *listener, int socket, Network peer);
    void *owner;

    int port; /* 0 unless it is open */
    int socket;
    uv_poll_t poll;
} TcpListener;

/* Fill in the first two fields first. Returns false after logging why. */
bool tcp_listener_open(TcpListener *listener, Host *host, const Endpoint *endpoint);

/* Call every tick: it listens again if it had to stop, for want of file descriptors. */
void tcp_listener_service(TcpListener *listener);

/* It must last until the loop has run again. Harmless if it is not open. */
void tcp_listener_close(TcpListener *listener);

/* Raises the process's limit on open files if need be. Returns how many of them can be had. */
int tcp_reserve_sockets(int wanted);
