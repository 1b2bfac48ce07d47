/* Following a list of waypoints. The list is borrowed, so it can grow while it is followed. */
#pragma once

#include "sim/maths.h"

typedef struct Path {
    const Vec2 *waypoints;
    int count;
    bool loop;
    float threshold_m;
} Path;

/* The waypoint after `index`. A path that does not loop stays on its last. */
int path_next_index(Path path, int index);
bool path_is_last(Path path, int index);

/* The waypoint to head for, given the one so far. It moves on once inside the threshold. */
int path_advance(Path path, int index, Vec2 position);

/* Seeks each waypoint and slows to a stop at the last. An empty path means stay. */
Vec2 path_follow(Path path, int *index, Vec2 position, float speed_mps);
