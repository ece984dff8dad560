/** @file
 * Points, rectangles and colours. The origin is top left and y points down, so positive angles,
 * in radians, turn clockwise. Any thread may call all of it, and it gives the same bits on every
 * system. */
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

/** `from` at a fraction of 0 or less, and `to` at 1 or more. Each colour counts by its alpha, so
 * fading to any transparent colour keeps the hue. */
ce_color ce_color_mix(ce_color from, ce_color to, float fraction);

/** The colour with its alpha multiplied by `opacity`, which is from 0 to 1. */
ce_color ce_color_fade(ce_color color, float opacity);

/** Each is from 0 to 1. The hue goes round from red, by green at 1/3 and blue at 2/3. */
typedef struct ce_hsv {
    float hue, saturation, value;
} ce_hsv;

/** An opaque colour. The hue wraps, and the others are clamped. */
ce_color ce_color_from_hsv(ce_hsv hsv);

/** A grey has a hue of zero. */
ce_hsv ce_color_to_hsv(ce_color color);

/** NaN gives `low`. */
static inline float ce_clamp(float value, float low, float high) {
    return value > high ? high : value > low ? value : low;
}

/** `from` at a fraction of 0, and `to` at 1. It goes on beyond both. */
static inline float ce_lerp(float from, float to, float fraction) {
    return to + (from - to) * (1 - fraction);
}

/** The reverse: the fraction at which ce_lerp() gives `value`. It is zero if the ends are equal. */
static inline float ce_unlerp(float from, float to, float value) {
    return from == to ? 0 : (value - from) / (to - from);
}

/** `value`, moved by whole periods to lie from `low` up to, and without, `high`. It is `low` if
 * there is no such value. */
float ce_repeat(float value, float low, float high);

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

/** The direction of an angle, with a length of 1. Zero points right. */
ce_vec2 ce_vec2_from_angle(float angle);

/** The reverse, from -pi to pi. */
float ce_vec2_angle(ce_vec2 v);

/** `from`, moved towards `to` by at most `step`. */
ce_vec2 ce_vec2_approach(ce_vec2 from, ce_vec2 to, float step);

/** `v` after it has bounced off a surface whose normal, of length 1, is given. */
ce_vec2 ce_vec2_reflect(ce_vec2 v, ce_vec2 normal);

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

/* For these three too, touching is not enough. */

bool ce_circle_overlaps(ce_vec2 center, float radius, ce_vec2 other_center, float other_radius);
bool ce_circle_overlaps_rect(ce_vec2 center, float radius, ce_rect rect);
bool ce_circle_overlaps_segment(ce_vec2 center, float radius, ce_vec2 from, ce_vec2 to);

/** The point of the segment that is nearest to `point`. */
ce_vec2 ce_segment_nearest(ce_vec2 from, ce_vec2 to, ce_vec2 point);

/** Whether two segments meet, ends included. Parallel ones never do. If they meet, `fraction` gets
 * how far along the first that is. It may be NULL. */
bool ce_segment_crosses(ce_vec2 from, ce_vec2 to, ce_vec2 other_from, ce_vec2 other_to,
                        float *fraction);

/** Whether any of a segment is in a rectangle, edges included. If so, `fraction` gets how far along
 * it enters, which is zero if it starts inside. It may be NULL. */
bool ce_segment_overlaps_rect(ce_vec2 from, ce_vec2 to, ce_rect rect, float *fraction);

/** `from`, moved towards `to` by at most `step`. */
static inline float ce_approach(float from, float to, float step) {
    return from + step < to ? from + step : from - step > to ? from - step : to;
}

/** The turn, from -pi to pi, that takes `from` to `to` the short way round. */
float ce_angle_difference(float from, float to);

/** As ce_lerp() and ce_approach(), the short way round. The result is not wrapped. */
float ce_angle_lerp(float from, float to, float fraction);
float ce_angle_approach(float from, float to, float step);

static inline float ce_radians(float degrees) {
    return degrees * (CE_PI / 180);
}

static inline float ce_degrees(float radians) {
    return radians * (180 / CE_PI);
}

typedef enum ce_ease {
    CE_EASE_LINEAR,
    CE_EASE_HOLD, /**< Stays, then jumps at the end. */
    CE_EASE_IN,   /**< Starts slowly. This and the next two are cubic. */
    CE_EASE_OUT,
    CE_EASE_IN_OUT,
    CE_EASE_SINE,  /**< In and out, as a pendulum swings. */
    CE_EASE_BACK,  /**< Overshoots the end by a tenth, and returns. */
    CE_EASE_BOUNCE /**< Falls to the end, and bounces three times. */
} ce_ease;

/** From 0 at a fraction of 0 or less, to 1 at 1 or more. */
double ce_ease_apply(ce_ease ease, double fraction);

CE_EXTERN_C_END

#endif
