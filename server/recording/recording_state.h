/* A recording from the inside: recording.c plays it, scan.c reads it through when it opens, and
 * both use messages.c.
 */
#pragma once

#include "chunk_reader.h"
#include "mirror.h"
#include "recording/recording.h"

typedef struct Keyframe {
    uint32_t tick;
    uint64_t offset;
} Keyframe;

struct Recording {
    RecordingInfo info;
    ChunkReader file;
    ChunkStatus status;
    size_t read; /* of the chunk */
    Reader reader;
    Writer message; /* the reader's bytes, which it borrows from the chunk */

    Mirror mirror;
    Writer definition, roster;
    Keyframe *keyframes;
    size_t keyframe_count, keyframe_capacity;
};

/* Opens the next message in the reader. Returns false with the reason in `status`. */
bool recording_next_message(Recording *recording);

/* Applies the open message. Returns false when it is no good. */
bool recording_apply(Recording *recording);

bool recording_scan(Recording *recording, char fault[RECORDING_FAULT_SIZE]);
