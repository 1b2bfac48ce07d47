/* A recording, opened for playing. It needs nothing of the simulation that made it. */
#pragma once

#include "playback.h"
#include "recording/format.h"
#include "scene_state.h"

#define RECORDING_FAULT_SIZE 320

typedef struct Recording Recording;

typedef enum RecordingEnd {
    RECORDING_COMPLETE,
    RECORDING_UNFINISHED, /* its writer was killed, ran out of disk, or is still at it */
    RECORDING_DAMAGED,
} RecordingEnd;

typedef struct RecordingInfo {
    uint32_t format;
    char server_version[RECORDING_LABEL_SIZE], simulation[RECORDING_LABEL_SIZE],
        started[RECORDING_LABEL_SIZE];
    uint64_t size;
    uint32_t last_tick; /* that can be played */
    SalientScore score; /* at that tick */
    uint64_t command_count;
    PlaybackMark marks[RECORDING_MAX_MARKS];
    int mark_count;
    RecordingEnd end;
    uint64_t end_offset;                 /* of the first byte that cannot be played */
    char end_text[RECORDING_FAULT_SIZE]; /* a sentence, unless it is complete */
} RecordingInfo;

/* Gets each message that is passed, both open in a reader and as its bytes. */
typedef struct RecordingListener {
    void (*hear)(void *self, Reader *reader, const Writer *message);
    void *self;
} RecordingListener;

/* Reads it all through once, and then stands at tick 0. NULL comes with a fault. */
Recording *recording_open(const char *path, char fault[RECORDING_FAULT_SIZE]);
void recording_close(Recording *recording);

const RecordingInfo *recording_info(const Recording *recording);
const MatchInfo *recording_match_info(const Recording *recording);
const SalientScene *recording_scene(const Recording *recording);

/* The latest of each, which is empty when there has been none. */
const Writer *recording_definition(const Recording *recording);
const Writer *recording_roster(const Recording *recording);

/* Plays one more tick. Returns false at the end. The listener may be NULL. */
bool recording_advance(Recording *recording, const RecordingListener *listener);

/* Goes back to the keyframe before, and plays on to `tick` or the end. Returns false only when the
 * file has changed since it was opened. */
bool recording_seek(Recording *recording, uint32_t tick, const RecordingListener *listener);
