/** @file
 * Creating and stepping a physics world. Part of ce::physics.
 *
 * Lengths are in logical pixels with y down, angles are in radians clockwise, and time is in
 * seconds. Only one thread at a time may use a world and its contents. In a run, that is the
 * simulation thread. If the run steps the world, a change from another thread fails with
 * CE_ERROR_THREAD. A call that fails changes nothing. */
#ifndef CE_PHYSICS_WORLD_H
#define CE_PHYSICS_WORLD_H

#include <ce/frame.h>
#include <ce/snapshot.h>

CE_EXTERN_C_BEGIN

typedef struct ce_physics ce_physics;

/** A handle to a body. As with the other physics handles, zero is null, and it is an error to use a
 * handle whose object was destroyed or belongs to another world. */
typedef struct ce_body {
    uint64_t id;
} ce_body;

typedef struct ce_collider {
    uint64_t id;
} ce_collider;

typedef struct ce_joint {
    uint64_t id;
} ce_joint;

typedef struct ce_terrain {
    uint64_t id;
} ce_terrain;

typedef struct ce_character {
    uint64_t id;
} ce_character;

/** The order of the world's step service, which runs after the update. */
#define CE_PHYSICS_ORDER 200

/** The largest coordinate or length. A body that reaches it goes no further. */
#define CE_PHYSICS_EXTENT 1e7f

/** The highest speed along an axis. */
#define CE_PHYSICS_SPEED_LIMIT 1e6f

/** The most bodies in a world. Colliders, joints, terrains and characters each have the same
 * limit. */
#define CE_PHYSICS_COUNT_LIMIT 1000000

typedef struct ce_physics_desc {
    ce_vec2 gravity; /**< The default is (0, 980). */
    bool no_gravity; /**< Turns gravity off, as for a top-down game. */
    int64_t step_ns; /**< From 0.1 ms to 100 ms. The default is 1/60 s. */
    /** Solver iterations, up to 1,000. Every five make one sub-step. More iterations make stacks
     * and chains stiffer. The default is 20. */
    int iterations;
    bool no_sleep; /**< Keeps bodies awake when they have come to rest. */
    bool by_hand;  /**< Attaches no service, so you call ce_physics_advance() yourself. */

    /** Called after each step, for logic that must not depend on the frame rate. It may do anything
     * to the world except step it, destroy it, or take or restore a snapshot of it. */
    ce_result (*after_step)(void *self, ce_physics *world);
    void *self;
} ce_physics_desc;

typedef struct ce_physics_pose {
    ce_vec2 position;
    float rotation;
} ce_physics_pose;

/** The poses of a body or a character. After it is created or teleported, all four are the same. */
typedef struct ce_physics_poses {
    ce_physics_pose current;  /**< After the latest step. Game logic reads this. */
    ce_physics_pose previous; /**< One step earlier. */
    /** The pose at the time of this update, interpolated between `previous` and `current` by the
     * world's `fraction`. */
    ce_physics_pose drawn;
    /** The value of `drawn` one update ago. Use it as a sprite's `previous` pose. */
    ce_physics_pose drawn_before;
} ce_physics_poses;

typedef struct ce_physics_status {
    uint64_t steps;   /**< Steps since the world was created. */
    int update_steps; /**< Steps in the latest update. */
    float step_seconds;
    /** How far into the latest step the time of the latest update is. It is above 0, and at most
     * 1. */
    float fraction;
    ce_vec2 gravity;
    size_t bodies, awake_bodies, colliders, joints, characters;
    size_t terrain_edges; /**< The edges that remain after inner edges are removed. */
} ce_physics_status;

/** Creates a physics world, which the run of `context` advances after each update. Call it wherever
 * ce_service_attach() is allowed, such as in init_simulation. If `context` is NULL, you step the
 * world yourself, and it uses the C library's heap. `desc` may be NULL. */
ce_result ce_physics_create(ce_context *context, const ce_physics_desc *desc, ce_physics **world);

/** Destroys a world and everything in it. The context destroys any world that you leave. NULL does
 * nothing. */
ce_result ce_physics_destroy(ce_physics *world);

/** Returns the world's stored error, or CE_OK, and clears it. Use this to handle the error
 * yourself.
 *
 * In a world with a context, you need not check the calls that set, move, push or bind something. A
 * call with a bad value changes nothing, and reports a problem as ce_report_problem() does. The
 * world stores the first error of any other kind, such as a stale handle. Its next advance returns
 * that error, which ends the run. */
ce_result ce_physics_take_error(ce_physics *world);

/** Advances the world by one update of `delta_ns`. It takes whole steps, at most 100,000, until it
 * reaches or passes the new time, so it ends less than one step ahead. If memory runs out, this
 * returns that error and the world stays valid: dynamic bodies may have stood still for that step,
 * and contacts that could not be listed begin in a later step. */
ce_result ce_physics_advance(ce_physics *world, int64_t delta_ns);

/** Advances the world by exactly one step. */
ce_result ce_physics_step(ce_physics *world);

/** Pauses or resumes a world. A paused world takes no steps and lists no contacts. You can still
 * change, query and draw it. */
ce_result ce_physics_set_paused(ce_physics *world, bool paused);

/** Sets the world's gravity, and wakes every body. */
ce_result ce_physics_set_gravity(ce_physics *world, ce_vec2 gravity);

/** Returns the world's timing, gravity and object counts, or all zeros for NULL. */
ce_physics_status ce_physics_get_status(const ce_physics *world);

/** Lists the world's bodies, joints or characters. Writes up to `capacity` handles, and sets
 * `count` to the total number. The order is deterministic: it depends only on the calls made so
 * far. */
ce_result ce_physics_get_bodies(const ce_physics *world, ce_body *bodies, size_t capacity,
                                size_t *count);
ce_result ce_physics_get_joints(const ce_physics *world, ce_joint *joints, size_t capacity,
                                size_t *count);
ce_result ce_physics_get_characters(const ce_physics *world, ce_character *characters,
                                    size_t capacity, size_t *count);

/** Returns a hash of the exact pose and velocity of every body and character. The same calls
 * between the same steps give the same hash, on every system and with any number of workers. */
uint64_t ce_physics_hash(const ce_physics *world);

/** Returns the snapshot part for a physics world. It covers everything except whether the world is
 * paused, including the bindings to nodes and the map instances that its terrain follows. */
ce_snapshot_part ce_snapshot_of_physics(ce_physics *world);

/** Draws a debug view of the colliders, terrain edges, characters and joints, coloured by kind and
 * interpolated. */
ce_result ce_draw_physics(ce_pass *pass, const ce_physics *world);

CE_EXTERN_C_END

#endif
