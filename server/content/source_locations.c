#include "content/source_locations.h"

#include <stdlib.h>
#include <string.h>

/* The capacity is not stored: it is the count, rounded up to a power of two. */
static bool append(SourceLocations *locations, SourceLocation location)
{
    size_t count = (size_t)locations->count;
    if ((count & (count - 1)) == 0) {
        SourceLocation *items = realloc(locations->items, (count ? 2 * count : 1) * sizeof *items);
        if (!items)
            return false;
        locations->items = items;
    }
    locations->items[locations->count++] = location;
    return true;
}

bool source_locations_add(SourceLocations *locations, SourceLocation location, const char *path,
                          int line, int column)
{
    if (path) {
        Problem place;
        problem_set(&place, "%d:%d", line, column);
        problem_prefix(&place, "%s", path);
        /* The prefix leaves a space after the path's colon. */
        char *space = strrchr(place.message, ' ');
        memmove(space, space + 1, strlen(space));
        location.place = strdup(place.message);
    }
    if ((location.place || !path) && append(locations, location))
        return true;
    free(location.place);
    return false;
}

bool source_locations_move(SourceLocations *to, SourceLocations *from)
{
    for (int i = 0; i < from->count; i++) {
        if (!append(to, from->items[i]))
            return false;
        from->items[i].place = NULL;
    }
    return true;
}

void source_locations_free(SourceLocations *locations)
{
    for (int i = 0; i < locations->count; i++)
        free(locations->items[i].place);
    free(locations->items);
    *locations = (SourceLocations){0};
}

const SourceLocation *source_locations_find(const SourceLocations *locations, const char *key,
                                            Vec2 position)
{
    for (int i = locations->count - 1; i >= 0; i--) {
        const SourceLocation *location = &locations->items[i];
        if (strcmp(location->key, key) == 0 && location->position.x == position.x &&
            location->position.y == position.y)
            return location;
    }
    return NULL;
}

bool source_location_prefix(const SourceLocation *location, Problem *problem)
{
    return location && location->place && problem_prefix(problem, "%s", location->place);
}
