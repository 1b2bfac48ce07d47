#include "sim/maths.h"

/* Taylor's series, which is within 4e-6 on -PI/2..PI/2. */
static float sine_near_zero(float x)
{
    float x2 = x * x;
    return x * (1.0f +
                x2 * (-1.0f / 6 + x2 * (1.0f / 120 + x2 * (-1.0f / 5040 + x2 * (1.0f / 362880)))));
}

Vec2 vec2_from_angle(float angle)
{
    float wrapped = angle_wrap(angle);
    float size = fabsf(wrapped);
    float sine = sine_near_zero(float_min(size, PI - size));
    return (Vec2){sine_near_zero(0.5f * PI - size), wrapped < 0.0f ? -sine : sine};
}

/* Abramowitz and Stegun's coefficients (4.4.47), within 1e-5 on 0..1. */
static float arctangent_of_ratio(float x)
{
    float x2 = x * x;
    return x * (0.9998660f +
                x2 * (-0.3302995f + x2 * (0.1801410f + x2 * (-0.0851330f + x2 * 0.0208351f))));
}

float vec2_angle(Vec2 v)
{
    if (vec2_is_zero(v))
        return 0.0f;
    float across = fabsf(v.x);
    float down = fabsf(v.y);
    float angle = down <= across ? arctangent_of_ratio(down / across)
                                 : 0.5f * PI - arctangent_of_ratio(across / down);
    if (v.x < 0.0f)
        angle = PI - angle;
    return v.y < 0.0f ? -angle : angle;
}
