/** @file
 * Joints, which connect a body to another body or to the world. Part of ce::physics. */
#ifndef CE_JOINT_H
#define CE_JOINT_H

#include <ce/physics/physics_world.h>

CE_EXTERN_C_BEGIN

typedef enum ce_joint_kind {
    CE_JOINT_HINGE,  /**< Rotates about `anchor`. It may have limits and a motor. */
    CE_JOINT_WELD,   /**< Allows no rotation and no movement. */
    CE_JOINT_ROD,    /**< Keeps the two anchors `length` apart. */
    CE_JOINT_ROPE,   /**< Keeps the anchors at most `length` apart. */
    CE_JOINT_SPRING, /**< Pulls the anchors towards being `length` apart. */
    CE_JOINT_SLIDER, /**< Slides along `axis` without rotating. It may have limits. */
    /** Rotates, with a suspension spring along `axis`. It may have limits on the suspension's
     * travel, and a motor. */
    CE_JOINT_WHEEL,
    CE_JOINT_GRAB /**< Drags `anchor` towards a target, like a mouse joint. It has no `other`. */
} ce_joint_kind;

/** The options of a joint. The anchors and the axis are in world space, with the bodies in their
 * current poses. */
typedef struct ce_joint_desc {
    ce_joint_kind kind;
    ce_body body, other; /**< At least one must be dynamic. A null `other` means the world. */
    ce_vec2 anchor;
    ce_vec2 other_anchor; /**< The second anchor of a rod, a rope or a spring. */
    float length;         /**< Zero uses the current distance between the anchors. */
    ce_vec2 axis;         /**< The axis rotates with `other`. */

    /** How far `body` may rotate or travel from its current pose. If both are zero, there is no
     * limit. */
    float min, max;

    /** A spring's frequency in hertz, up to a sixth of the step rate. Zero means 4. */
    float frequency;
    /** At 0 the spring keeps oscillating, and at 1 it is critically damped. */
    float damping_ratio;

    float motor_speed;  /**< The angular velocity of `body` relative to `other`. */
    float motor_torque; /**< The motor's maximum torque. Zero means no motor. */

    /** The maximum force of a grab. Zero allows enough to accelerate the body by 50,000 pixels per
     * second squared. */
    float max_force;
    bool collide; /**< Lets the two bodies collide with each other. */
} ce_joint_desc;

/** Creates a joint. `joint` may be NULL. */
ce_result ce_joint_create(ce_physics *world, const ce_joint_desc *desc, ce_joint *joint);

/** Destroys a joint. The null handle does nothing. Destroying either body also destroys the
 * joint. */
ce_result ce_joint_destroy(ce_physics *world, ce_joint joint);

/** Returns true if the handle refers to a joint in this world. */
bool ce_joint_exists(const ce_physics *world, ce_joint joint);

/** Gets a joint's descriptor, with the defaults filled in, and with the anchors and the axis where
 * they are now. The limits are still relative to the pose at creation. A grab's target is in
 * `other_anchor`. */
ce_result ce_joint_get_desc(const ce_physics *world, ce_joint joint, ce_joint_desc *desc);

/** Sets the motor speed and maximum torque of a hinge or a wheel. */
ce_result ce_joint_set_motor(ce_physics *world, ce_joint joint, float speed, float torque);

/** Sets the point that a grab joint drags its body towards. */
ce_result ce_joint_set_target(ce_physics *world, ce_joint joint, ce_vec2 target);

/** Gets the force on a joint in its latest step. To make a joint breakable, destroy it when the
 * force exceeds some value. */
ce_result ce_joint_get_force(const ce_physics *world, ce_joint joint, float *force);

CE_EXTERN_C_END

#endif
