/* A session is one client's life with the host, whichever transport it came by. */
#pragma once

#include "host_state.h"

/* For transports. A link that gets no session is closed. */
void sessions_open(Host *host, Link *link);
void sessions_receive(Host *host, Link *link, const uint8_t *bytes, size_t size);
void sessions_lose(Host *host, Link *link, bool for_good);

/* Ends a session with a goodbye, or with a refusal if it has not been welcomed. */
__attribute__((format(printf, 4, 5))) void
session_dismiss(Host *host, Session *session, const char *code, const char *format, ...);

void session_send(Session *session, const Writer *message);

/* To every client that sees `camp`'s view or everything; to all, if it is none. */
void sessions_tell(Host *host, SalientCamp camp, const Writer *message);

/* To every client, and to a source that overhears. */
void sessions_announce(Host *host, const Writer *message);

/* Ends those that are too slow or silent, and frees those that have ended. */
void sessions_sweep(Host *host);

/* The host's writer, emptied. */
Writer *host_draft(Host *host);
