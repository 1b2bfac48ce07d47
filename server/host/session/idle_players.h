/* A bot minds the soldier of a player who does nothing, and in the end others may have its seat. */
#pragma once

#include "host_state.h"

#define IDLE_AFTER_MS 60000
#define IDLE_SEAT_KEPT_MS 180000

/* These are for a player that is connected. */
void idle_player_greet(Host *host, const Member *player);
void idle_player_wait(Host *host, Member *player, uint64_t elapsed_ms);
void idle_player_hear(Host *host, Member *player, const Inputs *inputs);

static inline bool member_has_forfeited_seat(const Member *member)
{
    return member->idle_ms >= IDLE_SEAT_KEPT_MS;
}
