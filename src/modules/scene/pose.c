#include "pose.h"

static ce_vec2 divide(ce_vec2 v, ce_vec2 by) {
    return (ce_vec2){by.x == 0 ? 0 : v.x / by.x, by.y == 0 ? 0 : v.y / by.y};
}

ce_pose cei_pose_within(const ce_pose *parent, const ce_pose *world) {
    const ce_vec2 way = ce_vec2_subtract(world->position, parent->position);
    return (ce_pose){divide(ce_vec2_rotate(way, -parent->rotation), parent->scale),
                     cei_pose_handedness(parent) * (world->rotation - parent->rotation),
                     divide(world->scale, parent->scale)};
}

static float lesser(float a, float b) {
    return a < b ? a : b;
}

static float greater(float a, float b) {
    return a > b ? a : b;
}

cei_aabb cei_aabb_join(cei_aabb a, cei_aabb b) {
    return (cei_aabb){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                      {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

cei_aabb cei_aabb_widen(cei_aabb box, float margin) {
    return (cei_aabb){{box.low.x - margin, box.low.y - margin},
                      {box.high.x + margin, box.high.y + margin}};
}

cei_aabb cei_aabb_of(ce_rect rectangle) {
    return (cei_aabb){{rectangle.x, rectangle.y},
                      {rectangle.x + rectangle.width, rectangle.y + rectangle.height}};
}

static float larger_size(float a, float b) {
    return greater(fabsf(a), fabsf(b));
}

/* The box as the pose turns and scales it, about the origin. */
static cei_aabb turn_box(cei_aabb box, const ce_pose *pose) {
    const ce_vec2 half = ce_vec2_scale(ce_vec2_subtract(box.high, box.low), 0.5f);
    const ce_vec2 centre = cei_pose_turn(pose, ce_vec2_add(box.low, half));
    const ce_vec2 across = cei_pose_turn(pose, (ce_vec2){half.x, 0});
    const ce_vec2 down = cei_pose_turn(pose, (ce_vec2){0, half.y});
    const ce_vec2 reach = {fabsf(across.x) + fabsf(down.x), fabsf(across.y) + fabsf(down.y)};
    return (cei_aabb){ce_vec2_subtract(centre, reach), ce_vec2_add(centre, reach)};
}

/* Half way through a turn a corner may stand out from both ends, but never from its circle. */
static cei_aabb circle_box(cei_aabb box, ce_vec2 scale, ce_vec2 other_scale) {
    const float x = larger_size(box.low.x, box.high.x) * larger_size(scale.x, other_scale.x);
    const float y = larger_size(box.low.y, box.high.y) * larger_size(scale.y, other_scale.y);
    return cei_aabb_widen((cei_aabb){0}, sqrtf(x * x + y * y));
}

cei_aabb cei_aabb_sweep(cei_aabb box, const ce_pose *from, const ce_pose *to) {
    const bool slides = from->rotation == to->rotation && cei_points_equal(from->scale, to->scale);
    const cei_aabb reach = slides ? turn_box(box, to) : circle_box(box, from->scale, to->scale);
    const cei_aabb path = cei_aabb_join((cei_aabb){from->position, from->position},
                                        (cei_aabb){to->position, to->position});
    const cei_aabb swept = {ce_vec2_add(path.low, reach.low), ce_vec2_add(path.high, reach.high)};
    return cei_aabb_is_finite(swept) ? swept : CEI_AABB_EVERYWHERE;
}
