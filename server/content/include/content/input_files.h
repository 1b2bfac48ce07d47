/* The files that one scenario is read from: itself, those that it extends, its map and the map's
 * tilesets and templates. */
#pragma once

#include "base/problem.h"

#include <sys/stat.h>

typedef struct FileId {
    dev_t device;
    ino_t inode;
} FileId;

typedef struct InputFiles {
    /* For a running server, which must not wait on a pipe, and whose errors go to a remote
     * administrator who may have named any file on the machine. */
    bool is_unattended;
    FileId *ids;
    int count;
} InputFiles;

/* As text_file_read. `files` may be NULL. A file that another names, or that is read unattended,
 * must be a plain file. */
char *input_files_read(InputFiles *files, const char *path, bool is_linked, Problem *problem);

/* For a problem in a file that shows no sign of being a `kind`, and so may be a secret. When it was
 * read unattended, this replaces the problem with one that quotes nothing. */
void input_files_withhold(const InputFiles *files, const char *path, const char *kind,
                          Problem *problem);

bool input_files_contain(const InputFiles *files, const struct stat *status);
void input_files_free(InputFiles *files);
