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

/* Where Chipmunk keeps a constraint. */
typedef struct cei_part_place {
    int place;               /* Among those that are awake, once those are numbered. */
    cpConstraint **links[2]; /* What points to it in the list of each body. */
} cei_part_place;

typedef struct cei_joint {
    ce_joint handle;
    ce_joint_desc desc;
    cpBody *other, *body;
    cpVect anchors[2]; /* On each of those. */
    cei_constraints own;
    cei_constraints mending; /* A copy, for cei_joints_mend(). Those with no class are left out. */
    cpSimpleMotor motor;
    cpConstraint *parts[3]; /* Those of `own` and `motor` that are in use. */
    cei_part_place places[3];
    int part_count;
} cei_joint;

/* joint.c */
void cei_joints_destroy_of(ce_physics *world, cei_body *body);

/* removal.c: the constraint's `userData` is its joint. */
void cei_part_add(ce_physics *world, cpConstraint *part);
void cei_part_remove(ce_physics *world, cpConstraint *part);

/* joint_step.c: before and after the solver. */
void cei_joints_brace(ce_physics *world);
void cei_joints_mend(ce_physics *world);

#endif
