/** @file
 * Rigid bodies. Part of ce::physics. Points and vectors are in world space. */
#ifndef CE_BODY_H
#define CE_BODY_H

#include <ce/physics/collider.h>

CE_EXTERN_C_BEGIN

typedef enum ce_body_type {
    CE_BODY_DYNAMIC,   /**< Moved by gravity and collisions. */
    CE_BODY_KINEMATIC, /**< Moved only by the game. Nothing stops it. */
    CE_BODY_STATIC
} ce_body_type;

typedef struct ce_body_desc {
    ce_body_type type;
    /** The position of the body's origin, which need not be its centre of mass. */
    ce_vec2 position;
    float rotation;
    ce_vec2 velocity;
    float spin;                /**< Angular velocity in radians per second, up to 1,000. */
    ce_collider_desc collider; /**< The body's first collider. With no shape, none is created. */
    uint64_t user;

    /* The remaining members apply only to dynamic bodies. */

    /** From 0.000001 to 1e12. Zero means density times area, or 1 while the body has no solid
     * collider. */
    float mass;
    /** Linear and angular drag: roughly the fraction of its speed that the body loses per
     * second. */
    float damping, spin_damping;
    float gravity_scale; /**< Zero means 1. */
    bool no_gravity;
    bool fixed_rotation;
    /** Stops the body from tunnelling through moving bodies and characters, as a bullet needs. Even
     * without this, no body tunnels through terrain or a static body, at any speed or spin. */
    bool fast;
} ce_body_desc;

typedef struct ce_body_state {
    ce_body_type type;
    ce_physics_poses poses;
    ce_vec2 velocity; /**< The velocity of the centre of mass. */
    float spin;
    ce_vec2 center_of_mass;
    float mass; /**< Zero unless it is dynamic. */
    bool asleep;
    ce_collider collider; /**< The body's oldest collider, or null. */
    uint64_t user;
} ce_body_state;

/** Creates a rigid body. `body` may be NULL. */
ce_result ce_body_create(ce_physics *world, const ce_body_desc *desc, ce_body *body);

/** Destroys a body with its colliders and joints. The null handle does nothing. */
ce_result ce_body_destroy(ce_physics *world, ce_body body);

/** Returns true if the handle refers to a body in this world. */
bool ce_body_exists(const ce_physics *world, ce_body body);

/** Gets a body's poses, velocity, mass and other state. */
ce_result ce_body_get_state(const ce_physics *world, ce_body body, ce_body_state *state);

/** Gets a descriptor that would recreate the body as it is now, without its colliders. */
ce_result ce_body_get_desc(const ce_physics *world, ce_body body, ce_body_desc *desc);

/** Lists a body's colliders, oldest first, or its joints. Writes up to `capacity` handles, and sets
 * `count` to the total number. */
ce_result ce_body_get_colliders(const ce_physics *world, ce_body body, ce_collider *colliders,
                                size_t capacity, size_t *count);
ce_result ce_body_get_joints(const ce_physics *world, ce_body body, ce_joint *joints,
                             size_t capacity, size_t *count);

/** Moves a body to `pose` at once. It collides with nothing on the way, carries nothing with it,
 * and is not interpolated. */
ce_result ce_body_teleport(ce_physics *world, ce_body body, ce_physics_pose pose);

/** Makes a kinematic body move to `pose` during the next step and then stop. It rotates the shorter
 * way round. */
ce_result ce_body_move_to(ce_physics *world, ce_body body, ce_physics_pose pose);

/** Sets a body's linear or angular velocity. The body must not be static. */
ce_result ce_body_set_velocity(ce_physics *world, ce_body body, ce_vec2 velocity);
ce_result ce_body_set_spin(ce_physics *world, ce_body body, float spin);

/** Applies an impulse to a dynamic body at `point`, or at its centre of mass if `point` is NULL. It
 * has no effect on other types of body. */
ce_result ce_body_apply_impulse(ce_physics *world, ce_body body, ce_vec2 impulse,
                                const ce_vec2 *point);

/** Applies a force or a torque to a dynamic body, with `point` as in ce_body_apply_impulse(). It
 * acts for the duration of this update, or for one step if you call it inside `after_step`. So
 * calling it in every update gives the same push at any update rate. */
ce_result ce_body_apply_force(ce_physics *world, ce_body body, ce_vec2 force, const ce_vec2 *point);
ce_result ce_body_apply_torque(ce_physics *world, ce_body body, float torque);

/** Wakes a body and the bodies that it rests against. A body falls asleep after half a second at
 * rest, and then does not move until it is touched or changed. */
ce_result ce_body_wake(ce_physics *world, ce_body body);

CE_EXTERN_C_END

#endif
