#include "enet_slots.h"

#include "sessions.h"

/* Time for four tries at the handshake, which a lossy link can need. */
#define HALF_OPEN_MS 5000
#define CLOSING_MS 2000

/* A stranger has this long to say hello, before a newcomer can take its slot. */
#define GRACE_MS 300

/* Returns how long the slot has been in use. */
static uint64_t update_age(PeerLink *link, uint64_t now_ms)
{
    if (link->peer->state == ENET_PEER_STATE_DISCONNECTED)
        link->taken_ms = 0;
    else if (link->taken_ms == 0)
        link->taken_ms = now_ms;
    return link->taken_ms == 0 ? 0 : now_ms - link->taken_ms;
}

static void evict(PeerLink *link)
{
    sessions_lose(link->host, &link->link, false);
    enet_peer_reset(link->peer);
    link->taken_ms = 0;
}

static bool is_closing(const ENetPeer *peer)
{
    return peer->state == ENET_PEER_STATE_DISCONNECT_LATER ||
           peer->state == ENET_PEER_STATE_DISCONNECTING;
}

void enet_slots_reclaim(const ENetHost *enet, PeerLink *links, Host *host)
{
    uint64_t now_ms = host_now_ms(host);
    for (PeerLink *link = links; link < links + enet->peerCount; link++) {
        ENetPeerState state = link->peer->state;
        bool half_open = update_age(link, now_ms) > HALF_OPEN_MS &&
                         state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
        bool closing = is_closing(link->peer);
        host->counters.limits[LIMIT_HALF_OPEN] += half_open;
        if (half_open || (closing && now_ms - link->closing_since_ms > CLOSING_MS))
            evict(link);
    }
}

static PeerLink *older(PeerLink *oldest, PeerLink *link)
{
    return !oldest || link->taken_ms < oldest->taken_ms ? link : oldest;
}

bool enet_slots_make_room(const ENetHost *enet, PeerLink *links, Host *host)
{
    size_t taken = 0;
    size_t taken_by_its_address = 0;
    PeerLink *oldest = NULL;
    PeerLink *oldest_of_its_address = NULL;
    for (PeerLink *link = links; link < links + enet->peerCount; link++) {
        bool had_its_chance = update_age(link, host_now_ms(host)) > GRACE_MS;
        if (link->peer->state == ENET_PEER_STATE_DISCONNECTED)
            continue;
        bool same_address = link->peer->address.host == enet->receivedAddress.host;
        /* What we still resend to that port's last user would break the newcomer's handshake. */
        if (same_address && link->peer->address.port == enet->receivedAddress.port &&
            is_closing(link->peer)) {
            evict(link);
            continue;
        }
        taken++;
        taken_by_its_address += same_address;
        if (!had_its_chance || (link->link.session && link->link.session->welcomed))
            continue;
        oldest = older(oldest, link);
        if (same_address)
            oldest_of_its_address = older(oldest_of_its_address, link);
    }
    bool address_is_full = taken_by_its_address >= enet->duplicatePeers;
    if (taken < enet->peerCount && !address_is_full)
        return true;
    PeerLink *victim = address_is_full ? oldest_of_its_address : oldest;
    host->counters.limits[LIMIT_ENET_SLOTS]++;
    if (victim)
        evict(victim);
    return victim != NULL;
}
