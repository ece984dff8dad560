/** @file
 * Points, rectangles and colours. The origin is at the top left and y points down, so positive
 * angles turn clockwise. Angles are in radians. These functions are callable from any thread, and
 * give bit-identical results on every system. */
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

/** A 2D transform, which scales, then rotates, then translates. A negative scale mirrors. */
typedef struct ce_pose {
    ce_vec2 position;
    float rotation;
    ce_vec2 scale;
} ce_pose;

/** An sRGB colour with straight alpha, as image editors show it. */
typedef struct ce_color {
    uint8_t r, g, b, a;
} ce_color;

/** Returns the opaque colour 0xRRGGBB. */
static inline ce_color ce_color_hex(uint32_t rgb) {
    const ce_color color = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    return color;
}

/** Blends two colours. Returns `from` if `fraction` is 0 or less, and `to` if it is 1 or more. Each
 * colour is weighted by its alpha, so fading to any transparent colour keeps the hue. */
ce_color ce_color_lerp(ce_color from, ce_color to, float fraction);

/** Returns the colour with its alpha multiplied by `opacity`, which is from 0 to 1. */
ce_color ce_color_fade(ce_color color, float opacity);

/** A colour as hue, saturation and value, each from 0 to 1. The hue is red at 0, green at 1/3 and
 * blue at 2/3. */
typedef struct ce_hsv {
    float hue, saturation, value;
} ce_hsv;

/** Converts HSV to an opaque colour. The hue wraps around, and the saturation and the value are
 * clamped. */
ce_color ce_color_from_hsv(ce_hsv hsv);

/** Converts a colour to HSV. A grey has a hue of zero. */
ce_hsv ce_color_to_hsv(ce_color color);

/** Returns `value` clamped between `low` and `high`. Returns `low` for NaN. */
static inline float ce_clamp(float value, float low, float high) {
    return value > high ? high : value > low ? value : low;
}

/** Interpolates linearly between `from`, at a fraction of 0, and `to`, at 1. Fractions outside that
 * range extrapolate. */
static inline float ce_lerp(float from, float to, float fraction) {
    return to + (from - to) * (1 - fraction);
}

/** Returns the fraction at which ce_lerp() gives `value`, or zero if `from` and `to` are equal. */
static inline float ce_unlerp(float from, float to, float value) {
    return from == to ? 0 : (value - from) / (to - from);
}

/** Wraps `value` into the range from `low` up to, but not including, `high`. Returns `low` if there
 * is no such value. */
float ce_repeat(float value, float low, float high);

/** Returns `a` plus `b`. */
static inline ce_vec2 ce_vec2_add(ce_vec2 a, ce_vec2 b) {
    const ce_vec2 sum = {a.x + b.x, a.y + b.y};
    return sum;
}

/** Returns `a` minus `b`. */
static inline ce_vec2 ce_vec2_subtract(ce_vec2 a, ce_vec2 b) {
    const ce_vec2 difference = {a.x - b.x, a.y - b.y};
    return difference;
}

/** Returns `v` multiplied by `factor`. */
static inline ce_vec2 ce_vec2_scale(ce_vec2 v, float factor) {
    const ce_vec2 scaled = {v.x * factor, v.y * factor};
    return scaled;
}

/** Interpolates linearly between `from`, at a fraction of 0, and `to`, at 1. */
static inline ce_vec2 ce_vec2_lerp(ce_vec2 from, ce_vec2 to, float fraction) {
    return ce_vec2_add(to, ce_vec2_scale(ce_vec2_subtract(from, to), 1 - fraction));
}

/** Returns the dot product. */
static inline float ce_vec2_dot(ce_vec2 a, ce_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/** Returns the 2D cross product, which is positive if `b` points clockwise of `a`. */
static inline float ce_vec2_cross(ce_vec2 a, ce_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/** Returns the length of a vector. */
float ce_vec2_length(ce_vec2 v);

/** Returns the distance between two points. */
float ce_vec2_distance(ce_vec2 a, ce_vec2 b);

/** Returns the point at `fraction` along the cubic Bezier curve that ce_draw_bezier() draws. */
ce_vec2 ce_vec2_bezier(ce_vec2 from, ce_vec2 first, ce_vec2 second, ce_vec2 to, float fraction);

/** Returns `v` scaled to a length of 1. The zero vector stays zero. */
ce_vec2 ce_vec2_normalize(ce_vec2 v);

/** Returns `v` rotated clockwise by `angle`. */
ce_vec2 ce_vec2_rotate(ce_vec2 v, float angle);

/** Returns the unit vector for an angle. An angle of zero points right. */
ce_vec2 ce_vec2_from_angle(float angle);

/** Returns the angle of a vector, from -pi to pi. This is the inverse of ce_vec2_from_angle(). */
float ce_vec2_angle(ce_vec2 v);

/** Returns `from` moved towards `to` by at most `step`. */
ce_vec2 ce_vec2_approach(ce_vec2 from, ce_vec2 to, float step);

/** Returns `v` reflected off a surface. `normal` must have a length of 1. */
ce_vec2 ce_vec2_reflect(ce_vec2 v, ce_vec2 normal);

/** Transforms a point from the pose's local space to its parent space. */
ce_vec2 ce_pose_apply(ce_pose pose, ce_vec2 point);

/** Transforms a point into the pose's local space, which is the inverse of ce_pose_apply(). The
 * result is zero along an axis whose scale is zero. */
ce_vec2 ce_pose_unapply(ce_pose pose, ce_vec2 point);

/** Returns true if two rectangles overlap. Rectangles that only touch do not overlap. */
static inline bool ce_rect_overlaps(ce_rect a, ce_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/** Returns true if the point is inside the rectangle. The top and left edges count as inside, and
 * the bottom and right edges do not. */
static inline bool ce_rect_contains(ce_rect rect, ce_vec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

/** Returns true if two circles overlap. Touching does not count. */
bool ce_circle_overlaps(ce_vec2 center, float radius, ce_vec2 other_center, float other_radius);

/** Returns true if a circle overlaps a rectangle. Touching does not count. */
bool ce_circle_overlaps_rect(ce_vec2 center, float radius, ce_rect rect);

/** Returns true if a circle overlaps a line segment. Touching does not count. */
bool ce_circle_overlaps_segment(ce_vec2 center, float radius, ce_vec2 from, ce_vec2 to);

/** Returns the point on the segment that is nearest to `point`. */
ce_vec2 ce_segment_nearest(ce_vec2 from, ce_vec2 to, ce_vec2 point);

/** Returns true if two segments intersect, including at their ends. Parallel segments never
 * intersect. If they intersect, `fraction` receives how far along the first segment that happens.
 * `fraction` may be NULL. */
bool ce_segment_crosses(ce_vec2 from, ce_vec2 to, ce_vec2 other_from, ce_vec2 other_to,
                        float *fraction);

/** Returns true if any part of a segment is inside a rectangle or on its edge. If so, `fraction`
 * receives how far along the segment it enters, which is zero if it starts inside. `fraction` may
 * be NULL. */
bool ce_segment_overlaps_rect(ce_vec2 from, ce_vec2 to, ce_rect rect, float *fraction);

/** Returns `from` moved towards `to` by at most `step`. */
static inline float ce_approach(float from, float to, float step) {
    return from + step < to ? from + step : from - step > to ? from - step : to;
}

/** Returns the shortest rotation from the angle `from` to the angle `to`, between -pi and pi. */
float ce_angle_difference(float from, float to);

/** These work like ce_lerp() and ce_approach() for angles, taking the shortest way round. The
 * result is not wrapped. */
float ce_angle_lerp(float from, float to, float fraction);
float ce_angle_approach(float from, float to, float step);

/** Converts degrees to radians. */
static inline float ce_radians(float degrees) {
    return degrees * (CE_PI / 180);
}

/** Converts radians to degrees. */
static inline float ce_degrees(float radians) {
    return radians * (180 / CE_PI);
}

typedef enum ce_ease {
    CE_EASE_LINEAR,
    CE_EASE_HOLD,    /**< Stays at the start, then jumps at the end. */
    CE_EASE_IN,      /**< Cubic. Starts slowly. */
    CE_EASE_OUT,     /**< Cubic. Ends slowly. */
    CE_EASE_IN_OUT,  /**< Cubic. Starts and ends slowly. */
    CE_EASE_SINE,    /**< Starts and ends slowly, like a pendulum's swing. */
    CE_EASE_BACK,    /**< Overshoots the end by a tenth, and returns. */
    CE_EASE_BOUNCE,  /**< Falls to the end, and bounces three times. */
    CE_EASE_BACK_IN, /**< Pulls back by a tenth before it sets off. */
    CE_EASE_ELASTIC, /**< Overshoots the end by a third, and swings about it like a spring. */
    CE_EASE_COUNT
} ce_ease;

/** Applies an easing curve to `fraction`. Returns 0 if `fraction` is 0 or less, and 1 if it is 1 or
 * more. */
double ce_ease_apply(ce_ease ease, double fraction);

CE_EXTERN_C_END

#endif
