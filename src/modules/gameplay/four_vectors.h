/* Four 2D vectors that are worked on at once. */
#ifndef CEI_GAMEPLAY_FOUR_VECTORS_H
#define CEI_GAMEPLAY_FOUR_VECTORS_H

#include "base/wide.h"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

typedef struct cei_four {
    cei_wide x, y;
} cei_four;

/* One member of four items in a row, as in CEI_FOUR_MEMBERS(discs, .radius). */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member cannot have them. */
#define CEI_FOUR_MEMBERS(items, member) \
    cei_wide_of((items)[0] member, (items)[1] member, (items)[2] member, (items)[3] member)
/* NOLINTEND(bugprone-macro-parentheses) */

static CEI_INLINE cei_four cei_four_scale(cei_four v, cei_wide factor) {
    return (cei_four){cei_wide_times(v.x, factor), cei_wide_times(v.y, factor)};
}

static CEI_INLINE cei_four cei_four_all(ce_vec2 v) {
    return (cei_four){cei_wide_all(v.x), cei_wide_all(v.y)};
}

static CEI_INLINE cei_four cei_four_add(cei_four a, cei_four b) {
    return (cei_four){cei_wide_add(a.x, b.x), cei_wide_add(a.y, b.y)};
}

static CEI_INLINE cei_four cei_four_subtract(cei_four a, cei_four b) {
    return (cei_four){cei_wide_subtract(a.x, b.x), cei_wide_subtract(a.y, b.y)};
}

static CEI_INLINE cei_four cei_four_times(cei_four a, cei_four b) {
    return (cei_four){cei_wide_times(a.x, b.x), cei_wide_times(a.y, b.y)};
}

/* It keeps NaN. */
static CEI_INLINE cei_four cei_four_abs(cei_four v) {
    const cei_four opposite = cei_four_subtract(cei_four_all((ce_vec2){0, 0}), v);
    return (cei_four){cei_wide_max(opposite.x, v.x), cei_wide_max(opposite.y, v.y)};
}

static CEI_INLINE cei_four cei_four_if_above(cei_wide a, cei_wide b, cei_four then,
                                             cei_four otherwise) {
    return (cei_four){cei_wide_if_above(a, b, then.x, otherwise.x),
                      cei_wide_if_above(a, b, then.y, otherwise.y)};
}

/* Above zero where a box lies from (0, 0) up to, but not on, `size`. No value may be NaN. */
static CEI_INLINE cei_wide cei_four_is_within(cei_four low, cei_four high, ce_vec2 size) {
    const cei_four room = cei_four_subtract(cei_four_all(size), high);
    return cei_wide_if_above(cei_wide_all(0), cei_wide_min(low.x, low.y), cei_wide_all(0),
                             cei_wide_min(room.x, room.y));
}

/* a + b * factor. */
static CEI_INLINE cei_four cei_four_plus(cei_four a, cei_four b, cei_wide factor) {
    return (cei_four){cei_wide_plus(a.x, b.x, factor), cei_wide_plus(a.y, b.y, factor)};
}

static CEI_INLINE cei_four cei_four_lerp(cei_four from, cei_four to, cei_wide fraction) {
    return cei_four_plus(from, cei_four_subtract(to, from), fraction);
}

static CEI_INLINE cei_wide cei_four_dot(cei_four a, cei_four b) {
    return cei_wide_plus(cei_wide_times(a.x, b.x), a.y, b.y);
}

static CEI_INLINE cei_wide cei_four_length(cei_four v) {
    return cei_wide_root(cei_four_dot(v, v));
}

/* A function would copy all the lanes to pick one. */
#define CEI_FOUR_LANE(v, lane) ((ce_vec2){CEI_LANE((v).x, lane), CEI_LANE((v).y, lane)})

/* Reads four floats from each address. Each row then holds the same float of all four. */
static CEI_INLINE cei_wide_square cei_four_gather(const void *a, const void *b, const void *c,
                                                  const void *d) {
#if defined(__GNUC__) && defined(__SSE__) && !defined(CEI_PLAIN_LANES)
    /* GCC would read the floats one by one. */
    __m128 w = _mm_loadu_ps(a), x = _mm_loadu_ps(b), y = _mm_loadu_ps(c), z = _mm_loadu_ps(d);
    _MM_TRANSPOSE4_PS(w, x, y, z);
    return (cei_wide_square){{w, x, y, z}};
#else
    return cei_wide_transpose(cei_wide_load(a), cei_wide_load(b), cei_wide_load(c),
                              cei_wide_load(d));
#endif
}

#endif
