/* Four floats that are worked on at once. Each lane is rounded as a lone float would be, so the
 * results are the same with vector instructions and without. CEI_PLAIN_LANES does without. */
#ifndef CEI_BASE_WIDE_H
#define CEI_BASE_WIDE_H

#include "base/check.h"
#include "base/trig.h"

#include <string.h>

enum {
    CEI_LANES = 4
};

#if defined(__GNUC__) && !defined(CEI_PLAIN_LANES)

/* An allocator need not align it. */
typedef float cei_wide __attribute__((vector_size(16), aligned(4)));

#define CEI_LANE(wide, lane) ((wide)[lane])
#define CEI_WIDE_OPERATION(name, sign)                        \
    static CEI_INLINE cei_wide name(cei_wide a, cei_wide b) { \
        return a sign b;                                      \
    }

static CEI_INLINE cei_wide cei_wide_of(float a, float b, float c, float d) {
    return (cei_wide){a, b, c, d};
}

#else

typedef struct cei_wide {
    float lanes[CEI_LANES];
} cei_wide;

#define CEI_LANE(wide, lane) ((wide).lanes[lane])
#define CEI_WIDE_OPERATION(name, sign)                                               \
    static CEI_INLINE cei_wide name(cei_wide a, cei_wide b) {                        \
        for (int i = 0; i < CEI_LANES; i++) a.lanes[i] = a.lanes[i] sign b.lanes[i]; \
        return a;                                                                    \
    }

static CEI_INLINE cei_wide cei_wide_of(float a, float b, float c, float d) {
    return (cei_wide){{a, b, c, d}};
}

#endif

CEI_WIDE_OPERATION(cei_wide_add, +)
CEI_WIDE_OPERATION(cei_wide_subtract, -)
CEI_WIDE_OPERATION(cei_wide_times, *)
CEI_WIDE_OPERATION(cei_wide_divide, /)

/* These two give `b` if the two are equal or either is NaN, as the instructions of SSE do. */
static CEI_INLINE cei_wide cei_wide_max(cei_wide a, cei_wide b) {
#if defined(__GNUC__) && defined(__SSE__) && !defined(CEI_PLAIN_LANES)
    return __builtin_ia32_maxps(a, b);
#else
    for (int i = 0; i < CEI_LANES; i++)
        CEI_LANE(a, i) = CEI_LANE(a, i) > CEI_LANE(b, i) ? CEI_LANE(a, i) : CEI_LANE(b, i);
    return a;
#endif
}

static CEI_INLINE cei_wide cei_wide_min(cei_wide a, cei_wide b) {
#if defined(__GNUC__) && defined(__SSE__) && !defined(CEI_PLAIN_LANES)
    return __builtin_ia32_minps(a, b);
#else
    for (int i = 0; i < CEI_LANES; i++)
        CEI_LANE(a, i) = CEI_LANE(a, i) < CEI_LANE(b, i) ? CEI_LANE(a, i) : CEI_LANE(b, i);
    return a;
#endif
}

static CEI_INLINE cei_wide cei_wide_root(cei_wide a) {
#if defined(__GNUC__) && defined(__SSE__) && !defined(CEI_PLAIN_LANES)
    return __builtin_ia32_sqrtps(a);
#else
    for (int i = 0; i < CEI_LANES; i++) CEI_LANE(a, i) = (float)cei_sqrt(CEI_LANE(a, i));
    return a;
#endif
}

/* `a > b ? then : otherwise` in each lane. */
static CEI_INLINE cei_wide cei_wide_if_above(cei_wide a, cei_wide b, cei_wide then,
                                             cei_wide otherwise) {
#if defined(__GNUC__) && !defined(CEI_PLAIN_LANES)
    typedef int32_t bits __attribute__((vector_size(16)));
#ifdef __SSE__ /* GCC may turn a plain comparison into a branch for each lane. */
    const bits above = (bits)__builtin_ia32_cmpltps(b, a);
#else
    const bits above = (bits)(a > b);
#endif
    return (cei_wide)((above & (bits)then) | (~above & (bits)otherwise));
#else
    for (int i = 0; i < CEI_LANES; i++)
        if (CEI_LANE(a, i) > CEI_LANE(b, i)) CEI_LANE(otherwise, i) = CEI_LANE(then, i);
    return otherwise;
#endif
}

static CEI_INLINE cei_wide cei_wide_all(float value) {
    return cei_wide_of(value, value, value, value);
}

static CEI_INLINE cei_wide cei_wide_load(const void *four_floats) {
    cei_wide wide;
    memcpy(&wide, four_floats, sizeof wide);
    return wide;
}

static CEI_INLINE void cei_wide_store(void *four_floats, cei_wide wide) {
    memcpy(four_floats, &wide, sizeof wide);
}

/* a + b * c and a - b * c, rounded twice. */
static CEI_INLINE cei_wide cei_wide_plus(cei_wide a, cei_wide b, cei_wide c) {
    return cei_wide_add(a, cei_wide_times(b, c));
}

static CEI_INLINE cei_wide cei_wide_minus(cei_wide a, cei_wide b, cei_wide c) {
    return cei_wide_subtract(a, cei_wide_times(b, c));
}

typedef struct cei_wide_square {
    cei_wide rows[CEI_LANES];
} cei_wide_square;

/* Two lanes of each, from `first` on, in turns or one pair after the other. */
#define CEI_WIDE_WEAVE(a, b, first)                                               \
    cei_wide_of(CEI_LANE(a, first), CEI_LANE(b, first), CEI_LANE(a, (first) + 1), \
                CEI_LANE(b, (first) + 1))
#define CEI_WIDE_JOIN(a, b, first)                                                \
    cei_wide_of(CEI_LANE(a, first), CEI_LANE(a, (first) + 1), CEI_LANE(b, first), \
                CEI_LANE(b, (first) + 1))

static CEI_INLINE cei_wide_square cei_wide_transpose(cei_wide a, cei_wide b, cei_wide c,
                                                     cei_wide d) {
    const cei_wide low = CEI_WIDE_WEAVE(a, b, 0), high = CEI_WIDE_WEAVE(a, b, 2);
    const cei_wide other_low = CEI_WIDE_WEAVE(c, d, 0), other_high = CEI_WIDE_WEAVE(c, d, 2);
    return (cei_wide_square){{CEI_WIDE_JOIN(low, other_low, 0), CEI_WIDE_JOIN(low, other_low, 2),
                              CEI_WIDE_JOIN(high, other_high, 0),
                              CEI_WIDE_JOIN(high, other_high, 2)}};
}

#endif
