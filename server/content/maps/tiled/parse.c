#include "parse.h"

#include "base/text_file.h"

#include <string.h>

const Node *node_parse(Loader *loader, const char *path, const char *text)
{
    loader->text_bytes += strlen(text);
    if (loader->text_bytes > TEXT_FILE_MAX_BYTES) {
        loader_refuse(loader, (Place){path, 1, 1},
                      "the map and the files that it links to are larger than the limit of %d MiB",
                      TEXT_FILE_MAX_BYTES >> 20);
        return NULL;
    }
    return text_first_mark(text) == '<' ? node_parse_xml(loader, path, text)
                                        : node_parse_json(loader, path, text);
}

bool node_text_is_tiled(const char *text)
{
    /* Maps and tilesets give the size of a tile, and a template holds one object. */
    return strstr(text, "tilewidth") || (strstr(text, "<template>") && strstr(text, "<object ")) ||
           (strstr(text, "\"template\"") && strstr(text, "\"object\":"));
}
