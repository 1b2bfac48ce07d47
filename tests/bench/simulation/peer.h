/* DetourCrowd, walking a crowd across an open field. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Peer Peer;

/* Every agent has its whole path from the start. NULL if Detour refuses anything. */
Peer *peer_create(int agent_count, float radius_m, float speed_mps);
void peer_destroy(Peer *peer);

void peer_update(Peer *peer, float seconds);

/* The agents that follow a valid path at more than half their speed. */
int peer_count_walking(Peer *peer);

#ifdef __cplusplus
}
#endif
