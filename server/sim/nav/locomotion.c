#include "locomotion.h"

/* Slower than this with no wish to move, a unit is at rest. */
#define REST_MPS 0.05f

/* About 95% of a change is made after `ease_s`. */
float locomotion_ease(float ease_s)
{
    return float_min(2.5f * TICK_S / float_max(ease_s, TICK_S), 1.0f);
}

/* A loop over this is vectorised only if it is inlined, and has no early return. */
__attribute__((always_inline)) static inline Gait march(Gait gait, Vec2 wanted, float turn_dps,
                                                        float ease)
{
    bool stays = vec2_is_zero(wanted);
    float off = stays ? 0.0f : angle_wrap(vec2_angle(wanted) - gait.heading);
    /* With this gain the eased turn settles without swinging past. */
    float gain = 0.4f * ease * TICKS_PER_SECOND;
    float max_rate = radians_from_degrees(turn_dps);
    float rate =
        gait.turn_rate + (float_clamp(off * gain, -max_rate, max_rate) - gait.turn_rate) * ease;
    float heading = angle_wrap(gait.heading + rate * TICK_S);

    Vec2 forward = vec2_from_angle(heading);
    float speed_mps = vec2_dot(gait.drive, forward);
    speed_mps += (float_max(vec2_dot(wanted, forward), 0.0f) - speed_mps) * ease;
    bool rests = stays & (speed_mps < REST_MPS);
    return (Gait){vec2_scale(forward, rests ? 0.0f : speed_mps), heading, rests ? 0.0f : rate};
}

__attribute__((always_inline)) static inline Gait strafe(Gait gait, Vec2 wanted, float facing,
                                                         float turn_dps, float ease)
{
    float max_step = radians_from_degrees(turn_dps) * TICK_S;
    float step = float_clamp(angle_wrap(facing - gait.heading), -max_step, max_step);
    float rate = gait.turn_rate + (step * TICKS_PER_SECOND - gait.turn_rate) * ease;
    Vec2 drive = vec2_lerp(gait.drive, wanted, ease);
    bool stays = vec2_is_zero(wanted);
    bool rests = stays & vec2_within(drive, wanted, REST_MPS);
    return (Gait){vec2_scale(drive, rests ? 0.0f : 1.0f), angle_wrap(gait.heading + step),
                  fabsf(rate) < 0.01f ? 0.0f : rate};
}

void locomotion_march(Entity *unit, Vec2 wanted, float turn_dps, float ease)
{
    gait_apply(march(gait_of(unit), wanted, turn_dps, ease), unit);
}

void locomotion_strafe(Entity *unit, Vec2 wanted, float facing, float turn_dps, float ease)
{
    gait_apply(strafe(gait_of(unit), wanted, facing, turn_dps, ease), unit);
}

/* Adds bodies at rest up to a whole number of lanes, and returns that number of bodies. */
static inline int fill_lanes(MotionBatch *batch)
{
    int count = (batch->count + LANES - 1) & -LANES;
    for (int i = batch->count; i < count; i++) {
        batch->gaits[i] = (Gait){0};
        batch->moves[i] = (Vec2){0};
        batch->top_speeds_mps[i] = batch->turns_dps[i] = batch->facings[i] = 0.0f;
    }
    return count;
}

void locomotion_march_batch(MotionBatch *batch, float ease)
{
    int count = fill_lanes(batch);
    for (int i = 0; i < count; i++) {
        Vec2 wanted = vec2_limit(batch->moves[i], batch->top_speeds_mps[i]);
        batch->gaits[i] = march(batch->gaits[i], wanted, batch->turns_dps[i], ease);
    }
}

void locomotion_strafe_batch(MotionBatch *batch, float ease)
{
    int count = fill_lanes(batch);
    for (int i = 0; i < count; i++) {
        Vec2 wanted = vec2_limit(batch->moves[i], batch->top_speeds_mps[i]);
        batch->gaits[i] =
            strafe(batch->gaits[i], wanted, batch->facings[i], batch->turns_dps[i], ease);
    }
}
