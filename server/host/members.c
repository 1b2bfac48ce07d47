#include "members.h"

#include "sessions.h"

#include <sodium.h>

#define RESUME_WITHIN_MS 30000

Member *members_admit(Host *host, const Hello *hello, Verdict *verdict)
{
    SalientMember line = {.role = hello->role, .camp = hello->camp};
    Member *member = host->members;
    while (member < host->members + WIRE_MAX_MEMBERS && member->in_use)
        member++;
    *verdict = (Verdict){"camp_full", "There is no seat left here."};
    if (member < host->members + WIRE_MAX_MEMBERS)
        *verdict = host->source.seats->admit(host->source.self, &line);
    if (strcmp(verdict->code, "ok") != 0)
        return NULL;

    if (hello->name[0])
        memcpy(line.name, hello->name, sizeof line.name);
    else if (line.role == SALIENT_PLAYER)
        snprintf(line.name, sizeof line.name, "Player %d", line.player);
    else
        snprintf(line.name, sizeof line.name, "Commander");
    *member = (Member){.in_use = true, .line = line};
    if (line.role == SALIENT_PLAYER) {
        unsigned char secret[SALIENT_TOKEN_SIZE / 2];
        randombytes_buf(secret, sizeof secret);
        sodium_bin2hex(member->resume_token, sizeof member->resume_token, secret, sizeof secret);
    }
    return member;
}

Member *members_find(Host *host, const char token[SALIENT_TOKEN_SIZE])
{
    for (Member *member = host->members; member < host->members + WIRE_MAX_MEMBERS && token[0];
         member++)
        if (member->in_use && sodium_memcmp(member->resume_token, token, SALIENT_TOKEN_SIZE) == 0)
            return member;
    return NULL;
}

Member *members_resume(Host *host, Member *member)
{
    host->source.seats->set_away(host->source.self, &member->line, false);
    return member;
}

void members_release(Host *host, Member *member, bool for_good)
{
    member->session = NULL;
    member->expires_ms = host_now_ms(host) + RESUME_WITHIN_MS;
    member->in_use = !for_good && member->line.role == SALIENT_PLAYER;
    if (member->in_use)
        host->source.seats->set_away(host->source.self, &member->line, true);
    else
        host->source.seats->dismiss(host->source.self, &member->line);
}

void members_update(Host *host)
{
    SalientMember lines[WIRE_MAX_MEMBERS];
    int count = 0;
    for (Member *member = host->members; member < host->members + WIRE_MAX_MEMBERS; member++) {
        if (member->in_use && !member->session && host_now_ms(host) >= member->expires_ms)
            members_release(host, member, true);
        if (!member->in_use)
            continue;
        host->source.seats->update_tally(host->source.self, &member->line);
        lines[count++] = member->line;
    }

    Writer *roster = host_draft(host);
    roster_encode(roster, lines, count);
    bool unchanged = host->roster.size == 0
                         ? count == 0
                         : roster->size == host->roster.size &&
                               memcmp(roster->bytes, host->roster.bytes, roster->size) == 0;
    if (unchanged || roster->failed)
        return;
    writer_clear(&host->roster);
    write_raw(&host->roster, roster->bytes, roster->size);
    sessions_announce(host, &host->roster);
}
