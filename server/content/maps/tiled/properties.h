/* Tiled's custom properties. */
#pragma once

#include "node.h"

#include <msgpack.h>

#define TILED_MAX_PROPERTIES 256

typedef struct Property {
    const char *name;
    const char *type; /* empty when the file does not say */
    const Node *value;
} Property;

typedef struct Properties {
    const Property *items;
    int count;
    const struct Properties *inherited; /* from a template or a tile; its own hide those */
} Properties;

Properties properties_read(Loader *loader, const Node *owner);

/* From what would be the "properties" of an owner. */
Properties properties_read_list(Loader *loader, const Node *list);

/* For a name in any letter case. NULL when there is none, or it has been left empty. */
const Node *properties_find(const Properties *properties, const char *name);
double properties_number(Loader *loader, const Properties *properties, const char *name, double min,
                         double max, bool whole, double otherwise);
int properties_choice(Loader *loader, const Properties *properties, const char *name,
                      const char *const *choices, int otherwise);

/* As one map of typed values. */
void properties_pack(Loader *loader, const Properties *properties, msgpack_packer *packer);
