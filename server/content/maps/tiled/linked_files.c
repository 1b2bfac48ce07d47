#include "linked_files.h"

#include "parse.h"
#include "paths.h"

#include <stdlib.h>
#include <string.h>

static void read_file(Loader *loader, LinkedFile *file)
{
    Problem cause;
    char *text = loader->options->read_linked
                     ? loader->options->read_linked(file->path, &cause)
                     : input_files_read(loader->options->inputs, file->path, true, &cause);
    if (!text) {
        file->fault = loader_copy(loader, cause.message, strlen(cause.message));
        return;
    }
    file->is_foreign = !node_text_is_tiled(text);
    file->root = node_parse(loader, file->path, text);
    free(text);
    node_expect_root(loader, file->root, file->kind);
}

LinkedFile *linked_file_open(Loader *loader, const Node *link, const char *source, const char *kind)
{
    char path[MAP_PATH_SIZE];
    if (!path_beside(link->place.path, source, path, sizeof path))
        loader_refuse(loader, link->place, "the path of this %s is too long", kind);
    for (LinkedFile *file = loader->linked_files; file && !loader->failed; file = file->next)
        if (strcmp(file->path, path) == 0 && strcmp(file->kind, kind) == 0)
            return file;
    if (++loader->linked_file_count > TILED_MAX_LINKED_FILES)
        loader_refuse(loader, link->place, "the map links to more than the limit of %d files",
                      TILED_MAX_LINKED_FILES);
    LinkedFile *file = loader_take(loader, sizeof *file);
    if (!file)
        return NULL;
    *file =
        (LinkedFile){loader_copy(loader, path, strlen(path)), kind, .next = loader->linked_files};
    loader->linked_files = file;
    read_file(loader, file);
    return loader->failed ? NULL : file;
}

void linked_files_withhold(const Loader *loader)
{
    for (const LinkedFile *file = loader->linked_files; file; file = file->next)
        if (file->is_foreign && file->path == loader->failed_path)
            input_files_withhold(loader->options->inputs, file->path, file->kind, loader->problem);
}
