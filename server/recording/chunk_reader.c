#include "chunk_reader.h"

#include "recording/format.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PIECE_BYTES 16384

static bool refuse(ChunkReader *reader, const char *fault)
{
    snprintf(reader->fault, sizeof reader->fault, "%s", fault);
    return false;
}

static bool read_header(ChunkReader *reader)
{
    uint8_t header[RECORDING_HEADER_SIZE];
    ssize_t size = pread(reader->descriptor, header, sizeof header, 0);
    if (size <= 0)
        return refuse(reader, size < 0 ? strerror(errno) : "it is empty");
    if (memcmp(header, RECORDING_MAGIC,
               size < RECORDING_MAGIC_SIZE ? (size_t)size : RECORDING_MAGIC_SIZE) != 0)
        return refuse(reader, "it is not a Salient recording");
    if (size < RECORDING_HEADER_SIZE)
        return refuse(reader, "it is cut off in its header");
    for (int i = RECORDING_HEADER_SIZE - 1; i >= RECORDING_MAGIC_SIZE; i--)
        reader->version = reader->version << 8 | header[i];
    snprintf(reader->fault, sizeof reader->fault,
             "it has format version %u, and this Salient reads versions 1 to %d", reader->version,
             RECORDING_VERSION);
    return reader->version >= 1 && reader->version <= RECORDING_VERSION;
}

bool chunk_reader_open(ChunkReader *reader, const char *path)
{
    /* Without O_NONBLOCK, a pipe would keep us waiting only to be refused. */
    *reader = (ChunkReader){.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    struct stat status;
    if (reader->descriptor < 0 || fstat(reader->descriptor, &status) != 0)
        return refuse(reader, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return refuse(reader, S_ISDIR(status.st_mode) ? "it is a folder; name one recording in it"
                                                      : "it is not a plain file");
    reader->file_size = (uint64_t)status.st_size;
    reader->decompressor = ZSTD_createDCtx();
    return reader->decompressor ? read_header(reader) : refuse(reader, strerror(ENOMEM));
}

void chunk_reader_close(ChunkReader *reader)
{
    if (reader->descriptor >= 0)
        close(reader->descriptor);
    ZSTD_freeDCtx(reader->decompressor);
    writer_free(&reader->chunk);
    *reader = (ChunkReader){.descriptor = -1};
}

static ChunkStatus damaged(ChunkReader *reader, const char *fault)
{
    refuse(reader, fault);
    return CHUNK_DAMAGED;
}

/* CHUNK_CUT_OFF means that it needs more. */
static ChunkStatus decompress(ChunkReader *reader, ZSTD_inBuffer *input)
{
    uint8_t piece[PIECE_BYTES];
    ZSTD_outBuffer output;
    do {
        output = (ZSTD_outBuffer){piece, sizeof piece, 0};
        size_t wanted = ZSTD_decompressStream(reader->decompressor, &output, input);
        if (ZSTD_isError(wanted))
            return damaged(reader, ZSTD_getErrorName(wanted));
        if (output.pos > 0)
            write_raw(&reader->chunk, piece, output.pos);
        if (reader->chunk.failed || reader->chunk.size > RECORDING_MAX_CHUNK_BYTES)
            return damaged(reader, "A chunk is too large");
        if (wanted == 0)
            return CHUNK_READ;
    } while (input->pos < input->size || output.pos == output.size);
    return CHUNK_CUT_OFF;
}

ChunkStatus chunk_reader_read(ChunkReader *reader, uint64_t offset)
{
    reader->offset = reader->next_offset = offset;
    writer_clear(&reader->chunk);
    if (offset >= reader->file_size)
        return CHUNK_NO_MORE;
    ZSTD_DCtx_reset(reader->decompressor, ZSTD_reset_session_only);
    ChunkStatus status = CHUNK_CUT_OFF;
    while (status == CHUNK_CUT_OFF) {
        uint8_t piece[PIECE_BYTES];
        ssize_t size = pread(reader->descriptor, piece, sizeof piece, (off_t)reader->next_offset);
        if (size <= 0)
            return size < 0 ? damaged(reader, strerror(errno)) : CHUNK_CUT_OFF;
        /* We write none after the header, and skipping one could hide a damaged chunk. */
        if (reader->next_offset == offset && piece[0] != (ZSTD_MAGICNUMBER & 0xFF))
            return damaged(reader, "No chunk starts there");
        ZSTD_inBuffer input = {piece, (size_t)size, 0};
        status = decompress(reader, &input);
        reader->next_offset += input.pos;
    }
    return status;
}
