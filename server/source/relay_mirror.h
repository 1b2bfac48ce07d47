/* One match of another server. Packets go into the mirror, and only whole snapshots into the scene.
 */
#pragma once

#include "mirror.h"

typedef struct RelayMirror {
    Mirror mirror;
    SalientScene scene;
    bool has_scene;
    bool was_amended; /* a repair has changed the scene while its tick stood still */
} RelayMirror;

/* From the match start in the reader, which says why when it is NULL. Acks carry on from `applied`.
 */
RelayMirror *relay_mirror_create(Reader *reader, const FieldLayout *layout, const Ack *applied);

/* A match with the number 0 and nothing in it. */
RelayMirror *relay_mirror_create_blank(void);
void relay_mirror_destroy(RelayMirror *relayed);

/* Returns false for a packet that is not to be acked. */
bool relay_mirror_take_snapshot(RelayMirror *relayed, Reader *reader);

bool relay_mirror_is_ready(const RelayMirror *relayed);
