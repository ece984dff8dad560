/* Each joint is up to three of Chipmunk's constraints, from `other` to `body`. */
#ifndef CEI_PHYSICS_JOINT_H
#define CEI_PHYSICS_JOINT_H

#include "world.h"

typedef struct cei_constraints {
    union {
        cpConstraint any;
        cpPivotJoint pivot;
        cpPinJoint pin;
        cpSlideJoint slide;
        cpGrooveJoint groove;
    } hold;
    union {
        cpConstraint any;
        cpGearJoint lock;
        cpRotaryLimitJoint limit;
        cpDampedSpring spring;
    } extra;
} cei_constraints;

typedef struct cei_joint {
    ce_joint handle;
    ce_joint_desc desc;
    cpBody *other, *body;
    cpVect anchors[2]; /* On each of those. */
    cei_constraints own;
    cei_constraints mending; /* A copy, for cei_joints_mend(). Those with no class are left out. */
    cpSimpleMotor motor;
    cpConstraint *parts[3]; /* Those of `own` and `motor` that are in use. */
    int part_count;
} cei_joint;

/* joint.c */
void cei_joints_destroy_of(ce_physics *world, cei_body *body);

/* joint_step.c: before and after the solver. */
void cei_joints_brace(ce_physics *world);
void cei_joints_mend(ce_physics *world);

#endif
