/* Packs the blocks of one client's snapshot into packets. */
#pragma once

#include "replication/subscription.h"
#include "sent_packets.h"

typedef struct DueBlock {
    int sector;
    float urgency;
    Block block;
} DueBlock;

/* Scratch space. A change tracker has one for all its clients, so that it stays in the cache. */
typedef struct Packing {
    LIST(DueBlock) due;
    bool has_more_to_come; /* than a snapshot can hold */
    Writer packet;
} Packing;

typedef struct Packed {
    int packets;
    size_t bytes;
    bool failed;
} Packed;

/* Sends at least one packet, numbered on from the header's, and notes each as sent. */
Packed packing_send(Packing *packing, const ChangeTracker *tracker, const Dispatch *dispatch,
                    SnapshotHeader header, SentPackets *sent);
