/* Points and boxes in double precision.
 *
 * The module uses only arithmetic that gives the same bits everywhere. That leaves out the C
 * library's trigonometry, and also fmin() and fmax(), which may return either of two zeros. */
#ifndef CEI_PHYSICS_VECTOR_H
#define CEI_PHYSICS_VECTOR_H

#include <ce/math.h>

#include "base/trig.h"

#include <math.h>

typedef struct cei_xy {
    double x, y;
} cei_xy;

#define CEI_ZERO ((cei_xy){0, 0})

static inline double cei_min(double a, double b) {
    return a < b ? a : b;
}

static inline double cei_max(double a, double b) {
    return a > b ? a : b;
}

static inline double cei_clamp(double value, double least, double most) {
    return cei_min(cei_max(value, least), most);
}

/* The nearest value from -`most` to `most`. NaN becomes zero. */
static inline double cei_limit(double value, double most) {
    if (fabs(value) <= most) return value;
    return isnan(value) ? 0 : copysign(most, value);
}

static inline cei_xy cei_limit_xy(cei_xy v, double most) {
    return (cei_xy){cei_limit(v.x, most), cei_limit(v.y, most)};
}

static inline cei_xy cei_vector(ce_vec2 v) {
    return (cei_xy){v.x, v.y};
}

static inline ce_vec2 cei_vec2(cei_xy v) {
    return (ce_vec2){(float)v.x, (float)v.y};
}

static inline cei_xy cei_add(cei_xy a, cei_xy b) {
    return (cei_xy){a.x + b.x, a.y + b.y};
}

static inline cei_xy cei_subtract(cei_xy a, cei_xy b) {
    return (cei_xy){a.x - b.x, a.y - b.y};
}

static inline cei_xy cei_scale(cei_xy v, double factor) {
    return (cei_xy){v.x * factor, v.y * factor};
}

static inline cei_xy cei_negate(cei_xy v) {
    return (cei_xy){-v.x, -v.y};
}

static inline cei_xy cei_lerp(cei_xy from, cei_xy to, double fraction) {
    return cei_add(from, cei_scale(cei_subtract(to, from), fraction));
}

static inline double cei_dot(cei_xy a, cei_xy b) {
    return a.x * b.x + a.y * b.y;
}

static inline double cei_cross(cei_xy a, cei_xy b) {
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn clockwise on the screen, and a quarter turn back. */
static inline cei_xy cei_perp(cei_xy v) {
    return (cei_xy){-v.y, v.x};
}

static inline cei_xy cei_perp_back(cei_xy v) {
    return (cei_xy){v.y, -v.x};
}

static inline double cei_length_squared(cei_xy v) {
    return cei_dot(v, v);
}

static inline double cei_length(cei_xy v) {
    return cei_sqrt(cei_dot(v, v));
}

static inline double cei_apart(cei_xy a, cei_xy b) {
    return cei_length(cei_subtract(a, b));
}

static inline bool cei_equal(cei_xy a, cei_xy b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool cei_near(cei_xy a, cei_xy b, double distance) {
    return cei_length_squared(cei_subtract(a, b)) < distance * distance;
}

/* Zero stays zero. */
static inline cei_xy cei_normalize(cei_xy v) {
    const double length = cei_length(v);
    return length > 0 ? (cei_xy){v.x / length, v.y / length} : v;
}

/* The cosine and the sine, as the next two take them. */
static inline cei_xy cei_direction(double angle) {
    const cei_turn turn = cei_turn_of(angle);
    return (cei_xy){turn.cosine, turn.sine};
}

static inline cei_xy cei_rotate(cei_xy v, cei_xy turn) {
    return (cei_xy){v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

static inline cei_xy cei_unrotate(cei_xy v, cei_xy turn) {
    return (cei_xy){v.x * turn.x + v.y * turn.y, v.y * turn.x - v.x * turn.y};
}

static inline cei_xy cei_nearest_on_segment(cei_xy point, cei_xy from, cei_xy to) {
    const cei_xy way = cei_subtract(to, from);
    const double along = cei_dot(cei_subtract(point, from), way), whole = cei_length_squared(way);
    return along <= 0 ? from : along >= whole ? to : cei_add(from, cei_scale(way, along / whole));
}

/* Whether `delta` goes into a surface by more than rounding could. */
static inline bool cei_goes_into(cei_xy delta, cei_xy normal) {
    return cei_dot(delta, normal) < -1e-7 * (fabs(delta.x) + fabs(delta.y));
}

typedef struct cei_bounds {
    cei_xy low, high;
} cei_bounds;

/* It overlaps nothing, and adds nothing to a merge. */
#define CEI_NOWHERE ((cei_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline cei_bounds cei_bounds_grow(cei_bounds bounds, double margin) {
    return (cei_bounds){{bounds.low.x - margin, bounds.low.y - margin},
                        {bounds.high.x + margin, bounds.high.y + margin}};
}

static inline cei_bounds cei_bounds_around(cei_xy point, double radius) {
    return cei_bounds_grow((cei_bounds){point, point}, radius);
}

static inline cei_bounds cei_bounds_merge(cei_bounds a, cei_bounds b) {
    return (cei_bounds){{cei_min(a.low.x, b.low.x), cei_min(a.low.y, b.low.y)},
                        {cei_max(a.high.x, b.high.x), cei_max(a.high.y, b.high.y)}};
}

static inline cei_bounds cei_bounds_include(cei_bounds bounds, cei_xy point) {
    return cei_bounds_merge(bounds, (cei_bounds){point, point});
}

static inline cei_bounds cei_bounds_move(cei_bounds bounds, cei_xy by) {
    return (cei_bounds){cei_add(bounds.low, by), cei_add(bounds.high, by)};
}

/* All that it passes over as it moves. */
static inline cei_bounds cei_bounds_stretch(cei_bounds bounds, cei_xy by) {
    return cei_bounds_merge(bounds, cei_bounds_move(bounds, by));
}

static inline cei_xy cei_bounds_centre(cei_bounds bounds) {
    return cei_scale(cei_add(bounds.low, bounds.high), 0.5);
}

static inline cei_xy cei_bounds_clamp(cei_bounds bounds, cei_xy point) {
    return (cei_xy){cei_clamp(point.x, bounds.low.x, bounds.high.x),
                    cei_clamp(point.y, bounds.low.y, bounds.high.y)};
}

/* Without branches, since the answer cannot be predicted. */
static inline bool cei_bounds_overlap(cei_bounds a, cei_bounds b) {
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) &
           (b.low.y <= a.high.y);
}

static inline bool cei_bounds_contain(cei_bounds bounds, cei_xy point) {
    return cei_bounds_overlap(bounds, (cei_bounds){point, point});
}

#endif
