/* A subscription from the inside: subscription.c chooses what a snapshot has, and
 * subscription_pack.c cuts that into packets. */
#pragma once

#include "flights.h"
#include "replication/subscription.h"

typedef struct Holding {
    int32_t since;         /* the client is taken to have everything up to this tick */
    int32_t waiting_since; /* when it was last up to date, for its turn under a budget */
    bool unwanted;         /* it has left the area, and the client is yet to be told */
} Holding;

/* The sectors with left <= column < right and top <= row < bottom. */
typedef struct Window {
    int left, top, right, bottom;
} Window;

typedef struct Parcel {
    int sector;
    float urgency;
    Block block;
} Parcel;

struct Subscription {
    const Stage *stage;
    SalientView view;
    Window window;
    Holding *holdings; /* by sector, and then the board */
    LIST(int) unwanted;
    LIST(Parcel) parcels;
    Flights flights;
    Writer packet;
    uint32_t next_sequence;
    int32_t tick;
    uint64_t sent_ms, acked_ms, repaired_ms; /* when each last happened */
    uint32_t round_trip_ms;
    double credit_bytes;
    bool failed;
    SubscriptionStats stats;
};

/* Sends the parcels, and notes what is in flight. */
void subscription_pack(Subscription *subscription, const Ledger *ledger, const Dispatch *dispatch);
