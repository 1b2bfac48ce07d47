/* A source that plays a recording, which its spectators can pause, hurry and wind. */
#pragma once

#include "base/log.h"
#include "host/source.h"
#include "recording/recording.h"

typedef struct Replay Replay;

typedef struct ReplayDef {
    Recording *recording; /* kept by the caller */
    uint32_t first_tick;
    uint32_t unit; /* to look at first, or 0 */
    float speed;
    bool paused;
    bool once; /* finish at the end, and do not wait there */
    Log *log;
} ReplayDef;

/* It starts to play when the first client comes. NULL without memory, or if the file has changed.
 */
Replay *replay_create(const ReplayDef *def);
void replay_destroy(Replay *replay);

Source replay_source(Replay *replay);
