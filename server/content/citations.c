#include "content/citations.h"

#include <stdlib.h>
#include <string.h>

/* The capacity is the next power of two. */
static bool append(Citations *citations, Citation citation)
{
    size_t count = (size_t)citations->count;
    if ((count & (count - 1)) == 0) {
        Citation *items = realloc(citations->items, (count ? 2 * count : 1) * sizeof *items);
        if (!items)
            return false;
        citations->items = items;
    }
    citations->items[citations->count++] = citation;
    return true;
}

bool citations_add(Citations *citations, Citation citation, const char *path, int line, int column)
{
    if (path) {
        Problem place;
        problem_set(&place, "%d:%d", line, column);
        problem_prefix(&place, "%s", path);
        /* The prefix leaves a space after the path's colon. */
        char *space = strrchr(place.message, ' ');
        memmove(space, space + 1, strlen(space));
        citation.place = strdup(place.message);
    }
    if ((citation.place || !path) && append(citations, citation))
        return true;
    free(citation.place);
    return false;
}

bool citations_move(Citations *to, Citations *from)
{
    for (int i = 0; i < from->count; i++) {
        if (!append(to, from->items[i]))
            return false;
        from->items[i].place = NULL;
    }
    return true;
}

void citations_free(Citations *citations)
{
    for (int i = 0; i < citations->count; i++)
        free(citations->items[i].place);
    free(citations->items);
    *citations = (Citations){0};
}

const Citation *citations_find(const Citations *citations, const char *key, Vec2 position)
{
    for (int i = citations->count - 1; i >= 0; i--) {
        const Citation *citation = &citations->items[i];
        if (strcmp(citation->key, key) == 0 && citation->position.x == position.x &&
            citation->position.y == position.y)
            return citation;
    }
    return NULL;
}

bool citation_blame(const Citation *citation, Problem *problem)
{
    return citation && citation->place && problem_prefix(problem, "%s", citation->place);
}
