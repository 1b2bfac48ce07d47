/* Where in a file each setting and placement was given, so that a fault that only shows once the
 * match is put together can still point there. */
#pragma once

#include "content/problem.h"
#include "sim/maths.h"

#define CITED_BASE "base"
#define CITED_POINT "point"
#define CITED_POST "post"

typedef struct Citation {
    const char *key; /* a scenario's key, or one of the above; not copied */
    Vec2 position;   /* tells those of one key apart */
    char *place;     /* "file:line:column" */
} Citation;

typedef struct Citations {
    Citation *items; /* oldest first */
    int count;
} Citations;

/* A NULL `path` says that it no longer comes from a file. Both return false without memory. */
bool citations_add(Citations *citations, Citation citation, const char *path, int line, int column);
bool citations_move(Citations *to, Citations *from);
void citations_free(Citations *citations);

/* The latest, or NULL. */
const Citation *citations_find(const Citations *citations, const char *key, Vec2 position);

/* Puts its place, if there is one, before the problem. Returns false. */
bool citation_blame(const Citation *citation, Problem *problem);
