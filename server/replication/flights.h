/* The packets that are in flight to one client, and what each of them carried. */
#pragma once

#include "list.h"
#include "requests.h"

/* A packet is lost when acks have skipped it for this long, or nothing has acked it for this long.
 */
#define SKIPPED_LIMIT_MS 200
#define UNACKED_LIMIT_MS 1000

typedef struct Cargo {
    int32_t sector, since;
} Cargo;

typedef struct Flight {
    uint32_t sequence;
    int cargo_count;
    uint64_t launched_ms, lost_at_ms;
    bool acked;
} Flight;

/* Zero is an empty one. */
typedef struct Flights {
    LIST(Flight) packets;  /* oldest first */
    LIST(Cargo) cargo;     /* of those packets, in the same order */
    uint64_t settle_at_ms; /* before this, no packet's fate is known */
} Flights;

void flights_free(Flights *flights);

/* Both return false when memory runs out. Cargo goes into the packet that was launched last. */
bool flights_launch(Flights *flights, uint32_t sequence, uint64_t now_ms);
bool flights_load(Flights *flights, Cargo cargo);

/* Returns the newest packet that no ack had covered before, or NULL. */
const Flight *flights_ack(Flights *flights, const Ack *ack, uint64_t now_ms);

/* Forgets the packets whose fate is known, and hands back the cargo of the lost. Returns how many
 * were. */
int flights_settle(Flights *flights, uint64_t now_ms, void (*on_lost)(void *owner, Cargo cargo),
                   void *owner);
