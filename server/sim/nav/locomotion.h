/* Turns a wish into a heading and a drive, within what the body can do. */
#pragma once

#include "index_batch.h"
#include "sim/frame.h"

typedef struct Gait {
    Vec2 drive;
    float heading;
    float turn_rate;
} Gait;

/* Bodies that move in one way, laid out for compilers to work out four at a time. */
typedef struct MotionBatch {
    int count;
    Gait gaits[BATCH_SIZE];
    Vec2 moves[BATCH_SIZE];
    float top_speeds_mps[BATCH_SIZE];
    float turns_dps[BATCH_SIZE];
    float facings[BATCH_SIZE]; /* for strafing */
} MotionBatch;

/* The share of what remains that an eased value covers in one tick. */
float locomotion_ease(float ease_s);

/* Walks or drives where it faces, and turns on the spot when the way is more than 90° off. */
void locomotion_march(Entity *unit, Vec2 wanted, float turn_dps, float ease);
void locomotion_march_batch(MotionBatch *batch, float ease);

/* Faces `facing` and moves in any direction. */
void locomotion_strafe(Entity *unit, Vec2 wanted, float facing, float turn_dps, float ease);
void locomotion_strafe_batch(MotionBatch *batch, float ease);

static inline Gait gait_of(const Entity *unit)
{
    return (Gait){unit->drive, unit->heading, unit->turn_rate};
}

static inline void gait_apply(Gait gait, Entity *unit)
{
    unit->drive = gait.drive;
    unit->heading = gait.heading;
    unit->turn_rate = gait.turn_rate;
}
