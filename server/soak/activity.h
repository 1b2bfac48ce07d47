/* Counts, from frames, how much each vehicle, soldier, type and weapon got to do. */
#pragma once

#include "soak/result.h"

/* What has been seen of one slot. Start with zeroes. */
typedef struct SlotActivity {
    EntityId id;
    uint8_t type, shots;
    bool boarded, used, killed, fired;
    int missiles, lives, lives_that_fired, runs, rearms;
    uint32_t shot_tick;
    Vec2 start; /* a vehicle's post, or where a soldier last stood on the ground */
    int lifted; /* a vehicle's passengers who have come far, in this frame */
} SlotActivity;

/* Adds to the activity's types and weapons. Returns how many units are alive. */
int activity_watch(Activity *activity, SlotActivity *slots, const Frame *frame);

/* Fills in the rest, after the last frame. */
void activity_finish(Activity *activity, const SlotActivity *slots, const Frame *frame);
