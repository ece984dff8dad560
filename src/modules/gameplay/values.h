/* Small sums and checks that the module's parts share. */
#ifndef CEI_GAMEPLAY_VALUES_H
#define CEI_GAMEPLAY_VALUES_H

#include "base/trig.h"

/* Unlike fmin() and fmax(), these are one instruction. They evaluate their arguments twice. */
#define CEI_LESSER(a, b) ((a) < (b) ? (a) : (b))
#define CEI_GREATER(a, b) ((a) > (b) ? (a) : (b))

static inline int cei_int_within(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

/* Rounds down, to within a billion of zero. */
static inline int cei_round_down(double value) {
    value = CEI_LESSER(value, 1e9);
    value = CEI_GREATER(value, -1e9);
    const int whole = (int)value;
    return whole - (value < whole);
}

static inline float cei_root(float value) {
    return (float)cei_sqrt(value);
}

/* When a point at (x, y) that moves by (dx, dy) comes within `radius` of the origin, as a fraction
 * of the move. It is zero if it starts there, and above 1 if it does not get there. */
static inline double cei_circle_entry(double x, double y, double dx, double dy, double radius) {
    if (x * x + y * y <= radius * radius) return 0;
    const double closing = -(x * dx + y * dy), length = dx * dx + dy * dy, aside = x * dy - y * dx;
    const double inside = radius * radius * length - aside * aside;
    return closing > 0 && inside >= 0 ? (closing - cei_sqrt(inside)) / length : 2;
}

#endif
