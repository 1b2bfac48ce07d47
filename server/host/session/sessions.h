/* A session is one client's life with the host, whichever transport it came by. */
#pragma once

#include "host_state.h"

/* For a transport whose connection has ended. */
void sessions_lose(Host *host, Link *link, bool for_good);

/* Ends a session with a goodbye, or with a refusal if it has not been welcomed. */
__attribute__((format(printf, 4, 5))) void
session_dismiss(Host *host, Session *session, const char *code, const char *format, ...);

/* A dismissed member's seat is kept for it like a dropped one's, unless this is called first. */
void session_unseat(Host *host, Session *session);

/* Ends a session whose member has connected again. The member keeps its seat. */
void session_replace(Host *host, Session *session);

/* Counts and logs the refusal of a caller that may have no session. */
void sessions_note_refusal(Host *host, const Caller *caller, const char *code, const char *reason);

/* Ends those that are too slow or silent, and frees those that have ended. */
void sessions_sweep(Host *host);

int sessions_in_role(const Host *host, SalientRole role);

/* Of one that has been welcomed. 0 until it is known. */
uint32_t session_round_trip_ms(const Session *session);
