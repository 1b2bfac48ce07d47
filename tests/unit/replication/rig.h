/* A world, its projection and one client, joined by a network that can be made to misbehave. */
#pragma once

#include "content/scenario.h"
#include "mirror.h"
#include "projection/projection.h"
#include "replication/subscription.h"
#include "sim/match.h"
#include "sim/random.h"

#include <criterion/criterion.h>

#define RIG_MAX_SLOTS 400
#define RIG_MAX_IN_FLIGHT 2048

typedef struct Datagram {
    uint32_t due_tick;
    bool to_client;
    size_t size;
    uint8_t bytes[SNAPSHOT_MAX_BYTES];
} Datagram;

typedef struct RigDef {
    uint64_t seed;
    bool real_battle; /* otherwise entities flit about, die and hide at random */
    SalientCamp camp;
    SalientView view;
    size_t packet_limit;
    uint32_t first_sequence;
    bool scramble_unseen; /* what red has not seen is replaced by nonsense before it is projected */
} RigDef;

typedef struct Rig {
    RigDef def;
    float loss;
    bool frozen, acks_nothing;

    MatchDef match_def;
    Match *match;
    Frame frame;
    Entity entities[RIG_MAX_SLOTS];
    Intent intents[RIG_MAX_SLOTS];
    uint32_t generations[RIG_MAX_SLOTS], rest_until[RIG_MAX_SLOTS];
    Point points[16];
    Team teams[16];
    Random world_random, network_random, scramble_random;

    Projection projection;
    ChangeTracker *tracker;
    Subscription *subscription;
    Mirror mirror;
    Reader reader;
    Datagram in_flight[RIG_MAX_IN_FLIGHT];
    int in_flight_count;

    uint64_t sent_hash; /* of every byte sent to the client */
    size_t largest_packet;
    int largest_snapshot; /* in packets */
} Rig;

Rig *rig_create(RigDef def);
void rig_destroy(Rig *rig);
void rig_run(Rig *rig, int ticks);
void rig_look_at(Rig *rig, SalientArea area);

/* Fails the test unless the client has exactly the server's scene, and that is true to the frame.
 */
void rig_assert_converged(const Rig *rig);
