/* Packs the blocks of one client's snapshot into packets. */
#pragma once

#include "flights.h"
#include "replication/subscription.h"

typedef struct Parcel {
    int sector;
    float urgency;
    Block block;
} Parcel;

/* Scratch space. A ledger has one for all its clients, so that it stays in the cache. */
typedef struct Packing {
    LIST(Parcel) parcels;
    bool has_more_to_come; /* than a snapshot can hold */
    Writer packet;
} Packing;

typedef struct Packed {
    int packets;
    size_t bytes;
    bool failed;
} Packed;

/* Sends at least one packet, numbered on from the header's, and launches each as a flight. */
Packed packing_send(Packing *packing, const Ledger *ledger, const Dispatch *dispatch,
                    SnapshotHeader header, Flights *flights);
