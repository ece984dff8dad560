/* The pairs of fixtures that are near each other, which of them touch, and the list of changes to
 * that. Pair 0 is none. */
#ifndef CEI_PHYSICS_CONTACTS_H
#define CEI_PHYSICS_CONTACTS_H

#include <ce/context.h>
#include <ce/physics/contact.h>

#include "modules/physics/space/space.h"

/* What the solver needs of a contact, in groups of four floats that it loads whole. Sides are 0 and
 * 1, and the normal goes from 0 to 1. An arm is the cross product of the way from a body's centre
 * to a point with the normal, or with the tangent, which is cei_perp() of the normal. */
typedef struct cei_grip {
    float normal[2], tangent_arms[2];
    float arms[2][2]; /* By point and side. */
    float gaps[2], friction, belt;
    float impulses[2], drag; /* Of the latest sub-step: at the points, and along the tangent. */
    float bounce;
} cei_grip;

/* The gap of a second point that a contact lacks. */
#define CEI_NO_GAP 1e9f

typedef struct cei_pair {
    cei_ref refs[2];    /* An edge comes first. Zero in a free one. */
    uint32_t bodies[2]; /* In a free one, the first is the next that is free. */
    bool watched;       /* Each step works out how they meet. A character does that for others. */
    bool touching;      /* Its beginning is listed, and its end not yet. */

    bool lasts; /* What was found holds for as long as neither body is unsettled. */

    /* What this step has found. */
    bool apart;     /* It is no longer needed. */
    bool holds;     /* The grip is in force. */
    bool spans;     /* The grip is for a whole run of edges, so others may have the same. */
    bool found;     /* They touch. */
    bool pressed;   /* The solver had to keep them apart. */
    uint8_t colour; /* The solver's, plus one, or zero. */

    cei_grip grip;
    ce_vec2 point;
    float speed;
    float gap;       /* To its own edge, if it spans. */
    uint32_t leader; /* The pair that does its work, if their edges are as near. */
} cei_pair;

/* A pair for the solver, with the places of its bodies among those that are awake. */
typedef struct cei_acting {
    uint32_t pair, places[2];
    float pressure; /* The sum of its impulses. */
    bool flat;      /* It touches at two points. */
    bool bounces;
} cei_acting;

typedef CE_ARRAY(ce_contact) cei_contact_list;

typedef struct cei_contacts {
    const ce_allocator *allocator;
    CE_ARRAY(cei_pair) pairs;
    CE_ARRAY(uint8_t) awake; /* For each pair, whether one of its bodies is. */
    cei_links links;
    /* Both always have room for every touch to end, so destroying needs no memory. */
    cei_contact_list pending, listed;
    struct {
        uint32_t first_free;
        size_t touching, listed_from;
    } all;

    /* During a step. These have room for every pair. */
    cei_numbers active;
    CE_ARRAY(cei_acting) acting;
    bool out_of_memory;
} cei_contacts;

/* Characters find their own contacts, and are watched only for dynamic bodies to bump into. */
static inline bool cei_is_watched(const cei_fixture *a, const cei_fixture *b) {
    const bool sensor = a->surface->sensor || b->surface->sensor;
    const bool dynamic = a->body->type == CE_BODY_DYNAMIC || b->body->type == CE_BODY_DYNAMIC;
    return a->body->character || b->body->character ? dynamic && !sensor : dynamic || sensor;
}

/* contacts.c */

void cei_contacts_free(cei_contacts *contacts);

/* `to` has its allocator. Going back to a copy needs no memory. */
ce_result cei_contacts_copy(cei_contacts *to, const cei_contacts *from);

/* Zero if there is none. */
uint32_t cei_contacts_find(const cei_contacts *contacts, cei_ref a, cei_ref b);

/* Adds a pair to those that are active. Returns zero, and sets `out_of_memory`, if it cannot. */
uint32_t cei_contacts_add(cei_contacts *contacts, const cei_fixture *a, const cei_fixture *b);

/* Notes that they touch in this step. The normal is from `a` towards `b`. */
void cei_contacts_keep(cei_contacts *contacts, const cei_fixture *a, const cei_fixture *b,
                       cei_xy point, cei_xy normal, double speed);

/* Call it before a fixture goes. It ends its contacts, and wakes what it may be holding up. */
void cei_contacts_drop(cei_contacts *contacts, const cei_space *space, cei_ref ref);

/* Lists all that began or ended, and lets go of the pairs that are no longer needed. */
void cei_contacts_finish_step(cei_contacts *contacts, const cei_space *space);

/* Adds those that touch a fixture to `count`, and writes them while that is below `capacity`. */
void cei_contacts_get(const cei_contacts *contacts, const cei_space *space, cei_ref ref,
                      ce_contact *items, size_t capacity, size_t *count);

/* pairing.c */

/* Starts a step: lists the pairs that are awake, and adds those of colliders that have moved. */
void cei_contacts_pair_up(cei_contacts *contacts, const cei_space *space);

/* Makes the pairs of bodies that have woken active. */
void cei_contacts_rouse(cei_contacts *contacts, const cei_space *space);

/* collide.c: works out how the active pairs meet, wakes what is pushed, and fills `acting`. Workers
 * of `context` help, unless it is NULL. */
void cei_contacts_collide(cei_contacts *contacts, const cei_space *space, ce_context *context);

/* sleep.c: puts to sleep the islands of bodies that have all been at rest for a while. */
void cei_islands_rest(const cei_contacts *contacts, const cei_space *space);

#endif
