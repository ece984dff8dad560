/** @file
 * Points, rectangles and colours. The origin is top left and y points down, so positive angles,
 * in radians, turn clockwise. Any thread may call all of it. */
#ifndef CE_MATH_H
#define CE_MATH_H

#include <ce/base.h>

CE_EXTERN_C_BEGIN

#define CE_PI 3.14159265358979323846f

typedef struct ce_vec2 {
    float x, y;
} ce_vec2;

typedef struct ce_rect {
    float x, y, width, height;
} ce_rect;

/** A rectangle of whole pixels. */
typedef struct ce_region {
    int x, y, width, height;
} ce_region;

/** Scales, then turns, then moves. A negative scale mirrors. */
typedef struct ce_pose {
    ce_vec2 position;
    float rotation;
    ce_vec2 scale;
} ce_pose;

/** sRGB with straight alpha, as image editors show it. */
typedef struct ce_color {
    uint8_t r, g, b, a;
} ce_color;

/** The opaque colour 0xRRGGBB. */
static inline ce_color ce_color_hex(uint32_t rgb) {
    const ce_color color = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    return color;
}

static inline ce_vec2 ce_vec2_add(ce_vec2 a, ce_vec2 b) {
    const ce_vec2 sum = {a.x + b.x, a.y + b.y};
    return sum;
}

static inline ce_vec2 ce_vec2_subtract(ce_vec2 a, ce_vec2 b) {
    const ce_vec2 difference = {a.x - b.x, a.y - b.y};
    return difference;
}

static inline ce_vec2 ce_vec2_scale(ce_vec2 v, float factor) {
    const ce_vec2 scaled = {v.x * factor, v.y * factor};
    return scaled;
}

/** `from` at a fraction of 0, and `to` at 1. */
static inline ce_vec2 ce_vec2_lerp(ce_vec2 from, ce_vec2 to, float fraction) {
    return ce_vec2_add(to, ce_vec2_scale(ce_vec2_subtract(from, to), 1 - fraction));
}

static inline float ce_vec2_dot(ce_vec2 a, ce_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/** Above zero if `b` points clockwise of `a`. */
static inline float ce_vec2_cross(ce_vec2 a, ce_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

float ce_vec2_length(ce_vec2 v);
float ce_vec2_distance(ce_vec2 a, ce_vec2 b);

/** The point at `fraction` of a cubic Bezier curve, as ce_draw_bezier() draws it. */
ce_vec2 ce_vec2_bezier(ce_vec2 from, ce_vec2 first, ce_vec2 second, ce_vec2 to, float fraction);

/** `v` with a length of 1. Zero stays zero. */
ce_vec2 ce_vec2_normalize(ce_vec2 v);

ce_vec2 ce_vec2_rotate(ce_vec2 v, float angle);

/** Where a point of a pose's own space is outside it. */
ce_vec2 ce_pose_apply(ce_pose pose, ce_vec2 point);

/** The reverse. Along an axis whose scale is zero it gives zero. */
ce_vec2 ce_pose_unapply(ce_pose pose, ce_vec2 point);

/** Whether they share any area. Touching is not enough. */
static inline bool ce_rect_overlaps(ce_rect a, ce_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/** The top and the left edge are inside, and the other two outside. */
static inline bool ce_rect_contains(ce_rect rect, ce_vec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

/** `from`, moved towards `to` by at most `step`. */
static inline float ce_approach(float from, float to, float step) {
    return from + step < to ? from + step : from - step > to ? from - step : to;
}

/** The turn, from -pi to pi, that takes `from` to `to` the short way round. */
float ce_angle_difference(float from, float to);

CE_EXTERN_C_END

#endif
