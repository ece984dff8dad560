/* Colliders and edges of terrain as one kind of thing, a fixture, and searches among them all. */
#ifndef CEI_PHYSICS_SPACE_H
#define CEI_PHYSICS_SPACE_H

#include "modules/physics/body/joints.h"
#include "modules/physics/terrain/terrains.h"

/* How deep a body may have sunk into something one-way, and still be on top of it. */
#define CEI_ONE_WAY_DEPTH 1

/* What a character keeps between itself and all else, within its box. */
#define CEI_SKIN (1.0 / 32)

/* The parts of a world that the contacts, the solver and the characters work among. */
typedef struct cei_space {
    cei_bodies *bodies;
    const cei_terrains *terrains;
    const cei_joints *joints;
    const cei_steps *steps;
} cei_space;

/* Names a fixture: the slot of a collider, or the index of an edge with one more than the slot of
 * its terrain in the high half. Zero is none. */
typedef uint64_t cei_ref;

/* It lasts until something is added to the world or removed. */
typedef struct cei_fixture {
    cei_ref ref;
    const cei_surface *surface;
    cei_body *body;
    const cei_tree_box *box;
    const cei_collider *collider; /* One of these two is NULL. */
    const cei_edge *edge;
} cei_fixture;

typedef void (*cei_visit)(void *self, const cei_fixture *fixture);

enum {
    CEI_STATIC = 1, /* Static bodies and terrain. */
    CEI_MOVING = 2,
    CEI_ALL = 3
};

/* Visits the fixtures `among` those that the search's sieve lets through. */
void cei_space_search(const cei_space *space, const cei_search *search, int among, cei_visit visit,
                      void *self);

/* Puts a body there at once, and wakes what it was and now is on, under or tied to. */
void cei_space_teleport(const cei_space *space, cei_body *body, ce_physics_pose pose);

/* What a contact or a query says that it is. */
ce_physics_part cei_fixture_get_part(const cei_space *space, const cei_fixture *fixture);

cei_meeting cei_fixture_find_nearest(const cei_space *space, const cei_fixture *fixture,
                                     cei_xy point);

/* Tells a fixture from any other that had or will have its ref. Zero if there is none now. */
uint32_t cei_ref_get_serial(const cei_space *space, cei_ref ref);

static inline cei_ref cei_edge_ref(uint32_t terrain, size_t index) {
    return ((cei_ref)terrain + 1) << 32 | index;
}

static inline cei_fixture cei_fixture_of(const cei_space *space, cei_ref ref) {
    cei_body *bodies = space->bodies->slots.items;
    const uint32_t index = (uint32_t)ref;
    if (ref == index) {
        const cei_collider *collider = &space->bodies->colliders.items[index];
        return (cei_fixture){
            ref, &collider->surface, &bodies[collider->body], &collider->box, collider, NULL};
    }
    const cei_edge_set *set = space->terrains->slots.items[(ref >> 32) - 1].edges;
    const cei_edge *edge = &set->items[index];
    return (cei_fixture){ref, &edge->piece->surface, bodies, &set->catalog.boxes[index], NULL,
                         edge};
}

/* In the world. */
static inline void cei_fixture_get_hull(const cei_space *space, const cei_fixture *fixture,
                                        cei_hull *hull) {
    if (fixture->collider) {
        cei_collider_get_hull(space->bodies, fixture->collider, hull);
    } else {
        cei_edge_get_hull(fixture->edge, hull);
    }
}

/* Whether a joint keeps the two from meeting. */
static inline bool cei_are_joined(const cei_space *space, const cei_body *a, const cei_body *b) {
    return space->joints->slots.live > 1 &&
           cei_joints_keep_apart(space->joints, cei_body_slot(a), cei_body_slot(b));
}

#endif
