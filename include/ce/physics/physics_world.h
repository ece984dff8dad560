/** @file
 * A physics world, and how it moves through time.
 *
 * Lengths are logical pixels with y down, angles are radians clockwise, and time is in seconds.
 * One thread at a time may use a world and what is in it: in a run, the simulation owner. If the
 * run steps the world, a change from another thread is CE_ERROR_THREAD. A call that fails changes
 * nothing. */
#ifndef CE_PHYSICS_WORLD_H
#define CE_PHYSICS_WORLD_H

#include <ce/frame.h>
#include <ce/snapshot.h>

CE_EXTERN_C_BEGIN

typedef struct ce_physics ce_physics;

/** Handles to what a world holds. Zero is null. One that was destroyed, or that is of another
 * world, is an error. */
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

/** The order of the world's step service, which comes after the update. */
#define CE_PHYSICS_ORDER 200

/** The largest coordinate or length. A body that gets this far goes no further. */
#define CE_PHYSICS_EXTENT 1e7f

/** The highest speed along an axis. */
#define CE_PHYSICS_SPEED_LIMIT 1e6f

/** The most of each in a world: bodies, colliders, joints, terrains and characters. */
#define CE_PHYSICS_COUNT_LIMIT 1000000

typedef struct ce_physics_desc {
    ce_vec2 gravity; /**< The default is (0, 980). */
    bool no_gravity; /**< For a world that is seen from above. */
    int64_t step_ns; /**< From 0.1 ms to 100 ms. The default is 1/60 s. */
    /** Of the solver, up to 1,000. Each five are one sub-step, and more make piles and chains
     * stiffer. The default is 20. */
    int iterations;
    bool no_sleep; /**< Keeps bodies awake when they have come to rest. */
    bool by_hand;  /**< Attaches no service: the game calls ce_physics_advance(). */

    /** Called after each step, for logic that must not depend on the display's rate. It may do
     * anything to the world but step it, destroy it, or use a snapshot of it. */
    ce_result (*after_step)(void *self, ce_physics *world);
    void *self;
} ce_physics_desc;

typedef struct ce_physics_pose {
    ce_vec2 position;
    float rotation;
} ce_physics_pose;

/** Where a body or a character is. After it was made or teleported, all four are the same. */
typedef struct ce_physics_poses {
    ce_physics_pose current;  /**< After the latest step. Game logic reads this. */
    ce_physics_pose previous; /**< One step earlier. */
    /** Between those two by the world's fraction: the pose at the time of this update. */
    ce_physics_pose drawn;
    /** What `drawn` was one update ago: a sprite's `previous` pose. */
    ce_physics_pose drawn_before;
} ce_physics_poses;

typedef struct ce_physics_status {
    uint64_t steps;   /**< Since the world was made. */
    int update_steps; /**< In the latest update. */
    float step_seconds;
    /** How far the time of the latest update is into the latest step: above 0, and up to 1. */
    float fraction;
    ce_vec2 gravity;
    size_t bodies, awake_bodies, colliders, joints, characters;
    size_t terrain_edges; /**< That are left once the inner ones are gone. */
} ce_physics_status;

/** Makes a world that the run of `context` advances after each update. Call it where
 * ce_service_attach() may be called, such as in init_simulation. With a NULL `context`, the world
 * is stepped by hand and uses the C library's heap. `desc` may be NULL. */
ce_result ce_physics_create(ce_context *context, const ce_physics_desc *desc, ce_physics **world);

/** Destroys the world and all in it. Its context does this for a world that is left. NULL does
 * nothing. */
ce_result ce_physics_destroy(ce_physics *world);

/** In a world with a context, the calls that set, move, push or bind something need no checks. One
 * that is given a bad value changes nothing, and reports a problem as ce_report_problem() does. The
 * world keeps the first of their other failures, such as a stale handle, and its next advance
 * returns that, which ends the run.
 *
 * This returns that failure, or CE_OK, and clears it, for a game that handles it. */
ce_result ce_physics_take_error(ce_physics *world);

/** One update: takes whole steps until the world has reached a time that is `delta_ns` later, so
 * it is less than one step ahead. At most 100,000 steps. If memory runs out, that is the
 * result, and the world stays whole: dynamic bodies may have stood still for that step, and the
 * contacts that it could not list begin in a later one. */
ce_result ce_physics_advance(ce_physics *world, int64_t delta_ns);

/** Advances by exactly one step. */
ce_result ce_physics_step(ce_physics *world);

/** A paused world takes no steps and lists no contacts. It can be changed, queried and drawn. */
ce_result ce_physics_set_paused(ce_physics *world, bool paused);

/** Wakes every body. */
ce_result ce_physics_set_gravity(ce_physics *world, ce_vec2 gravity);

/** All zero for NULL. */
ce_physics_status ce_physics_get_status(const ce_physics *world);

/** These three write up to `capacity` handles, in an order that only the calls so far decide, and
 * set `count` to how many there are. */
ce_result ce_physics_get_bodies(const ce_physics *world, ce_body *bodies, size_t capacity,
                                size_t *count);
ce_result ce_physics_get_joints(const ce_physics *world, ce_joint *joints, size_t capacity,
                                size_t *count);
ce_result ce_physics_get_characters(const ce_physics *world, ce_character *characters,
                                    size_t capacity, size_t *count);

/** A hash of the exact pose and velocity of every body and character. The same calls between the
 * same steps give the same hash, on every system and with any number of workers. */
uint64_t ce_physics_hash(const ce_physics *world);

/** All of a world but whether it is paused, for a snapshot. That includes its bindings to nodes,
 * and the instances that its terrain follows. */
ce_snapshot_part ce_snapshot_of_world(ce_physics *world);

/** Draws colliders, terrain edges, characters and joints, coloured by kind and interpolated. */
ce_result ce_draw_physics(ce_pass *pass, const ce_physics *world);

CE_EXTERN_C_END

#endif
