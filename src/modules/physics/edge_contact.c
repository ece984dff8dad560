/* Contacts with terrain. Chipmunk takes each edge for a lone stick: it pushes a body off the end or
 * the back of one, and rocks a box that lies across two. So a contact with a face is made anew,
 * against the whole straight run of edges that the body is on. */
#include "terrain.h"

/* A straight run of edges, and the outermost points of a collider that are under it. */
typedef struct face_contact {
    cpVect normal;
    double level;    /* Along the normal. */
    double from, to; /* Across it. */
    int count;
    cpVect points[2]; /* How far across, and how high. */
    double depth;
} face_contact;

static void add_point(face_contact *face, cpVect point) {
    if (point.y > 0.01) return;
    face->depth = fmax(face->depth, -point.y);
    if (!face->count || point.x < face->points[0].x) face->points[0] = point;
    if (!face->count || point.x > face->points[1].x) face->points[1] = point;
    face->count = face->points[1].x - face->points[0].x > 0.01 ? 2 : 1;
}

static cpVect seen_from(const face_contact *face, cpVect point, double radius) {
    return cpv(cpvcross(face->normal, point), cpvdot(face->normal, point) - face->level - radius);
}

static void find_points(face_contact *face, const cei_hull *hull) {
    face->count = 0;
    face->depth = 0;
    for (int i = 0; i < hull->count; i++) {
        const cpVect a = seen_from(face, hull->points[i], hull->radius);
        const cpVect b = seen_from(face, hull->points[(i + 1) % hull->count], hull->radius);
        /* Only the sides that face it. */
        if (hull->count > 2 ? a.x - b.x < 1e-6 : a.x < b.x) continue;
        if (a.x < face->from || b.x > face->to) continue;
        const double width = a.x - b.x;
        add_point(face, a.x <= face->to ? a : cpvlerp(a, b, (a.x - face->to) / width));
        add_point(face, b.x >= face->from ? b : cpvlerp(b, a, (face->from - b.x) / width));
    }
}

typedef struct run_search {
    face_contact *face;
    const cei_collider *edge;
    cpShapeFilter filter;
    bool any_kind; /* One-way and solid edges may be mixed. */
    bool grew;
} run_search;

static void extend(void *self, void *item) {
    run_search *search = self;
    face_contact *face = search->face;
    const cei_collider *other = item;
    if (!other->edge || (other->one_way != search->edge->one_way && !search->any_kind) ||
        !cei_materials_match(&other->material, &search->edge->material) ||
        cpShapeFilterReject(other->shape->filter, search->filter))
        return;
    if (other->one_sided && cpvdot(cei_edge_normal(other), face->normal) < 0) return;
    const cpSegmentShape *segment = (const cpSegmentShape *)other->shape;
    const cpVect a = seen_from(face, segment->ta, 0), b = seen_from(face, segment->tb, 0);
    const double from = fmin(a.x, b.x), to = fmax(a.x, b.x);
    if (fmax(fabs(a.y), fabs(b.y)) > CEI_SEAM / 4 || from > face->to + 2 * CEI_SEAM ||
        to < face->from - 2 * CEI_SEAM)
        return;
    search->grew |= from < face->from || to > face->to;
    face->from = fmin(face->from, from);
    face->to = fmax(face->to, to);
}

static cpVect in_world(const face_contact *face, cpVect point) {
    return cpvadd(cpvmult(cpvperp(face->normal), point.x),
                  cpvmult(face->normal, face->level + point.y));
}

static face_contact find_face(const ce_physics *world, cei_contact_view contact, cpVect normal,
                              bool any_kind) {
    const cpSegmentShape *segment = (const cpSegmentShape *)contact.own->shape;
    const double a = cpvcross(normal, segment->ta), b = cpvcross(normal, segment->tb);
    face_contact face = {normal, cpvdot(normal, segment->ta), fmin(a, b), .to = fmax(a, b)};
    cei_hull hull;
    cei_hull_of_shape(&hull, contact.other->shape);

    run_search search = {&face, contact.own, contact.other->shape->filter, any_kind, true};
    const cpBB reach = cei_bounds_grow(contact.other->shape->bb, 2 * CEI_SEAM);
    while (search.grew) {
        search.grew = false;
        for (int end = 0; end < 2; end++) {
            const cpVect corner = in_world(&face, cpv(end ? face.to : face.from, 0));
            if (cpBBContainsVect(reach, corner)) {
                cei_tree_query(&world->still.tree, cpBBNewForCircle(corner, 2 * CEI_SEAM), extend,
                               &search);
            }
        }
    }
    find_points(&face, &hull);
    return face;
}

/* What the collider has of this run from this step or the last, or else a record that is free. */
static cei_rest *find_rest(const ce_physics *world, cei_collider *collider,
                           const face_contact *face) {
    cei_rest *unused = NULL;
    for (size_t i = 0; i < CE_COUNT_OF(collider->rests); i++) {
        cei_rest *rest = &collider->rests[i];
        if (!rest->points || rest->step + 1 < world->step) {
            unused = rest;
            unused->points = NULL;
        } else if (cpvdot(rest->normal, face->normal) > 1 - 1e-7 && rest->from < face->to &&
                   face->from < rest->to &&
                   fabs(cpvdot(rest->origin, face->normal) - face->level) < CEI_SEAM) {
            return rest;
        }
    }
    return unused;
}

static void rewrite(ce_physics *world, cei_contact_view contact, const face_contact *face,
                    const cei_rest *last) {
    cpArbiter *arbiter = contact.arbiter;
    /* There is always room for a second point after the first. */
    if (face->count > arbiter->count) cpSpacePushContacts(&world->space, 1);
    arbiter->count = face->count;
    arbiter->n = contact.first ? face->normal : cpvneg(face->normal);
    /* In a first contact, Chipmunk would not start from the impulses of the last step. */
    arbiter->state = CP_ARBITER_STATE_NORMAL;
    for (int i = 0; i < face->count; i++) {
        const cpVect on_edge = in_world(face, cpv(face->points[i].x, 0));
        const cpVect on_other = in_world(face, face->points[i]);
        struct cpContact *point = &arbiter->contacts[i];
        *point =
            (struct cpContact){.r1 = cpvsub(contact.first ? on_edge : on_other, arbiter->body_a->p),
                               .r2 = cpvsub(contact.first ? on_other : on_edge, arbiter->body_b->p),
                               .hash = 1};
        if (!last || !last->points || last->step == world->step || last->count != face->count)
            continue;
        point->jnAcc = last->points[i].jnAcc;
        point->jtAcc = last->points[i].jtAcc;
    }
}

static cei_verdict press_on_face(ce_physics *world, cei_contact_view contact, cpVect normal) {
    face_contact face = find_face(world, contact, normal, true);
    const bool deep = face.depth > CEI_ONE_WAY_DEPTH;
    if (deep) face = find_face(world, contact, normal, false);
    if (!face.count) return CEI_CONTACT_NONE;

    /* It may yet turn out to be passing through one that is one-way. */
    const bool doubtful =
        contact.other->one_way || (contact.own->one_way && (deep || normal.y >= 0));
    cei_rest *rest = doubtful ? NULL : find_rest(world, contact.other, &face);
    const bool solved = rest && rest->points && rest->step == world->step;
    rewrite(world, contact, &face, rest);
    if (solved) return CEI_CONTACT_TOUCHES;
    if (rest) {
        const cpVect origin = in_world(&face, cpv(face.points[0].x, 0));
        *rest = (cei_rest){
            world->step, normal, origin, face.from, face.to, contact.arbiter->contacts, face.count};
    }
    return CEI_CONTACT_ACTS;
}

/* A body rests a little way into a one-way platform, and would catch on the top of the wall that
 * the platform is flush with. */
static bool is_on_a_lip(const ce_physics *world, cei_contact_view contact) {
    const cpVect normal = cei_view_normal(contact);
    if (contact.own->one_way || fabs(normal.x) < 0.5) return false;
    const cpSegmentShape *edge = (const cpSegmentShape *)contact.own->shape;
    if (fabs(edge->tn.x) < 0.5) return false;
    const cpVect top = edge->ta.y < edge->tb.y ? edge->ta : edge->tb;
    for (int i = 0; i < contact.arbiter->count; i++)
        if (!cpvnear(cei_view_point(contact, i), top, CEI_ONE_WAY_DEPTH)) return false;
    return cei_edge_meets_platform(world, contact.own, top, normal, contact.other->shape->filter);
}

cei_verdict cei_edge_mend_contact(ce_physics *world, cei_contact_view contact) {
    const cei_collider *edge = contact.own, *other = contact.other;
    const cpVect normal = cei_view_normal(contact), face = cei_edge_normal(edge);
    const cpShapeFilter filter = other->shape->filter;
    if (is_on_a_lip(world, contact)) return CEI_CONTACT_NONE;
    if (cei_edge_is_exposed(world, edge, normal, filter)) {
        const double facing = cpvdot(normal, face);
        if (fabs(facing) < 1 - 1e-7) return CEI_CONTACT_ACTS;
        return press_on_face(world, contact, facing > 0 ? face : cpvneg(face));
    }

    /* Dropping it outright would let a sharp corner through the joint of two edges. */
    const cpVect centre = cpTransformPoint(other->body->cp.transform, other->centre);
    const bool in_front = cpvdot(cpvsub(centre, cei_view_point(contact, 0)), face) >= 0;
    if (!edge->one_sided) return press_on_face(world, contact, in_front ? face : cpvneg(face));
    const bool presses = in_front ? !cei_edge_turns_away(world, edge, normal, filter)
                                  : cei_terrain_covers(world, centre, filter);
    return presses ? press_on_face(world, contact, face) : CEI_CONTACT_NONE;
}
