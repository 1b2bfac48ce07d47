/* A player's inputs on their way to the simulation. One is played each tick however many come, so
 * sending faster gains nothing; a few wait in hand, to ride out jitter. */
#pragma once

#include "requests.h"

#define INPUT_QUEUE_SIZE 8

/* Zero is an empty queue. */
typedef struct InputQueue {
    SalientInput waiting[INPUT_QUEUE_SIZE]; /* oldest first */
    uint32_t sequences[INPUT_QUEUE_SIZE];
    int count;
    bool has_received;
    uint32_t newest;  /* the sequence number received */
    uint32_t applied; /* and the one played last */
    SalientInput last;
    int starved_ticks;
    int surplus_ticks; /* for which it has held more than it needs */
} InputQueue;

/* Takes those that are newer than any before. */
void input_queue_add(InputQueue *queue, const Inputs *inputs);

/* The input for this tick. Returns false when the one before still holds. */
bool input_queue_next(InputQueue *queue, SalientInput *input);
