#include "recording_state.h"

#include <errno.h>

static bool play_tick(Recording *recording, const RecordingListener *listener)
{
    while (recording_next_message(recording) && recording_apply(recording)) {
        int type = recording->reader.type;
        if (listener)
            listener->hear(listener->self, &recording->reader, &recording->message);
        if (type == MESSAGE_SNAPSHOT)
            return true;
    }
    return false;
}

bool recording_advance(Recording *recording, const RecordingListener *listener)
{
    return recording->mirror.scene.tick < recording->info.last_tick &&
           play_tick(recording, listener);
}

bool recording_seek(Recording *recording, uint32_t tick, const RecordingListener *listener)
{
    Mirror *mirror = &recording->mirror;
    tick = tick < recording->info.last_tick ? tick : recording->info.last_tick;
    const Keyframe *keyframe = &recording->keyframes[recording->keyframe_count - 1];
    while (keyframe->tick > tick)
        keyframe--;
    SalientScene empty;
    if (!scene_init(&empty, &mirror->info)) {
        scene_free(&empty);
        return false;
    }
    scene_free(&mirror->scene);
    mirror->scene = empty;
    mirror->has_snapshot = false;
    writer_clear(&recording->roster);
    recording->status = chunk_reader_read(&recording->file, keyframe->offset);
    recording->read = 0;
    while (play_tick(recording, listener))
        if (mirror->scene.tick >= tick)
            return true;
    return false;
}

Recording *recording_open(const char *path, char fault[RECORDING_FAULT_SIZE])
{
    snprintf(fault, RECORDING_FAULT_SIZE, "%s", strerror(ENOMEM));
    Recording *recording = calloc(1, sizeof *recording);
    if (!recording)
        return NULL;
    if (!chunk_reader_open(&recording->file, path))
        snprintf(fault, RECORDING_FAULT_SIZE, "%s", recording->file.fault);
    else if (recording_scan(recording, fault) && recording_seek(recording, 0, NULL))
        return recording;
    recording_close(recording);
    return NULL;
}

void recording_close(Recording *recording)
{
    if (!recording)
        return;
    chunk_reader_close(&recording->file);
    reader_free(&recording->reader);
    mirror_free(&recording->mirror);
    writer_free(&recording->definition);
    writer_free(&recording->roster);
    free(recording->keyframes);
    free(recording);
}

const RecordingInfo *recording_info(const Recording *recording)
{
    return &recording->info;
}
const MatchInfo *recording_match_info(const Recording *recording)
{
    return &recording->mirror.info;
}
const SalientScene *recording_scene(const Recording *recording)
{
    return &recording->mirror.scene;
}
const Writer *recording_definition(const Recording *recording)
{
    return &recording->definition;
}
const Writer *recording_roster(const Recording *recording)
{
    return &recording->roster;
}
