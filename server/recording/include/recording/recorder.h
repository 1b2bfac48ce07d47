/* Turns one match into chunks for an archive. For each tick, give it the step, then any news, and
 * last the scene. */
#pragma once

#include "playback.h"
#include "recording/archive.h"
#include "scene_state.h"

typedef struct Recorder Recorder;

/* `simulation` tells this build's rules from others, and `definition` is a RECORD_DEFINITION. The
 * match info must outlive the recorder. NULL without memory. */
Recorder *recorder_begin(Archive *archive, const MatchInfo *info, const char *simulation,
                         const Writer *definition);

/* Both take NULL. To finish is to say that nothing is missing. */
void recorder_finish(Recorder *recorder);
void recorder_destroy(Recorder *recorder);

void recorder_add(Recorder *recorder, const Writer *message);
void recorder_mark(Recorder *recorder, const PlaybackMark *mark);

/* Returns false once the recording has failed. The archive has the reason. */
bool recorder_end_tick(Recorder *recorder, const SalientScene *scene);
