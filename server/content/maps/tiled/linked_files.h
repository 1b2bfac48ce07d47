/* The tilesets and templates that a map keeps in files of their own. Each is read once. */
#pragma once

#include "node.h"

typedef struct LinkedFile {
    const char *path;
    const char *kind;
    const Node *root;       /* NULL when the file cannot be opened */
    const char *fault;      /* why it cannot be opened */
    const void *understood; /* the parsed tileset or template, kept for later users */
    bool is_foreign;        /* it has no sign of being Tiled's */
    struct LinkedFile *next;
} LinkedFile;

/* `source` is as the file of `link` gives it, and `kind` "tileset" or "template". NULL after a
 * problem. */
LinkedFile *linked_file_open(Loader *loader, const Node *link, const char *source,
                             const char *kind);

/* After a problem: if that is in a foreign file, see input_files_withhold. */
void linked_files_withhold(const Loader *loader);
