#include <ce/math.h>

#include "base/trig.h"

#include <math.h>

float ce_repeat(float value, float low, float high) {
    const double period = (double)high - low;
    const double rest = fmod((double)value - low, period);
    const float wrapped = (float)(low + (rest < 0 ? rest + period : rest));
    return wrapped >= low && wrapped < high ? wrapped : low;
}

/* Unlike hypotf(), this gives the same bits on every system, as a replay needs. */
float ce_vec2_length(ce_vec2 v) {
    return (float)cei_sqrt((double)v.x * v.x + (double)v.y * v.y);
}

float ce_vec2_distance(ce_vec2 a, ce_vec2 b) {
    return ce_vec2_length(ce_vec2_subtract(b, a));
}

ce_vec2 ce_vec2_bezier(ce_vec2 from, ce_vec2 first, ce_vec2 second, ce_vec2 to, float fraction) {
    const ce_vec2 middle = ce_vec2_lerp(first, second, fraction);
    return ce_vec2_lerp(ce_vec2_lerp(ce_vec2_lerp(from, first, fraction), middle, fraction),
                        ce_vec2_lerp(middle, ce_vec2_lerp(second, to, fraction), fraction),
                        fraction);
}

ce_vec2 ce_vec2_normalize(ce_vec2 v) {
    const float length = ce_vec2_length(v);
    return length > 0 ? (ce_vec2){v.x / length, v.y / length} : v;
}

ce_vec2 ce_vec2_rotate(ce_vec2 v, float angle) {
    const ce_vec2 turn = ce_vec2_from_angle(angle);
    return (ce_vec2){turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y};
}

ce_vec2 ce_vec2_from_angle(float angle) {
    const cei_turn turn = cei_turn_of(angle);
    return (ce_vec2){(float)turn.cosine, (float)turn.sine};
}

float ce_vec2_angle(ce_vec2 v) {
    return ce_atan2(v.y, v.x);
}

ce_vec2 ce_vec2_approach(ce_vec2 from, ce_vec2 to, float step) {
    const ce_vec2 way = ce_vec2_subtract(to, from);
    if (ce_vec2_length(way) <= step) return to;
    return ce_vec2_add(from, ce_vec2_scale(ce_vec2_normalize(way), step));
}

ce_vec2 ce_vec2_reflect(ce_vec2 v, ce_vec2 normal) {
    return ce_vec2_subtract(v, ce_vec2_scale(normal, 2 * ce_vec2_dot(v, normal)));
}

ce_vec2 ce_pose_apply(ce_pose pose, ce_vec2 point) {
    const ce_vec2 scaled = {point.x * pose.scale.x, point.y * pose.scale.y};
    return ce_vec2_add(pose.position,
                       pose.rotation == 0 ? scaled : ce_vec2_rotate(scaled, pose.rotation));
}

ce_vec2 ce_pose_unapply(ce_pose pose, ce_vec2 point) {
    const ce_vec2 scaled = ce_vec2_rotate(ce_vec2_subtract(point, pose.position), -pose.rotation);
    return (ce_vec2){pose.scale.x == 0 ? 0 : scaled.x / pose.scale.x,
                     pose.scale.y == 0 ? 0 : scaled.y / pose.scale.y};
}

float ce_angle_difference(float from, float to) {
    const float turn = to - from;
    return fabsf(turn) <= CE_PI ? turn : remainderf(turn, 2 * CE_PI);
}

float ce_angle_lerp(float from, float to, float fraction) {
    return from + ce_angle_difference(from, to) * fraction;
}

float ce_angle_approach(float from, float to, float step) {
    return from + ce_approach(0, ce_angle_difference(from, to), step);
}
