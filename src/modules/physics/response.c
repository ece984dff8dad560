/* Decides whether a contact that Chipmunk has found counts, and how it acts. */
#include "character.h"
#include "terrain.h"

/* Slower than this, nothing bounces, so that things come to rest. */
static const double least_bounce_speed = 40;

/* How deep a body may have sunk into something one-way, and still be on top of it. */
static const double one_way_depth = 1;

/* A contact as one of its colliders sees it. */
typedef struct view {
    cpArbiter *arbiter;
    const cei_collider *own, *other;
    bool first; /* Whether `own` is the arbiter's `a`. */
} view;

/* Out of `own`. */
static cpVect normal_of(view contact) {
    return contact.first ? contact.arbiter->n : cpvneg(contact.arbiter->n);
}

static cpVect point_on_own(view contact, int index) {
    const struct cpContact *point = &contact.arbiter->contacts[index];
    return cpvadd(contact.own->body->cp.p, contact.first ? point->r1 : point->r2);
}

static double depth_of(const cpArbiter *arbiter) {
    const cpVect apart = cpvsub(arbiter->body_b->p, arbiter->body_a->p);
    double depth = 0;
    for (int i = 0; i < arbiter->count; i++) {
        const struct cpContact *point = &arbiter->contacts[i];
        depth = fmax(depth, -cpvdot(cpvadd(apart, cpvsub(point->r2, point->r1)), arbiter->n));
    }
    return depth;
}

static double closing_speed(cpArbiter *arbiter) {
    const struct cpContact *point = arbiter->contacts;
    return -normal_relative_velocity(arbiter->body_a, arbiter->body_b, point->r1, point->r2,
                                     arbiter->n);
}

/* Remakes the contact as the other's deepest point under the edge's face, if there is one. Merely
 * dropping it would let a sharp corner through the joint of two edges. */
static bool snap_to_face(view contact, cpVect normal) {
    const cpSegmentShape *edge = (const cpSegmentShape *)contact.own->shape;
    const cpVect along = cpvnormalize(cpvsub(edge->tb, edge->ta));
    const double length = cpvdist(edge->ta, edge->tb);
    cei_hull hull;
    cei_hull_of_shape(&hull, contact.other->shape);

    double height = 0, place = 0;
    for (int i = 0; i < hull.count; i++) {
        const cpVect from = cpvsub(hull.points[i], edge->ta);
        const cpVect to = cpvsub(hull.points[(i + 1) % hull.count], edge->ta);
        const double start = cpvdot(from, along), end = cpvdot(to, along);
        if (fmax(start, end) < 0 || fmin(start, end) > length) continue;
        for (int j = 0; j < 2; j++) {
            const double at = cpfclamp(j ? end : start, 0, length);
            const cpVect point =
                start == end ? from : cpvlerp(from, to, (at - start) / (end - start));
            if (cpvdot(point, normal) - hull.radius >= height) continue;
            height = cpvdot(point, normal) - hull.radius;
            place = at;
        }
    }
    if (height >= 0) return false;

    cpArbiter *arbiter = contact.arbiter;
    const cpVect on_edge = cpvadd(edge->ta, cpvmult(along, place));
    const cpVect on_other = cpvadd(on_edge, cpvmult(normal, height));
    arbiter->count = 1;
    arbiter->n = contact.first ? normal : cpvneg(normal);
    arbiter->contacts->r1 = cpvsub(contact.first ? on_edge : on_other, arbiter->body_a->p);
    arbiter->contacts->r2 = cpvsub(contact.first ? on_other : on_edge, arbiter->body_b->p);
    return true;
}

/* A body rests a little way into a one-way platform, and would catch on the top of the wall that
 * the platform is flush with. */
static bool is_on_a_lip(const ce_physics *world, view contact) {
    const cpVect normal = normal_of(contact);
    if (contact.own->one_way || fabs(normal.x) < 0.5) return false;
    const cpSegmentShape *edge = (const cpSegmentShape *)contact.own->shape;
    const cpVect top = edge->ta.y < edge->tb.y ? edge->ta : edge->tb;
    for (int i = 0; i < contact.arbiter->count; i++)
        if (!cpvnear(point_on_own(contact, i), top, one_way_depth)) return false;
    return cei_edge_meets_platform(world, contact.own, top, normal, contact.other->shape->filter);
}

/* Chipmunk takes each edge for a lone stick, and pushes a body off its end or its back. */
static bool mend_edge_contact(const ce_physics *world, view contact) {
    const cei_collider *edge = contact.own, *other = contact.other;
    const cpVect normal = normal_of(contact), face = cei_edge_normal(edge);
    const cpShapeFilter filter = other->shape->filter;
    if (is_on_a_lip(world, contact)) return false;
    if (cei_edge_is_exposed(world, edge, normal, filter)) return true;

    const cpVect centre = cpTransformPoint(other->body->cp.transform, other->centre);
    const bool in_front = cpvdot(cpvsub(centre, point_on_own(contact, 0)), face) >= 0;
    if (!edge->one_sided) return snap_to_face(contact, in_front ? face : cpvneg(face));
    if (cei_edge_turns_away(world, edge, normal, filter) && in_front) return false;
    return (in_front || cei_terrain_covers(world, centre, filter)) && snap_to_face(contact, face);
}

static bool is_stopped_by(const ce_physics *world, view contact, bool touched) {
    const cei_collider *own = contact.own;
    if (own->edge && !mend_edge_contact(world, contact)) return false;
    if (!own->one_way) return true;
    if (normal_of(contact).y > -0.1) return false;
    const double last_move = fmax(closing_speed(contact.arbiter), 0) * world->dt;
    return touched || depth_of(contact.arbiter) <= one_way_depth + last_move;
}

/* To a body, a character is a wall with no grip and a floor with some. What it stands on feels only
 * its weight: a wall there would hold a seesaw down. */
static bool meet_character(view contact) {
    const double down = normal_of(contact).y;
    const cei_character *character = contact.own->body->character;
    contact.arbiter->u = down < -0.7 ? contact.other->material.friction : 0;
    return !contact.other->one_way && (character->desc.top_down || down < character->least_up);
}

static void set_surface(cpArbiter *arbiter, const cei_collider *a, const cei_collider *b) {
    const double bounce = cpfmax(a->material.bounce, b->material.bounce);
    const double belt = a->material.surface_speed + b->material.surface_speed;
    if (bounce > 0 && closing_speed(arbiter) > least_bounce_speed) arbiter->e = bounce;
    if (belt != 0) arbiter->surface_vr = cpvmult(cpvperp(arbiter->n), -belt);
}

cpBool cei_physics_respond(cpArbiter *arbiter, cpSpace *space, void *self) {
    (void)space;
    ce_physics *world = self;
    cei_collider *a = cei_collider_of(arbiter->a), *b = cei_collider_of(arbiter->b);
    const view from_a = {arbiter, a, b, true}, from_b = {arbiter, b, a, false};
    a->known = b->known = true;
    /* Shapes that lie exactly in line can be given no normal. */
    if (!(cpvlengthsq(arbiter->n) > 0.5)) return false;
    if (a->body->character || b->body->character) {
        set_surface(arbiter, a, b);
        return meet_character(a->body->character ? from_a : from_b);
    }

    uint32_t touch = cei_touch_find(world, a, b, (uint32_t)(uintptr_t)arbiter->data);
    if (!a->part.sensor && !b->part.sensor) {
        if (!is_stopped_by(world, from_a, touch) || !is_stopped_by(world, from_b, touch))
            return false;
        set_surface(arbiter, a, b);
    }
    cpVect point = point_on_own(from_a, 0);
    if (arbiter->count > 1) point = cpvlerp(point, point_on_own(from_a, 1), 0.5);
    touch =
        cei_touch_keep(world, touch, a, b, point, arbiter->n, touch ? 0 : closing_speed(arbiter));
    arbiter->data = (void *)(uintptr_t)touch;
    return true;
}
