/** @file
 * Joints, which tie a body to another or to the world. */
#ifndef CE_JOINT_H
#define CE_JOINT_H

#include <ce/physics/physics_world.h>

CE_EXTERN_C_BEGIN

typedef enum ce_joint_kind {
    CE_JOINT_HINGE,  /**< Turns about `anchor`. It may have limits and a motor. */
    CE_JOINT_WELD,   /**< Neither turns nor moves. */
    CE_JOINT_ROD,    /**< Keeps the two anchors `length` apart. */
    CE_JOINT_ROPE,   /**< Keeps them at most `length` apart. */
    CE_JOINT_SPRING, /**< Pulls them towards being `length` apart. */
    CE_JOINT_SLIDER, /**< Moves along `axis` and does not turn. It may have limits. */
    /** Turns, and is sprung along `axis`. It may have limits on that travel, and a motor. */
    CE_JOINT_WHEEL,
    CE_JOINT_GRAB /**< Drags `anchor` towards a target, as a pointer does. It has no `other`. */
} ce_joint_kind;

/** Points and the axis are in the world's space, as the bodies are placed now. */
typedef struct ce_joint_desc {
    ce_joint_kind kind;
    ce_body body, other; /**< One of them is dynamic. A null `other` is the world. */
    ce_vec2 anchor;
    ce_vec2 other_anchor; /**< Of a rod, a rope or a spring. */
    float length;         /**< Zero is how far apart the anchors are. */
    ce_vec2 axis;         /**< It turns with `other`. */

    /** How far `body` may turn or travel from where it is now. Both zero is no limit. */
    float min, max;

    float frequency;     /**< Of a spring, in hertz, up to a sixth of the step rate. Zero is 4. */
    float damping_ratio; /**< At 0 it swings on, and at 1 it just does not overshoot. */

    float motor_speed;  /**< The spin of `body` against `other`. */
    float motor_torque; /**< The most that the motor gives. Zero is no motor. */

    float max_force; /**< Of a grab. Zero gives the body up to 50,000 pixels a second squared. */
    bool collide;    /**< Lets the two bodies meet. */
} ce_joint_desc;

/** `joint` may be NULL. */
ce_result ce_joint_create(ce_physics *world, const ce_joint_desc *desc, ce_joint *joint);

/** The null handle does nothing. A joint also goes with either of its bodies. */
ce_result ce_joint_destroy(ce_physics *world, ce_joint joint);

bool ce_joint_exists(const ce_physics *world, ce_joint joint);

/** Its description, with the defaults filled in, and the anchors and the axis where they are now.
 * The limits still count from where it was made. A grab's target is `other_anchor`. */
ce_result ce_joint_get_desc(const ce_physics *world, ce_joint joint, ce_joint_desc *desc);

/** For a hinge or a wheel. */
ce_result ce_joint_set_motor(ce_physics *world, ce_joint joint, float speed, float torque);

/** For a grab. */
ce_result ce_joint_set_target(ce_physics *world, ce_joint joint, ce_vec2 target);

/** The force that it bore in its latest step. To have a joint break, destroy it above some value.
 */
ce_result ce_joint_get_force(const ce_physics *world, ce_joint joint, float *force);

CE_EXTERN_C_END

#endif
