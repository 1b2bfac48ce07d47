/* Players and commanders: their seats, their right to resume, and the scoreboard. */
#pragma once

#include "host_state.h"

/* NULL, with the verdict, when the source has no seat for it. */
Member *members_admit(Host *host, const Hello *hello, Verdict *verdict);

/* NULL when the token is unknown or has expired. */
Member *members_find(Host *host, const char token[SALIENT_TOKEN_SIZE]);
Member *members_resume(Host *host, Member *member);

/* Unless it leaves for good, a player's soldier is kept for it for a while. */
void members_release(Host *host, Member *member, bool for_good);

/* Dismisses those that have been away too long, and sends the scoreboard if it has changed. */
void members_update(Host *host);
