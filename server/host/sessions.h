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

/* Counts and logs the refusal of a caller that may have no session. */
void sessions_note_refusal(Host *host, const Caller *caller, const char *code, const char *reason);

void session_send(Session *session, const Writer *message);

/* To every client that sees `camp`'s view or everything; to all, if it is none. */
void sessions_tell(Host *host, SalientCamp camp, const Writer *message);

/* To every client, and to a source that overhears. */
void sessions_announce(Host *host, const Writer *message);

/* Ends those that are too slow or silent, and frees those that have ended. */
void sessions_sweep(Host *host);

int sessions_in_role(const Host *host, SalientRole role);

/* Of one that has been welcomed. 0 until it is known. */
uint32_t session_round_trip_ms(const Session *session);

/* The host's writer, emptied. */
Writer *host_draft(Host *host);
