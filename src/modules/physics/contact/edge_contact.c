#include "edge_contact.h"

#include "modules/physics/terrain/corners.h"

typedef struct edge_contact {
    const cei_terrains *terrains;
    const cei_edge *edge;
    const cei_collider *collider;
    const cei_hull *hull;
    cei_manifold *manifold;

    cei_flat run;
    bool any_kind; /* One-way and solid edges may be mixed in the run. */
    bool grew, spans;
} edge_contact;

/* How far across the run, and how high above it. */
static cei_xy seen_from(const cei_flat *run, cei_xy point) {
    const cei_xy offset = cei_subtract(point, run->origin);
    return (cei_xy){cei_cross(run->normal, offset), cei_dot(run->normal, offset)};
}

static void extend(void *self, const cei_terrain *terrain, const cei_edge *other) {
    (void)terrain;
    edge_contact *contact = self;
    cei_flat *run = &contact->run;
    const cei_surface *own = &contact->edge->piece->surface, *its = &other->piece->surface;
    if (its->sensor || (its->one_way != own->one_way && !contact->any_kind) ||
        !cei_materials_match(&its->material, &own->material) ||
        (its->one_sided && cei_dot(other->normal, run->normal) < 0))
        return;
    const cei_xy a = seen_from(run, other->from), b = seen_from(run, other->to);
    const double from = cei_min(a.x, b.x), to = cei_max(a.x, b.x);
    if (cei_max(fabs(a.y), fabs(b.y)) > CEI_SEAM / 4 || from > run->to + 2 * CEI_SEAM ||
        to < run->from - 2 * CEI_SEAM)
        return;
    contact->grew |= from < run->from || to > run->to;
    run->from = cei_min(run->from, from);
    run->to = cei_max(run->to, to);
}

static void find_run(edge_contact *contact, cei_xy normal) {
    cei_flat *run = &contact->run;
    *run = (cei_flat){contact->edge->from, normal, 0, 0, 0};
    const double length = seen_from(run, contact->edge->to).x;
    *(length < 0 ? &run->from : &run->to) = length;
    const cei_bounds reach = cei_bounds_grow(contact->collider->bounds, 2 * CEI_MARGIN);
    contact->spans = false;
    do {
        contact->grew = false;
        for (int end = 0; end < 2; end++) {
            const cei_xy corner =
                cei_add(run->origin, cei_scale(cei_perp(normal), end ? run->to : run->from));
            const cei_search search = {cei_bounds_around(corner, 2 * CEI_SEAM),
                                       .sieve.filter = contact->collider->surface.filter};
            if (cei_bounds_contain(reach, corner))
                cei_terrains_search_edges(contact->terrains, &search, extend, contact);
        }
        contact->spans |= contact->grew;
    } while (contact->grew);
}

/* With the side of the hull that is lowest over the run. */
static bool clip_to_run(const edge_contact *contact) {
    const cei_hull *hull = contact->hull;
    double least = INFINITY;
    for (int side = 0; side < hull->count; side++) {
        const double facing = cei_dot(hull->normals[side], contact->run.normal);
        cei_manifold tried;
        if (facing > (hull->count > 2 ? -1e-6 : 0) ||
            !cei_manifold_clip(&contact->run, hull, side, &tried) ||
            cei_manifold_gap(&tried) > CEI_MARGIN)
            continue;
        /* Of two sides that share the lowest corner, the flatter. */
        const double height = cei_manifold_gap(&tried) + 1e-3 * facing;
        if (height >= least) continue;
        least = height;
        *contact->manifold = tried;
    }
    return least < INFINITY;
}

static bool press_on_face(edge_contact *contact, cei_xy normal) {
    contact->any_kind = true;
    find_run(contact, normal);
    if (!clip_to_run(contact)) return false;
    if (!contact->spans || cei_manifold_gap(contact->manifold) >= -CEI_ONE_WAY_DEPTH) return true;
    contact->any_kind = false;
    find_run(contact, normal);
    return clip_to_run(contact);
}

/* A body may rest a little way into a one-way platform, and would catch on the top of the wall that
 * the platform is flush with. */
static bool is_on_a_lip(const edge_contact *contact) {
    const cei_edge *edge = contact->edge;
    const cei_manifold *manifold = contact->manifold;
    if (edge->piece->surface.one_way || fabs(manifold->normal.x) < 0.5 ||
        fabs(edge->normal.x) < 0.5)
        return false;
    const cei_xy top = edge->from.y < edge->to.y ? edge->from : edge->to;
    for (int i = 0; i < manifold->count; i++)
        if (fabs(manifold->points[i].y - top.y) > CEI_ONE_WAY_DEPTH) return false;
    return cei_edge_meets_platform(contact->terrains, edge, top, manifold->normal,
                                   contact->collider->surface.filter);
}

static bool mend(edge_contact *contact) {
    const cei_edge *edge = contact->edge;
    const cei_xy normal = contact->manifold->normal, face = edge->normal;
    const ce_physics_filter filter = contact->collider->surface.filter;
    if (is_on_a_lip(contact)) return false;
    if (cei_edge_is_exposed(contact->terrains, edge, normal, filter)) {
        const double facing = cei_dot(normal, face);
        return fabs(facing) < 1 - 1e-7 ||
               press_on_face(contact, facing > 0 ? face : cei_negate(face));
    }

    /* Dropping it outright would let a sharp corner through the joint of two edges. */
    const cei_xy centre = cei_hull_centre(contact->hull);
    const bool in_front = cei_dot(cei_subtract(centre, edge->from), face) >= 0;
    if (!edge->piece->surface.one_sided)
        return press_on_face(contact, in_front ? face : cei_negate(face));
    const bool presses = in_front ? !cei_edge_turns_away(contact->terrains, edge, normal, filter)
                                  : cei_terrains_cover(contact->terrains, centre, filter);
    return presses && press_on_face(contact, face);
}

bool cei_edge_mend_contact(const cei_terrains *terrains, const cei_edge *edge,
                           const cei_collider *collider, const cei_hull *hull,
                           cei_manifold *manifold, bool *spans) {
    edge_contact contact = {terrains, edge, collider, hull, .manifold = manifold};
    const bool meets = mend(&contact);
    *spans = contact.spans;
    return meets;
}
