#include "chunk_file.h"

#include "base/folders.h"
#include "recording/format.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_NAMESAKES 10000

static int write_whole(ChunkFile *file, const uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(file->descriptor, bytes + done, size - done);
        if (written < 0 && errno != EINTR) {
            /* Without its last part the file reads as unfinished, and not as damaged. */
            int error = errno;
            return ftruncate(file->descriptor, (off_t)file->size) == 0 ? error : EIO;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    file->size += size;
    return 0;
}

static int create_unique(ChunkFile *file, const char *folder, const char *name)
{
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int number = 1; number <= MAX_NAMESAKES; number++) {
        char suffix[16] = "";
        if (number > 1)
            snprintf(suffix, sizeof suffix, "-%d", number);
        if (snprintf(file->path, sizeof file->path, "%s%s%s%s" RECORDING_EXTENSION, folder, slash,
                     name, suffix) >= (int)sizeof file->path)
            return ENAMETOOLONG;
        file->descriptor =
            open(file->path, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
        if (file->descriptor >= 0 || errno != EEXIST)
            break;
    }
    return file->descriptor >= 0 ? 0 : errno;
}

int chunk_file_open(ChunkFile *file, const char *folder, const char *name)
{
    *file = (ChunkFile){.descriptor = -1, .compressor = ZSTD_createCCtx()};
    /* Somebody may have cleared the folder away since the last match. */
    folder_make(folder, 0777);
    int error = create_unique(file, folder, name);
    if (error != 0 || !file->compressor)
        return error != 0 ? error : ENOMEM;
    ZSTD_CCtx_setParameter(file->compressor, ZSTD_c_checksumFlag, 1);
    uint8_t header[RECORDING_HEADER_SIZE] = RECORDING_MAGIC;
    header[RECORDING_MAGIC_SIZE] = RECORDING_VERSION;
    return write_whole(file, header, sizeof header);
}

int chunk_file_append(ChunkFile *file, const Writer *chunk)
{
    if (chunk->size > RECORDING_MAX_CHUNK_BYTES)
        return EFBIG;
    size_t capacity = ZSTD_compressBound(chunk->size);
    uint8_t *frame = chunk->failed ? NULL : malloc(capacity);
    size_t size =
        frame ? ZSTD_compress2(file->compressor, frame, capacity, chunk->bytes, chunk->size) : 0;
    int error = !frame || ZSTD_isError(size) ? ENOMEM : write_whole(file, frame, size);
    free(frame);
    return error;
}

int chunk_file_close(ChunkFile *file)
{
    int error = 0;
    if (file->descriptor >= 0 && file->size <= RECORDING_HEADER_SIZE)
        unlink(file->path);
    if (file->descriptor >= 0 && close(file->descriptor) != 0)
        error = errno;
    ZSTD_freeCCtx(file->compressor);
    file->descriptor = -1;
    file->compressor = NULL;
    return error;
}
