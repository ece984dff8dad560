/* The joints of a world. Slot 0 is none. */
#ifndef CEI_PHYSICS_JOINTS_H
#define CEI_PHYSICS_JOINTS_H

#include "bodies.h"

#include <ce/physics/joint.h>

#include "modules/physics/common/links.h"

enum {
    CEI_JOINT_ROWS = 5 /* The most things that one joint holds, limits, springs or drives. */
};

typedef struct cei_joint {
    uint64_t handle;
    ce_joint_desc desc;              /* With its length, frequency and greatest force filled in. */
    uint32_t bodies[2];              /* The other, and then the body. */
    cei_xy anchors[2];               /* In the space of each. */
    cei_xy axis;                     /* In the other's. */
    double angle;                    /* Of the body against the other, when it was made. */
    double impulses[CEI_JOINT_ROWS]; /* In its latest sub-step. */
    double force;
} cei_joint;

typedef struct cei_joints {
    const ce_allocator *allocator;
    CEI_SLOT_TABLE(cei_joint) slots;
    cei_links links;
} cei_joints;

ce_result cei_joints_start(cei_joints *joints, const ce_allocator *allocator);
void cei_joints_free(cei_joints *joints);
ce_result cei_joints_save(const cei_joints *joints, cei_joints *copy);
void cei_joints_restore(cei_joints *joints, const cei_joints *copy);

/* The description is checked. Both wake the bodies. */
ce_result cei_joints_add(cei_joints *joints, cei_bodies *bodies, const ce_joint_desc *desc,
                         cei_joint **joint);
void cei_joints_remove(cei_joints *joints, cei_bodies *bodies, cei_joint *joint);

void cei_joint_wake(cei_bodies *bodies, const cei_joint *joint);

/* Wakes what is tied to a kinematic body that moves. */
void cei_joints_wake_driven(const cei_joints *joints, cei_bodies *bodies);

/* The joint of a body that follows `after`, or with NULL its first. It ends with NULL. */
cei_joint *cei_joints_next_of(const cei_joints *joints, uint32_t body, const cei_joint *after);

/* Whether a joint keeps two bodies from meeting. One to the world keeps none from terrain. */
bool cei_joints_keep_apart(const cei_joints *joints, uint32_t a, uint32_t b);

static inline bool cei_joint_has_two_anchors(ce_joint_kind kind) {
    return kind == CE_JOINT_ROD || kind == CE_JOINT_ROPE || kind == CE_JOINT_SPRING;
}

#endif
