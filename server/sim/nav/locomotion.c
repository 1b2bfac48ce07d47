#include "locomotion.h"

/* Slower than this with no wish to move, a unit is at rest. */
#define REST_MPS 0.05f

/* About 95% of a change is made after `ease_s`. */
float locomotion_ease(float ease_s)
{
    return float_min(2.5f * TICK_S / float_max(ease_s, TICK_S), 1.0f);
}

void locomotion_march(Entity *unit, Vec2 wanted, float turn_dps, float ease)
{
    if (vec2_is_zero(wanted) && vec2_is_zero(unit->drive) && unit->turn_rate == 0.0f)
        return;
    float off = vec2_is_zero(wanted) ? 0.0f : angle_wrap(vec2_angle(wanted) - unit->heading);
    /* With this gain the eased turn settles without swinging past. */
    float gain = 0.4f * ease * TICKS_PER_SECOND;
    float max_rate = radians_from_degrees(turn_dps);
    unit->turn_rate += (float_clamp(off * gain, -max_rate, max_rate) - unit->turn_rate) * ease;
    unit->heading = angle_wrap(unit->heading + unit->turn_rate * TICK_S);

    Vec2 forward = vec2_from_angle(unit->heading);
    float speed_mps = vec2_dot(unit->drive, forward);
    speed_mps += (float_max(vec2_dot(wanted, forward), 0.0f) - speed_mps) * ease;
    unit->drive = vec2_scale(forward, speed_mps);
    if (vec2_is_zero(wanted) && speed_mps < REST_MPS) {
        unit->drive = (Vec2){0};
        unit->turn_rate = 0.0f;
    }
}

void locomotion_strafe(Entity *unit, Vec2 wanted, float facing, float turn_dps, float ease)
{
    float max_step = radians_from_degrees(turn_dps) * TICK_S;
    float step = float_clamp(angle_wrap(facing - unit->heading), -max_step, max_step);
    unit->heading = angle_wrap(unit->heading + step);
    unit->turn_rate += (step * TICKS_PER_SECOND - unit->turn_rate) * ease;
    if (fabsf(unit->turn_rate) < 0.01f)
        unit->turn_rate = 0.0f;
    unit->drive = vec2_lerp(unit->drive, wanted, ease);
    if (vec2_is_zero(wanted) && vec2_within(unit->drive, wanted, REST_MPS))
        unit->drive = wanted;
}
