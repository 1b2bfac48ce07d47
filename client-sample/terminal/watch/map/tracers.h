/* A bullet is not an entity: a shot shows only as a change in its shooter's counter. */
#ifndef TRACERS_H
#define TRACERS_H

#include "plot.h"

#include <salient/scene.h>

#define MAX_TRACERS 1024
#define SHOT_COUNTERS 65536

typedef struct Tracer {
    SalientPosition from;
    float heading, range_m;
    uint32_t tick;
} Tracer;

typedef struct ShotCounter {
    uint32_t id, tick;
    int shots;
} ShotCounter;

/* Starts as zeros. */
typedef struct Tracers {
    ShotCounter counters[SHOT_COUNTERS]; /* by id; a collision only loses a tracer */
    Tracer ring[MAX_TRACERS];
    int next;
} Tracers;

void tracers_note_snapshot(Tracers *tracers, const SalientScene *scene, const Camera *camera);
void tracers_draw(const Tracers *tracers, const Plot *plot, double tick);

#endif
