/* Checksums would turn nearly every change away at the door. So an input is a recording's bare
 * messages, which this packs into a sound file, unless it starts like a file itself. */
#define _GNU_SOURCE /* NOLINT: for memfd_create and memmem */

#include "target.h"

#include "game/verify.h"

#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

/* Larger matches only make each run slow. */
#define MAX_CELLS 65536
#define MAX_SLOTS 2000

static const uint8_t KEYFRAME[] = {0x91, RECORD_KEYFRAME};

static void put(int file, const void *bytes, size_t size)
{
    if (write(file, bytes, size) != (ssize_t)size)
        abort();
}

static void pack(int file, const uint8_t *bytes, size_t size)
{
    put(file, RECORDING_MAGIC "\x01\x00\x00\x00", RECORDING_HEADER_SIZE);
    uint8_t *frame = malloc(ZSTD_compressBound(size));
    for (const uint8_t *end = bytes + size; frame && bytes < end;) {
        const uint8_t *next =
            memmem(bytes + 1, (size_t)(end - bytes - 1), KEYFRAME, sizeof KEYFRAME);
        next = next ? next : end;
        put(file, frame,
            ZSTD_compress(frame, ZSTD_compressBound(size), bytes, (size_t)(next - bytes), -5));
        bytes = next;
    }
    free(frame);
}

static void use(Recording *recording)
{
    const MatchInfo *info = recording_match_info(recording);
    uint32_t last_tick = recording_info(recording)->last_tick;
    if (match_cell_count(info) > MAX_CELLS || info->slot_count > MAX_SLOTS)
        return;
    if (!recording_seek(recording, last_tick / 2, NULL) ||
        recording_scene(recording)->tick != last_tick / 2)
        abort();
    while (recording_advance(recording, NULL))
        continue;
    FILE *nowhere = fopen("/dev/null", "w");
    if (recording_scene(recording)->tick != last_tick ||
        !salient_scene_print(recording_scene(recording), nowhere))
        abort();
    fclose(nowhere);
    verify_recording(recording);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    int file = memfd_create("recording", 0);
    if (size > 0 && bytes[0] == (uint8_t)RECORDING_MAGIC[0])
        put(file, bytes, size);
    else
        pack(file, bytes, size);
    char path[64];
    char fault[RECORDING_FAULT_SIZE];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    Recording *recording = recording_open(path, fault);
    if (recording)
        use(recording);
    recording_close(recording);
    close(file);
    return 0;
}
