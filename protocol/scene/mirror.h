/* The receiving end of the snapshot stream, without a socket: keeps a scene, and says what to ack.
 */
#pragma once

#include "requests.h"
#include "scene_state.h"

/* Zero is a mirror that waits for its first match. */
typedef struct Mirror {
    FieldLayout layout;
    MatchInfo info;
    SalientScene scene;
    bool has_match;
    bool has_snapshot;
    bool is_filling; /* the world is too large for one snapshot, and has not all come yet */
    uint32_t first_tick;
    int packets_missing; /* of the scene's tick */
    Ack applied;         /* the newest ranges, oldest first */
} Mirror;

void mirror_free(Mirror *mirror);

/* From a match-start message. Returns false, with the reason in the reader, when that is no good.
 */
bool mirror_start_match(Mirror *mirror, Reader *reader);

/* A packet of another match or an older tick is dropped, and so is a repeat. */
bool mirror_wants(const Mirror *mirror, SnapshotHeader header);

/* Applies a packet that it wants. */
void mirror_apply(Mirror *mirror, Reader *reader, SnapshotHeader header);
