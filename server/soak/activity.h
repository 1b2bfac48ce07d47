/* Counts, from frames, how much each vehicle and soldier got to do. */
#pragma once

#include "soak/result.h"

/* What has been seen of one slot. Start with zeroes. */
typedef struct SlotActivity {
    EntityId id;
    uint8_t kind, shots, missiles;
    bool boarded, killed, fired;
    int lives, lives_that_fired, runs, rearms;
    uint32_t shot_tick;
} SlotActivity;

/* Returns how many units are alive. */
int activity_watch(SlotActivity *slots, const Frame *frame);
Activity activity_total(const SlotActivity *slots, int slot_count);
