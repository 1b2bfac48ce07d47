/* Plane geometry that gives the same bits on every compiler and processor. */
#pragma once

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define PI 3.14159265f
#define TICKS_PER_SECOND 30
#define TICK_S (1.0f / TICKS_PER_SECOND)

typedef struct Vec2 {
    float x, y;
} Vec2;

typedef struct Rect {
    Vec2 min, max;
} Rect;

static inline float float_min(float a, float b)
{
    return a < b ? a : b;
}
static inline float float_max(float a, float b)
{
    return a > b ? a : b;
}
static inline float float_clamp(float value, float low, float high)
{
    return float_min(float_max(value, low), high);
}
static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}
static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}
static inline int int_clamp(int value, int low, int high)
{
    return int_min(int_max(value, low), high);
}

static inline int int_floor(float value)
{
    int truncated = (int)value;
    return truncated - (value < (float)truncated);
}

static inline int int_round(float value)
{
    return int_floor(value + 0.5f);
}
static inline uint32_t ticks_from_seconds(float seconds)
{
    return (uint32_t)int_round(seconds * TICKS_PER_SECOND);
}
static inline float radians_from_degrees(float degrees)
{
    return degrees * (PI / 180.0f);
}
static inline float degrees_from_radians(float radians)
{
    return radians * (180.0f / PI);
}

/* The same direction, within -PI..PI. */
static inline float angle_wrap(float angle)
{
    if (fabsf(angle) < 3.14f)
        return angle;
    return angle - 2.0f * PI * (float)int_round(angle * (0.5f / PI));
}

static inline float angle_approach(float from, float to, float max_step)
{
    return angle_wrap(from + float_clamp(angle_wrap(to - from), -max_step, max_step));
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b)
{
    return (Vec2){a.x + b.x, a.y + b.y};
}
static inline Vec2 vec2_sub(Vec2 a, Vec2 b)
{
    return (Vec2){a.x - b.x, a.y - b.y};
}
static inline Vec2 vec2_scale(Vec2 v, float factor)
{
    return (Vec2){v.x * factor, v.y * factor};
}

/* a + b × factor */
static inline Vec2 vec2_mul_add(Vec2 a, Vec2 b, float factor)
{
    return (Vec2){a.x + b.x * factor, a.y + b.y * factor};
}
static inline Vec2 vec2_lerp(Vec2 a, Vec2 b, float t)
{
    return vec2_mul_add(a, vec2_sub(b, a), t);
}
static inline float vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when b points to the right of a, as seen on a map whose y grows downward. */
static inline float vec2_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}
static inline Vec2 vec2_right(Vec2 v)
{
    return (Vec2){-v.y, v.x};
}
static inline bool vec2_is_zero(Vec2 v)
{
    return fabsf(v.x) + fabsf(v.y) == 0.0f;
}
static inline float vec2_length(Vec2 v)
{
    return sqrtf(vec2_dot(v, v));
}
static inline float vec2_distance(Vec2 a, Vec2 b)
{
    return vec2_length(vec2_sub(a, b));
}

static inline float vec2_distance_squared(Vec2 a, Vec2 b)
{
    Vec2 offset = vec2_sub(a, b);
    return vec2_dot(offset, offset);
}

static inline bool vec2_within(Vec2 a, Vec2 b, float distance)
{
    return vec2_distance_squared(a, b) <= distance * distance;
}

/* A vector too short to have a direction gives zero. */
static inline Vec2 vec2_normalize(Vec2 v)
{
    float length = vec2_length(v);
    return length > 1e-6f ? vec2_scale(v, 1.0f / length) : (Vec2){0};
}

/* Angles are radians from +x toward +y. The C library's trigonometry differs between systems, so
 * this is our own. It is inline so that a loop can work out several at once. */

/* Taylor's series, which is within 4e-6 on -PI/2..PI/2. */
static inline float sine_near_zero(float x)
{
    float x2 = x * x;
    return x * (1.0f +
                x2 * (-1.0f / 6 + x2 * (1.0f / 120 + x2 * (-1.0f / 5040 + x2 * (1.0f / 362880)))));
}

static inline Vec2 vec2_from_angle(float angle)
{
    float wrapped = angle_wrap(angle);
    float size = fabsf(wrapped);
    return (Vec2){sine_near_zero(0.5f * PI - size),
                  copysignf(1.0f, wrapped) * sine_near_zero(float_min(size, PI - size))};
}

/* Abramowitz and Stegun's coefficients (4.4.47), within 1e-5 on 0..1. */
static inline float arctangent_of_ratio(float x)
{
    float x2 = x * x;
    return x * (0.9998660f +
                x2 * (-0.3302995f + x2 * (0.1801410f + x2 * (-0.0851330f + x2 * 0.0208351f))));
}

/* Zero has the angle 0. */
static inline float vec2_angle(Vec2 v)
{
    float across = fabsf(v.x);
    float down = fabsf(v.y);
    float angle =
        arctangent_of_ratio(float_min(across, down) / float_max(float_max(across, down), FLT_MIN));
    angle = down > across ? 0.5f * PI - angle : angle;
    angle = v.x < 0.0f ? PI - angle : angle;
    return v.y < 0.0f ? -angle : angle;
}

static inline Vec2 vec2_direction(Vec2 from, Vec2 to)
{
    return vec2_normalize(vec2_sub(to, from));
}
static inline float vec2_bearing(Vec2 from, Vec2 to)
{
    return vec2_angle(vec2_sub(to, from));
}

static inline Vec2 vec2_limit(Vec2 v, float max_length)
{
    return vec2_scale(v, float_min(max_length / float_max(vec2_length(v), FLT_MIN), 1.0f));
}

static inline bool rect_contains(Rect rect, Vec2 point)
{
    return (point.x >= rect.min.x) & (point.x <= rect.max.x) & (point.y >= rect.min.y) &
           (point.y <= rect.max.y);
}

static inline Vec2 rect_clamp(Rect rect, Vec2 point)
{
    return (Vec2){float_clamp(point.x, rect.min.x, rect.max.x),
                  float_clamp(point.y, rect.min.y, rect.max.y)};
}

static inline Rect rect_around(Vec2 centre, float half_side)
{
    return (Rect){{centre.x - half_side, centre.y - half_side},
                  {centre.x + half_side, centre.y + half_side}};
}

static inline Rect rect_inset(Rect rect, float margin)
{
    return (Rect){{rect.min.x + margin, rect.min.y + margin},
                  {rect.max.x - margin, rect.max.y - margin}};
}
