/* A source that plays a playlist's matches, one after another, and lets people take part. */
#pragma once

#include "base/log.h"
#include "content/playlist.h"
#include "host/source.h"
#include "projection/trace.h"
#include "recording/archive.h"

typedef struct Live Live;

typedef struct LiveDef {
    Playlist *playlist;   /* loaded; the caller frees it afterwards */
    uint64_t match_limit; /* of those that are played to their end; 0 for none */
    Trace trace;
    Archive *archive; /* or NULL */
    Log *log;

    /* Gives each later match a seed that no spectator can work out from an earlier one. With NULL,
     * seeds count up. */
    uint64_t (*draw_seed)(void);
} LiveDef;

/* Sets up the first match. NULL comes with a problem. */
Live *live_create(const LiveDef *def, Problem *problem);

/* Finishes the recording and frees the source. Returns false if it played all the matches that it
 * was to, but did not record them all. */
bool live_close(Live *live);

Source live_source(Live *live);
