/* A world and what it holds.
 *
 * Chipmunk finds contact points, solves them with the joints, and puts bodies to sleep. A step
 * here solves first and moves afterwards, the other way round from Chipmunk's own: a velocity that
 * the game has set then meets the walls before it moves anything, and each move can be swept. */
#ifndef CEI_PHYSICS_WORLD_H
#define CEI_PHYSICS_WORLD_H

#include "hull.h"
#include "tree.h"

#include <ce/context.h>
#include <ce/memory.h>
#include <ce/physics.h>
#include <ce/service.h>

#include "base/check.h"
#include "base/latch.h"
#include "base/slot_table.h"

/* How deep bodies rest in each other. */
#define CEI_SLOP 0.1

/* How deep a body may have sunk into something one-way, and still be on top of it. */
#define CEI_ONE_WAY_DEPTH 1

#define CEI_SPIN_LIMIT 1000

typedef enum cei_kind {
    CEI_BODY,
    CEI_COLLIDER,
    CEI_JOINT,
    CEI_TERRAIN,
    CEI_CHARACTER,
    CEI_KIND_COUNT
} cei_kind;

typedef struct cei_handle_slot {
    uint64_t handle;
    void *item; /* NULL while it is free. */
} cei_handle_slot;

typedef CEI_SLOT_TABLE(cei_handle_slot) cei_handle_table;

/* The poses that drawing needs. One that did not move in a step is not written to. */
typedef struct cei_pose_track {
    ce_physics_pose current, previous, drawn_before;
    uint64_t step, update; /* In which it last moved. */
} cei_pose_track;

/* A body's place in a stack, during one step. */
typedef struct cei_stacked {
    uint64_t step, loaded_step; /* The latest in which it lay flat on another, and bore one. */
    cpArbiter *support;         /* The one contact that it lies flat on, or NULL. */
    struct cei_body *next, *previous;
    cpVect impulse; /* These two are what it and its load still need. */
    double twist;
    double pressures[2], friction; /* What the support then gives in all. */
} cei_stacked;

typedef struct cei_body {
    cpBody cp;
    ce_body handle;
    ce_body_type type;
    struct cei_physics_character *character; /* Whose stand-in this is, or NULL. */
    uint64_t user;
    double moment; /* Its true one. Under a joint's pull, Chipmunk may be given more. */
    double given_mass, gravity_scale, damping, spin_damping;
    double sweep_above; /* A shorter move in one step cannot take it deep into anything. */
    bool fixed_rotation, fast;
    bool has_target, stops; /* For ce_body_move_to(): before and after its step. */
    ce_physics_pose target;
    cpVect shift;        /* Of its centre, in the step of `track`. */
    uint64_t awake_step; /* The latest in which its contacts were looked for. */
    cei_pose_track track;
    struct cei_binding *binding; /* To a node, or NULL. */
    cei_stacked stacked;

    bool known; /* Chipmunk may hold a contact of a collider that it has lost. */
    int place;  /* Among the bodies that are awake, once those are numbered. */
    struct cei_body *next_removed;
} cei_body;

/* A collider's contact with one straight run of terrain edges. */
typedef struct cei_rest {
    uint64_t step;
    cpVect normal, origin;
    double from, to;
    const struct cpContact *points; /* Chipmunk keeps them until the next step is over. */
    int count;
} cei_rest;

/* Of a map's sensor, while its patch is built again. */
typedef enum cei_sensor_fate {
    CEI_SENSOR_OLD,
    CEI_SENSOR_KEPT,
    CEI_SENSOR_NEW
} cei_sensor_fate;

typedef struct cei_collider {
    cei_leaf leaf;

    /* What each contact reads comes first, to share a cache line. */
    cpShape *shape; /* Follows it in the same block. */
    cei_body *body;
    cei_tree *tree; /* That holds it, or NULL. */
    ce_physics_material material;
    bool sensor, one_way;
    bool edge;      /* Of a terrain. */
    bool one_sided; /* An edge with solid ground behind it. */
    bool known;     /* Chipmunk may hold a contact of it. */
    uint8_t fate;   /* A cei_sensor_fate. */

    ce_physics_part part;
    cpVect centre; /* On the body. */
    double inner_radius;
    uint32_t first_touch, touch_count;
    cei_rest rests[2];
    uint64_t trodden_step;           /* The latest that left a character standing on it. */
    struct cei_collider *next_found; /* In a list made during one call, or of those removed. */
} cei_collider;

/* A contact that has begun. It is in a list of each of its colliders. Index 0 is none. */
typedef struct cei_touch {
    cei_collider *colliders[2]; /* NULL while it is free. */
    uint32_t next[2], previous[2];
    uint64_t step; /* The latest that found it. */
    ce_vec2 point, normal;
    float speed;
} cei_touch;

typedef struct cei_index {
    cpSpatialIndex cp;
    cei_tree tree;
    ce_physics *world;
} cei_index;

struct ce_physics {
    cpSpace space;
    ce_allocator allocator;
    ce_context *context;          /* May be NULL. */
    ce_service services[2];       /* Null if it is stepped by hand. */
    _Atomic(const void *) thread; /* That created it, or last began its update. */
    ce_cleanup cleanup;
    cei_latch latch;
    ce_physics_desc desc;
    cei_handle_table tables[CEI_KIND_COUNT];

    cei_index awake, still; /* Colliders. Static and sleeping ones are still. */
    cei_tree pieces;        /* Of all terrains. */
    size_t edge_count, sensor_count, moving_sensor_count;
    CE_ARRAY(struct cei_trail) trails; /* With room for every sensor that is not static. */
    cei_tree trail_tree;
    cei_body ground; /* Holds the edges. */
    cei_body anchor; /* Holds joints to the world, which would stop `ground` from colliding. */

    cei_collider *removed_colliders; /* These four are since the latest step. */
    cei_body *removed_bodies;
    int numbered_bodies, numbered_parts;

    double dt;
    cpVect down;           /* The way of gravity, or zero. */
    double update_seconds; /* For how long a force acts. */
    int64_t ahead_ns;
    uint64_t step, update;
    float fraction;
    uint64_t step_before; /* These two are as the previous update left them. */
    float fraction_before;
    bool paused, stepping, out_of_memory;
    bool frozen; /* The game clock stands still, so what the last step found is held back. */

    CE_ARRAY(cei_touch) touches;
    uint32_t first_free_touch;
    size_t touch_count;
    /* Both always have room for every touch to end, so destroying needs no memory. */
    CE_ARRAY(ce_contact) pending, listed;
    size_t listed_from;

    CE_ARRAY(struct cei_binding *) bindings;
    int64_t motion_lag_ns; /* How much earlier than its own time a step's root motion is from. */
    double motion_fed;     /* The share of this update's that steps have taken. */
    ce_map_terrain *map_terrains;
};

/* check.c */

/* The calling thread is the one that steps the world. */
void cei_physics_note_thread(ce_physics *world);

/* Fails for NULL, and for a world that a run steps if this is not simulation's thread. */
ce_result cei_physics_check_edit(ce_physics *world);

/* For the failure of a setter, which it returns: see ce_physics_take_error(). */
CEI_COLD ce_result cei_physics_keep(ce_physics *world, ce_result failure);

/* CE_TRY for a setter. */
#define CEI_PHYSICS_TRY(world, call)                                 \
    do {                                                             \
        const ce_result tried_ = (call);                             \
        if (tried_ != CE_OK) return cei_physics_keep(world, tried_); \
    } while (0)

/* `what` names the value in the message. */
ce_result cei_check_range(double value, double min, double max, const char *what);
ce_result cei_check_vector(ce_vec2 value, double limit, const char *what);
ce_result cei_check_pose(ce_physics_pose pose);
ce_result cei_check_material(const ce_physics_material *given, ce_physics_material *material);

/* handles.c */

/* Zeroed memory for an item, and room for the handle that cei_physics_add() then gives it. */
ce_result cei_physics_allocate(ce_physics *world, cei_kind kind, size_t size, void *item);
uint64_t cei_physics_add(ce_physics *world, cei_kind kind, void *item);
void cei_physics_remove(ce_physics *world, cei_kind kind, uint64_t id);

/* NULL if there is no such item. It sets no message. */
void *cei_physics_peek(const ce_physics *world, cei_kind kind, uint64_t id);
ce_result cei_physics_refuse(const ce_physics *world, cei_kind kind, uint64_t id);

/* Declares `name` as the item of `handle`, or returns why there is none. */
// NOLINTBEGIN(bugprone-macro-parentheses): `type` and `name` are a declaration.
#define CEI_FIND(type, name, world, kind, handle)                  \
    type *const name = cei_physics_peek(world, kind, (handle).id); \
    if (!(name)) return cei_physics_refuse(world, kind, (handle).id)

/* The same for a change, and for that of a setter. */
#define CEI_EDIT(type, name, world, kind, handle) \
    CE_TRY(cei_physics_check_edit(world));        \
    CEI_FIND(type, name, world, kind, handle)
#define CEI_SET(type, name, world, kind, handle)                   \
    CEI_PHYSICS_TRY(world, cei_physics_check_edit(world));         \
    type *const name = cei_physics_peek(world, kind, (handle).id); \
    if (!(name)) return cei_physics_keep(world, cei_physics_refuse(world, kind, (handle).id))
// NOLINTEND(bugprone-macro-parentheses)

/* step.c */
void cei_track_place(cei_pose_track *track, ce_physics_pose pose);
void cei_track_move(const ce_physics *world, cei_pose_track *track, ce_physics_pose pose);
ce_physics_poses cei_track_get(const ce_physics *world, const cei_pose_track *track);

/* space.c */
void cei_space_start(ce_physics *world);
void cei_space_wake_all(ce_physics *world);
void cei_space_stop(ce_physics *world);

/* broadphase.c */
void cei_broadphase_start(ce_physics *world);

/* Brings a body's shapes and their leaves up to its transform. `shift` is how far it came. */
void cei_broadphase_update(cei_body *body, cpVect shift);
void cei_physics_query(const ce_physics *world, cpBB bounds, cei_visit visit, void *self);
void cei_physics_sweep(const ce_physics *world, cpBB bounds, cpVect delta, const double *limit,
                       cei_visit visit, void *self);
void cei_physics_wake_area(ce_physics *world, cpBB bounds);

/* body.c */
void cei_body_start(cei_body *body, ce_body_type type, ce_physics_pose pose);
void cei_body_update_mass(cei_body *body);

/* motion.c */
void cei_body_place(cei_body *body, cpVect centre, double angle);
void cei_body_limit_speed(cei_body *body);
void cei_body_accelerate(cpBody *cp, cpVect gravity, double damping, double dt);
void cei_bodies_begin_step(ce_physics *world);
void cei_bodies_move(ce_physics *world);

static inline cpVect cei_body_shift(const ce_physics *world, const cei_body *body) {
    return body->track.step == world->step ? body->shift : cpvzero;
}

/* shape.c */
ce_result cei_shape_to_hull(const ce_physics_shape *shape, cei_hull *hull);

/* collider.c. A collider is made, and then added to the world or freed. */
cei_collider *cei_collider_make(ce_physics *world, cei_body *body, const cei_hull *hull);
void cei_collider_set_material(cei_collider *collider, ce_physics_material material);
void cei_collider_add(ce_physics *world, cei_collider *collider);
void cei_collider_free(ce_physics *world, cei_collider *collider);

/* In the world. For a character this is its whole box, which its shape is a little inside. */
void cei_collider_get_hull(const cei_collider *collider, cei_hull *hull);
cei_meeting cei_collider_find_nearest(const cei_collider *collider, cpVect point);

/* Whether they are on different bodies, and neither their filters nor a joint keeps them apart. */
bool cei_colliders_meet(const cei_collider *a, const cei_collider *b);
cpShapeFilter cei_filter(ce_physics_filter filter);

static inline cei_collider *cei_collider_of(const cpShape *shape) {
    return shape->userData;
}

/* removal.c. The first two free what they are given, now or before the next step. */
void cei_collider_remove(ce_physics *world, cei_collider *collider);

/* It has no colliders or joints left. A stand-in takes its character's memory with it. */
void cei_body_remove(ce_physics *world, cei_body *body);

/* Call it before Chipmunk steps. */
void cei_removals_finish(ce_physics *world);

/* contact.c */

/* Zero if they do not touch. */
uint32_t cei_touch_find(const ce_physics *world, const cei_collider *a, const cei_collider *b);

/* Notes that they touch in this step, given what cei_touch_find() returned. The normal is from
 * `a` towards `b`. Returns the index, or zero with no memory. */
uint32_t cei_touch_keep(ce_physics *world, uint32_t index, cei_collider *a, cei_collider *b,
                        cpVect point, cpVect normal, double speed);
void cei_touches_end(ce_physics *world, cei_collider *collider);

/* Wakes the bodies that the collider may be holding up. */
void cei_touches_wake(const ce_physics *world, const cei_collider *collider);

/* Ends those that this step did not find, and lists all that began or ended. */
void cei_touches_finish_step(ce_physics *world);

/* crossing.c */

/* Makes room for one more sensor that is not static. */
ce_result cei_crossings_reserve(ce_physics *world);

/* Call it once all bodies and characters have moved. */
void cei_crossings_find(ce_physics *world);

/* response.c: Chipmunk's pre-solve callback. */
cpBool cei_physics_respond(cpArbiter *arbiter, cpSpace *space, void *self);

/* stack.c */
void cei_stacks_note(const ce_physics *world, cpArbiter *arbiter);
void cei_stacks_settle(ce_physics *world);

#endif
