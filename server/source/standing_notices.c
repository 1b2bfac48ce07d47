#include "standing_notices.h"

#include "news.h"

/* The notice that ends each, and the one that begins it. */
static const Verdict NOTICES[STANDING_COUNT][2] = {
    {{"upstream_found", "This relay has found its server."},
     {"upstream_lost", "This relay is waiting for its server."}},
    {{"resumed", "The match goes on."}, {"paused", "An administrator has paused the match."}},
    {{""}, {"draining", "The server stops by the end of this match."}},
    {{""}, {"last_match", "This is the server's last match."}},
};

void standing_notices_free(StandingNotices *notices)
{
    writer_free(&notices->message);
}

static void tell(StandingNotices *notices, Standing standing, const Audience *audience)
{
    Verdict notice = NOTICES[standing][notices->holds[standing]];
    if (!notice.reason)
        return;
    writer_clear(&notices->message);
    verdict_encode(&notices->message, MESSAGE_NOTICE, notice.code, notice.reason);
    audience->tell(audience->host, SALIENT_NO_CAMP, &notices->message);
}

void standing_notices_set(StandingNotices *notices, Standing standing, bool holds,
                          const Audience *audience)
{
    if (notices->holds[standing] == holds)
        return;
    notices->holds[standing] = holds;
    tell(notices, standing, audience);
}

void standing_notices_hear(StandingNotices *notices, const char *code, const Audience *audience)
{
    for (Standing standing = 0; standing < STANDING_COUNT; standing++)
        for (int holds = 0; holds < 2; holds++)
            if (*code && strcmp(code, NOTICES[standing][holds].code) == 0)
                standing_notices_set(notices, standing, holds, audience);
}

void standing_notices_tell(StandingNotices *notices, const Audience *audience)
{
    for (Standing standing = 0; standing < STANDING_COUNT; standing++)
        if (notices->holds[standing])
            tell(notices, standing, audience);
}
