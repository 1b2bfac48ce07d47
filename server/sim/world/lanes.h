/* Four numbers at a time, in the vector types of GCC and Clang. Each lane gets the same bits as
 * the plain operation would. A comparison gives all ones in each lane where it holds. */
#pragma once

#include "sim/maths.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define LANES 4

typedef float Floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t Ints __attribute__((vector_size(LANES * sizeof(int32_t))));

/* A bit for each lane. */
typedef unsigned LaneSet;
#define ALL_LANES 15u

typedef struct Vec2s {
    Floats x, y;
} Vec2s;

static inline Floats floats_select(Ints comparison, Floats then, Floats otherwise)
{
    return (Floats)(((Ints)then & comparison) | ((Ints)otherwise & ~comparison));
}

#ifdef __SSE2__

static inline LaneSet lanes_where(Ints comparison)
{
    return (LaneSet)_mm_movemask_ps((Floats)comparison);
}

static inline Floats floats_max(Floats a, Floats b)
{
    return _mm_max_ps(a, b);
}

static inline Floats floats_sqrt(Floats a)
{
    return _mm_sqrt_ps(a);
}

#else

static inline LaneSet lanes_where(Ints comparison)
{
    Ints bits = comparison & (Ints){1, 2, 4, 8};
    return (LaneSet)(bits[0] | bits[1] | bits[2] | bits[3]);
}

static inline Floats floats_max(Floats a, Floats b)
{
    return floats_select(a > b, a, b);
}

static inline Floats floats_sqrt(Floats a)
{
    return (Floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

#endif

/* All of them, for a count of four or more. */
static inline LaneSet lanes_first(int64_t count)
{
    return count < LANES ? (1u << count) - 1 : ALL_LANES;
}

static inline Floats floats_repeat(float value)
{
    return (Floats){value, value, value, value};
}

static inline Floats floats_load(const float *from)
{
    Floats floats;
    memcpy(&floats, from, sizeof floats);
    return floats;
}

static inline void floats_store(float *to, Floats floats)
{
    memcpy(to, &floats, sizeof floats);
}

static inline Floats floats_abs(Floats a)
{
    return (Floats)((Ints)a & INT32_MAX);
}

static inline float floats_greatest(Floats a)
{
    Floats pairs = floats_max(a, (Floats){a[2], a[3], a[0], a[1]});
    return float_max(pairs[0], pairs[1]);
}

static inline Vec2s vec2s_of(const Vec2 *a, const Vec2 *b, const Vec2 *c, const Vec2 *d)
{
    /* A double moves both halves of a place at once. */
    typedef double Pairs __attribute__((vector_size(sizeof(Floats))));
    double places[LANES];
    memcpy(&places[0], a, sizeof *a);
    memcpy(&places[1], b, sizeof *b);
    memcpy(&places[2], c, sizeof *c);
    memcpy(&places[3], d, sizeof *d);
    Floats low = (Floats)(Pairs){places[0], places[1]};
    Floats high = (Floats)(Pairs){places[2], places[3]};
    return (Vec2s){{low[0], low[2], high[0], high[2]}, {low[1], low[3], high[1], high[3]}};
}

static inline Vec2s vec2s_sub(Vec2s a, Vec2 b)
{
    return (Vec2s){a.x - b.x, a.y - b.y};
}

static inline Floats vec2s_dot(Vec2s a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline Floats vec2s_length_squared(Vec2s v)
{
    return v.x * v.x + v.y * v.y;
}
