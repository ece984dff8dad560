/* The bodies of a world and their colliders. They are slots of two arrays, and link by number. Body
 * 0 stands still and holds terrain and joints to the world. Collider 0 is none. */
#ifndef CEI_PHYSICS_BODIES_H
#define CEI_PHYSICS_BODIES_H

#include <ce/physics/body.h>

#include "base/slot_table.h"
#include "modules/physics/common/steps.h"
#include "modules/physics/common/surface.h"
#include "modules/physics/geometry/hull.h"
#include "modules/physics/geometry/tree.h"

/* What each contact reads comes first, to share cache lines. */
typedef struct cei_body {
    uint64_t handle;
    uint32_t place;     /* One more than its place among those that are awake, or zero. */
    uint32_t character; /* The slot of the one whose stand-in this is, or zero. */
    bool unsettled; /* It has moved or changed too much for its contacts to keep their points. */
    float stray;    /* How far its points have come since it last was. */
    cei_xy shift;   /* These two are its move in this step, or in the step of `track`. */
    double swing;
    cei_xy origin, turn, centre;

    cei_xy velocity;
    double spin, angle;
    double inverse_mass, inverse_moment; /* Zero unless it is dynamic. */
    ce_body_type type;
    float gravity_scale, damping, spin_damping;

    bool fixed_rotation, fast;
    bool roused;            /* It has woken since its contacts were last looked at. */
    bool in_free_fall;      /* No contact or joint held it in this step. */
    bool outgrown;          /* One of its colliders needs a new box. */
    bool has_target, stops; /* For ce_body_move_to(): before and after its step. */
    float rest_seconds;
    float sweep_above; /* A shorter move in one step cannot take it deep into anything. */
    float reach;       /* No point of a solid collider is further from its centre. */
    float footing;     /* A stand-in bears nothing whose normal points down more than this. */
    uint32_t first_collider, collider_count;
    uint32_t island; /* Asleep, the next in a ring of those that wake together. */
    cei_xy local_centre;
    cei_pose_track track;

    double mass;
    cei_mass solid;    /* Of its colliders, in its own space. */
    uint32_t removals; /* Since `solid` was summed afresh. */
    float given_mass;
    ce_physics_pose target;
    uint64_t user; /* A stand-in has the handle of its character here. */
} cei_body;

enum {
    CEI_INLINE_CORNERS = 4
};

typedef struct cei_collider {
    uint64_t handle;
    cei_bounds bounds;
    cei_tree_box box; /* In its tree. Unless it is static, this has room to spare. */
    uint32_t body;
    uint8_t count;
    bool moved;    /* It is in the list of that name. This outlasts a collider. */
    bool outgrown; /* It needs a new box. */
    cei_surface surface;
    double radius;
    cei_xy points[CEI_INLINE_CORNERS], normals[CEI_INLINE_CORNERS];

    uint32_t more; /* With more corners than that, the slot that has them all. */
    uint32_t leaf;
    uint32_t next, previous; /* Of its body, oldest first. The first one's previous is the last. */
    uint32_t serial;         /* Another one each time that it is made or teleported. */
    uint32_t next_found;     /* In a list made during one call. */
    cei_xy centre;
    double inner_radius;
    ce_vec2 size; /* These two are a box's, as it was given. Others have no size. */
    float rotation;
} cei_collider;

typedef struct cei_many_corners {
    uint64_t handle;
    cei_xy points[CE_PHYSICS_CORNER_LIMIT], normals[CE_PHYSICS_CORNER_LIMIT];
} cei_many_corners;

typedef CE_ARRAY(uint32_t) cei_numbers;

typedef struct cei_bodies {
    const ce_allocator *allocator;
    CEI_SLOT_TABLE(cei_body) slots;
    CEI_SLOT_TABLE(cei_collider) colliders;
    CEI_SLOT_TABLE(cei_many_corners) corners;
    cei_tree still, moving; /* The colliders of static bodies, and of all others. */

    /* These two have room for every slot. */
    cei_numbers awake; /* Bodies. A kinematic one always is. */
    cei_numbers moved; /* Colliders that may have new neighbours. */

    struct {
        cei_xy gravity;
        size_t asleep, sensors, moving_sensors;
        uint32_t serials;
        bool any_roused;
    } all;
} cei_bodies;

/* bodies.c. Pointers last until a body or a collider is added. */

ce_result cei_bodies_start(cei_bodies *bodies, const ce_allocator *allocator, cei_xy gravity);
void cei_bodies_free(cei_bodies *bodies);

/* `copy` starts as all zero but for its allocator, and is freed like the original. */
ce_result cei_bodies_save(const cei_bodies *bodies, cei_bodies *copy);
void cei_bodies_restore(cei_bodies *bodies, const cei_bodies *copy);

/* The values are checked. It leaves out the description's collider. */
ce_result cei_bodies_add(cei_bodies *bodies, const ce_body_desc *desc, cei_body **body);

/* With its colliders. It has no contacts or joints left. */
void cei_bodies_remove(cei_bodies *bodies, cei_body *body);

/* Wakes it and those that sleep with it, or keeps it awake for longer. */
void cei_bodies_wake(cei_bodies *bodies, cei_body *body);
void cei_bodies_wake_all(cei_bodies *bodies);

/* Something that is not dynamic has changed there. What is near and may meet it wakes, and looks
 * for new neighbours. */
void cei_bodies_disturb(cei_bodies *bodies, cei_bounds bounds, cei_sieve sieve);

/* Puts to sleep the awake bodies whose `island` is not zero. It is then the first of that island
 * among those that are awake. */
void cei_bodies_put_to_sleep(cei_bodies *bodies);

/* Wakes a dynamic body and changes its momentum. `arm` is from its centre. */
void cei_bodies_push(cei_bodies *bodies, cei_body *body, cei_xy impulse, cei_xy arm, double twist);

/* It leaves the bounds of its colliders alone. */
void cei_body_place(cei_body *body, cei_xy centre, double angle);
void cei_body_limit_speed(cei_body *body);

/* colliders.c */

ce_result cei_colliders_add(cei_bodies *bodies, cei_body *body, const cei_hull *hull,
                            const cei_surface *surface, cei_collider **collider);

/* It has no contacts left. */
void cei_colliders_remove(cei_bodies *bodies, cei_collider *collider);

void cei_collider_set_material(cei_bodies *bodies, cei_collider *collider,
                               ce_physics_material material);
void cei_collider_set_filter(cei_bodies *bodies, cei_collider *collider, ce_physics_filter filter);

/* For a stand-in's. Neither hull has more than the inline corners. */
void cei_collider_set_hull(cei_collider *collider, const cei_hull *hull);

/* In its body's space, and in the world. */
void cei_collider_get_own_hull(const cei_bodies *bodies, const cei_collider *collider,
                               cei_hull *hull);
void cei_collider_get_hull(const cei_bodies *bodies, const cei_collider *collider, cei_hull *hull);

/* Brings the bounds of its colliders up to a body that has come by `shift`, and returns whether any
 * has outgrown its box. It changes nothing else, so threads may do this for different bodies. */
bool cei_body_bound(const cei_bodies *bodies, const cei_body *body, cei_xy shift);

/* Gives new boxes to those that have. */
void cei_body_refit(cei_bodies *bodies, const cei_body *body, cei_xy shift);

/* Both, for a body that was put somewhere else. Its colliders count as new ground. */
void cei_body_relocate(cei_bodies *bodies, const cei_body *body);

void cei_collider_mark_moved(cei_bodies *bodies, cei_collider *collider);

/* Wakes its body and what it may be touching, before it changes or after. */
void cei_collider_disturb(cei_bodies *bodies, const cei_collider *collider);

/* weight.c: a dynamic body's mass follows its solid colliders. The last sums all but one afresh. */
void cei_body_add_weight(const cei_bodies *bodies, cei_body *body, const cei_collider *collider);
void cei_body_remove_weight(const cei_bodies *bodies, cei_body *body, const cei_collider *collider);
void cei_body_weigh(const cei_bodies *bodies, cei_body *body, const cei_collider *without);

static inline uint32_t cei_body_slot(const cei_body *body) {
    return cei_slot_index(body->handle);
}

static inline uint32_t cei_collider_slot(const cei_collider *collider) {
    return cei_slot_index(collider->handle);
}

static inline cei_body *cei_awake_body(const cei_bodies *bodies, size_t index) {
    return &bodies->slots.items[bodies->awake.items[index]];
}

/* These two walk a body's colliders, and end with NULL. */
static inline cei_collider *cei_first_collider(const cei_bodies *bodies, const cei_body *body) {
    return body->first_collider ? &bodies->colliders.items[body->first_collider] : NULL;
}

static inline cei_collider *cei_next_collider(const cei_bodies *bodies, const cei_collider *after) {
    return after->next ? &bodies->colliders.items[after->next] : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared.
#define CEI_EACH_COLLIDER(name, bodies, body)              \
    cei_collider *name = cei_first_collider(bodies, body); \
    name;                                                  \
    name = cei_next_collider(bodies, name)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool cei_body_is_asleep(const cei_body *body) {
    return body->type == CE_BODY_DYNAMIC && !body->place;
}

/* Whether it keeps what it touches awake, and is not itself dynamic. */
static inline bool cei_body_is_driven(const cei_body *body) {
    return body->type == CE_BODY_KINEMATIC &&
           (body->character || body->spin != 0 || !cei_equal(body->velocity, CEI_ZERO));
}

static inline cei_xy cei_body_to_world(const cei_body *body, cei_xy point) {
    return cei_add(body->origin, cei_rotate(point, body->turn));
}

static inline cei_xy cei_body_from_world(const cei_body *body, cei_xy point) {
    return cei_unrotate(cei_subtract(point, body->origin), body->turn);
}

static inline cei_xy cei_body_velocity_at(const cei_body *body, cei_xy point) {
    return cei_add(body->velocity,
                   cei_scale(cei_perp(cei_subtract(point, body->centre)), body->spin));
}

/* How far it has come in this step. */
static inline cei_xy cei_body_shift(const cei_steps *steps, const cei_body *body) {
    return body->track.step == steps->step ? body->shift : CEI_ZERO;
}

static inline cei_sieve cei_collider_sieve(const cei_collider *collider) {
    return (cei_sieve){collider->surface.filter, collider->body};
}

#endif
