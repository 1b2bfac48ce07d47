/* A folder of recordings. A thread of its own opens, compresses and writes them, one after another,
 * so that no disk can hold up a tick. */
#pragma once

#include "writer.h"

#define ARCHIVE_PATH_SIZE 4096

typedef struct Archive Archive;

typedef enum ArchiveNewsKind { ARCHIVE_OPENED, ARCHIVE_CLOSED, ARCHIVE_FAILED } ArchiveNewsKind;

typedef struct ArchiveNews {
    ArchiveNewsKind kind;
    char path[ARCHIVE_PATH_SIZE];
    uint64_t size;
    int error; /* an errno, or 0 when the disk fell too far behind */
} ArchiveNews;

/* Makes the folder if need be. NULL comes with errno. A `patient` archive waits for a slow disk;
 * any other gives up the recording. */
Archive *archive_create(const char *folder, bool patient);

/* Waits until all is written, for at most `timeout_ms` unless it is patient. */
bool archive_drain(Archive *archive, int timeout_ms);

/* An archive whose thread is still busy is left to it, until the process ends. */
void archive_destroy(Archive *archive);

/* A number is added to the name if it is taken, so no file is ever overwritten. */
void archive_open(Archive *archive, const char *name);

/* Takes the chunk's bytes, and leaves it empty. Returns false once this recording has failed. */
bool archive_append(Archive *archive, Writer *chunk);
void archive_close(Archive *archive);

/* What has happened since the last call, oldest first. */
bool archive_poll(Archive *archive, ArchiveNews *news);
const char *archive_failure_text(const ArchiveNews *news);
