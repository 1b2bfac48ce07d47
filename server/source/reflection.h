/* One match of another server. Packets go into the mirror, and only whole snapshots into the scene.
 */
#pragma once

#include "mirror.h"

typedef struct Reflection {
    Mirror mirror;
    SalientScene scene;
    bool has_scene;
    bool was_amended; /* a repair has changed the scene while its tick stood still */
} Reflection;

/* From the match start in the reader, which says why when it is NULL. Acks carry on from `applied`.
 */
Reflection *reflection_create(Reader *reader, const FieldLayout *layout, const Ack *applied);

/* A match with the number 0 and nothing in it. */
Reflection *reflection_create_blank(void);
void reflection_destroy(Reflection *reflection);

/* Returns false for a packet that is not to be acked. */
bool reflection_take_snapshot(Reflection *reflection, Reader *reader);

bool reflection_is_ready(const Reflection *reflection);
