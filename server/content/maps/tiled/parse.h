/* From the text of a Tiled file, in either format, to its tree. */
#pragma once

#include "node.h"

/* Each gives the root, or NULL after a problem. `path` must outlive the loader. */
const Node *node_parse(Loader *loader, const char *path, const char *text);
const Node *node_parse_xml(Loader *loader, const char *path, const char *text);
const Node *node_parse_json(Loader *loader, const char *path, const char *text);

/* Whether the text has what only Tiled's files have, without parsing it. */
bool node_text_is_tiled(const char *text);
