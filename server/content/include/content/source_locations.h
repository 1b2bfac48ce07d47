/* Where in a file each setting and placement was given, so that a fault that only shows once the
 * match is put together can still point there. */
#pragma once

#include "base/problem.h"
#include "sim/maths.h"

#define LOCATION_KEY_BASE "base"
#define LOCATION_KEY_POINT "point"
#define LOCATION_KEY_POST "post"
#define LOCATION_KEY_SETTING "setting"

typedef struct SourceLocation {
    const char *key; /* a scenario's key, or one of the above; not copied */
    Vec2 position;   /* tells the placements or settings of one key apart */
    char *place;     /* "file:line:column" */
} SourceLocation;

typedef struct SourceLocations {
    SourceLocation *items; /* oldest first */
    int count;
} SourceLocations;

/* A NULL `path` says that the value no longer comes from a file. Both return false without memory.
 */
bool source_locations_add(SourceLocations *locations, SourceLocation location, const char *path,
                          int line, int column);
bool source_locations_move(SourceLocations *to, SourceLocations *from);
void source_locations_free(SourceLocations *locations);

/* The latest location for the key and position, or NULL. */
const SourceLocation *source_locations_find(const SourceLocations *locations, const char *key,
                                            Vec2 position);

/* Puts the location, if there is one, before the problem. Returns false. */
bool source_location_prefix(const SourceLocation *location, Problem *problem);
