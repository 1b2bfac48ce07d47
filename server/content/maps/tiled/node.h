/* One tree for both of Tiled's formats, so that the map is understood in one place.
 *
 * An XML element and a JSON object are records, whose children are their attributes, elements or
 * members. Names match in any letter case, and a number may be quoted. */
#pragma once

#include "loader.h"

#include <math.h>

/* As the `otherwise` of a number. */
#define REQUIRED ((double)NAN)

typedef enum NodeKind {
    NODE_TEXT,
    NODE_LITERAL, /* a JSON number, true or false */
    NODE_LIST,
    NODE_RECORD,
} NodeKind;

/* Tile ids never become nodes, as there can be millions. They stay text, with commas between. */
typedef struct Node {
    NodeKind kind;
    bool is_xml;
    Place place;
    const char *name, *text; /* empty when there is none */
    struct Node *first, *next;
} Node;

/* For the two parsers. `depth` is 0 for a root. NULL after a problem. */
Node *node_create(Loader *loader, NodeKind kind, Place place, int depth);

/* Whether a file is a "map", a "tileset" or a "template". The problem says what it is instead. */
bool node_expect_root(Loader *loader, const Node *root, const char *kind);

/* A record's child, or NULL. The record may be NULL too. */
const Node *node_find(Loader *loader, const Node *record, const char *name);
const char *node_text(Loader *loader, const Node *record, const char *name, const char *otherwise);
double node_number(Loader *loader, const Node *record, const char *name, double min, double max,
                   double otherwise);
double node_whole(Loader *loader, const Node *record, const char *name, double min, double max,
                  double otherwise);
int node_choice(Loader *loader, const Node *record, const char *name, const char *const *choices,
                int otherwise);

/* True as well for an element that is just there, as <ellipse/> is. */
bool node_flag(Loader *loader, const Node *record, const char *name);

/* Tiled 1.9 says "class", and the versions around it "type". */
const char *node_class(Loader *loader, const Node *record);

/* Walks what XML has as repeated elements and JSON as one list. */
const Node *node_first(Loader *loader, const Node *record, const char *element, const char *list);
const Node *node_next(const Node *item);
int node_count(const Node *first);
