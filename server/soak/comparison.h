/* Holds a client's world against the truth. */
#pragma once

#include "scene_state.h"
#include "soak/result.h"

/* The first way in which a scene of this view, at the frame's tick, breaks the protocol's promises.
 */
bool comparison_finds_fault(const SalientScene *scene, SalientCamp view, const Frame *frame,
                            Failure *failure);
