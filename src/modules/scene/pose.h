/* The arithmetic of poses and boxes. */
#ifndef CEI_SCENE_POSE_H
#define CEI_SCENE_POSE_H

#include <ce/scene/scene_node.h>

#include "base/follow.h"
#include "base/trig.h"

#include <math.h>

typedef struct cei_aabb {
    ce_vec2 low, high;
} cei_aabb;

#define CEI_AABB_EVERYWHERE ((cei_aabb){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})
#define CEI_POSE_IDENTITY ((ce_pose){.scale = {1, 1}})

static inline bool cei_points_equal(ce_vec2 a, ce_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool cei_pose_is_finite(ce_pose pose) {
    return cei_vec2_is_finite(pose.position) && isfinite(pose.rotation) &&
           cei_vec2_is_finite(pose.scale);
}

static inline bool cei_poses_equal(const ce_pose *a, const ce_pose *b) {
    return cei_points_equal(a->position, b->position) && a->rotation == b->rotation &&
           cei_points_equal(a->scale, b->scale);
}

/* A direction of the pose's own space, as it is outside. */
static inline ce_vec2 cei_pose_turn(const ce_pose *pose, ce_vec2 v) {
    v = (ce_vec2){v.x * pose->scale.x, v.y * pose->scale.y};
    return pose->rotation == 0 || (v.x == 0 && v.y == 0) ? v : ce_vec2_rotate(v, pose->rotation);
}

/* Within a mirror, angles go the other way. */
static inline float cei_pose_handedness(const ce_pose *pose) {
    return (pose->scale.x < 0) != (pose->scale.y < 0) ? -1.0f : 1.0f;
}

static inline ce_pose cei_pose_compose(const ce_pose *parent, const ce_pose *local) {
    return (ce_pose){ce_vec2_add(parent->position, cei_pose_turn(parent, local->position)),
                     parent->rotation + cei_pose_handedness(parent) * local->rotation,
                     {parent->scale.x * local->scale.x, parent->scale.y * local->scale.y}};
}

/* The reverse of composing. */
ce_pose cei_pose_within(const ce_pose *parent, const ce_pose *world);

static inline bool cei_aabbs_meet(const cei_aabb *a, const cei_aabb *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y;
}

static inline bool cei_aabb_is_finite(cei_aabb box) {
    return cei_vec2_is_finite(box.low) && cei_vec2_is_finite(box.high);
}

cei_aabb cei_aabb_join(cei_aabb a, cei_aabb b);
cei_aabb cei_aabb_widen(cei_aabb box, float margin);
cei_aabb cei_aabb_of(ce_rect rectangle);

/* Holds a box of a pose's own space all the way from one pose to the other. */
cei_aabb cei_aabb_sweep(cei_aabb box, const ce_pose *from, const ce_pose *to);

#endif
