/* 2D transforms as matrices. Pure. */
#ifndef CEI_BASE_AFFINE_H
#define CEI_BASE_AFFINE_H

#include <ce/math.h>

#include <math.h>

typedef struct cei_affine {
    ce_vec2 x_axis, y_axis, origin;
} cei_affine;

#define CEI_AFFINE_IDENTITY ((cei_affine){{1, 0}, {0, 1}, {0, 0}})

static inline ce_vec2 cei_affine_turn(const cei_affine *by, ce_vec2 direction) {
    return ce_vec2_add(ce_vec2_scale(by->x_axis, direction.x),
                       ce_vec2_scale(by->y_axis, direction.y));
}

static inline ce_vec2 cei_affine_apply(const cei_affine *by, ce_vec2 point) {
    return ce_vec2_add(by->origin, cei_affine_turn(by, point));
}

static inline float cei_affine_area(const cei_affine *of) {
    return of->x_axis.x * of->y_axis.y - of->x_axis.y * of->y_axis.x;
}

/* Not finite if it has no area. */
static inline ce_vec2 cei_affine_unapply(const cei_affine *by, ce_vec2 point) {
    const ce_vec2 offset = ce_vec2_subtract(point, by->origin);
    const float area = cei_affine_area(by);
    return (ce_vec2){(offset.x * by->y_axis.y - offset.y * by->y_axis.x) / area,
                     (offset.y * by->x_axis.x - offset.x * by->x_axis.y) / area};
}

/* `pose` first, and then `outer`, which may be NULL. */
static inline cei_affine cei_affine_of(const cei_affine *outer, ce_pose pose) {
    const ce_vec2 turn =
        pose.rotation == 0 ? (ce_vec2){1, 0} : (ce_vec2){cosf(pose.rotation), sinf(pose.rotation)};
    const cei_affine own = {ce_vec2_scale(turn, pose.scale.x),
                            ce_vec2_scale((ce_vec2){-turn.y, turn.x}, pose.scale.y), pose.position};
    if (!outer) return own;
    return (cei_affine){cei_affine_turn(outer, own.x_axis), cei_affine_turn(outer, own.y_axis),
                        cei_affine_apply(outer, own.origin)};
}

static inline bool cei_affine_is_finite(const cei_affine *of) {
    return isfinite(cei_affine_area(of) + of->origin.x + of->origin.y);
}

/* Whether it only moves, turns and scales evenly. */
static inline bool cei_affine_keeps_shape(const cei_affine *of) {
    const float skew = fabsf(of->x_axis.x - of->y_axis.y) + fabsf(of->x_axis.y + of->y_axis.x);
    return skew < 1e-5f * (fabsf(of->x_axis.x) + fabsf(of->x_axis.y));
}

#endif
