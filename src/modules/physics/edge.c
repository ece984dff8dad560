/* What an edge's neighbours mean for its ends. They are looked up when needed, so no change to a
 * terrain has links to mend. */
#include "terrain.h"

typedef struct corner_search {
    const cei_collider *edge;
    cpVect corner, direction;
    cpShapeFilter filter;
    bool solids, platforms; /* Which neighbours count. */
    double lean; /* The cosine between `direction` and the neighbour that is most in line. */
} corner_search;

static void lean_towards(void *self, void *item) {
    corner_search *search = self;
    const cei_collider *other = item;
    if (!other->edge || other == search->edge ||
        !(other->one_way ? search->platforms : search->solids) ||
        cpShapeFilterReject(other->shape->filter, search->filter))
        return;
    const cpSegmentShape *segment = (const cpSegmentShape *)other->shape;
    const cpVect near = cei_nearest_on_segment(search->corner, segment->ta, segment->tb);
    if (!cpvnear(near, search->corner, 2 * CEI_SEAM)) return;
    for (int end = 0; end < 2; end++) {
        const cpVect way = cpvsub(end ? segment->tb : segment->ta, near);
        if (cpvlength(way) > 2 * CEI_SEAM)
            search->lean = fmax(search->lean, cpvdot(cpvnormalize(way), search->direction));
    }
}

static double find_lean(const ce_physics *world, corner_search search) {
    search.lean = -1;
    cei_tree_query(&world->still.tree, cpBBNewForCircle(search.corner, 2 * CEI_SEAM), lean_towards,
                   &search);
    return search.lean;
}

static cpVect end_towards(const cei_collider *edge, cpVect normal) {
    const cpSegmentShape *segment = (const cpSegmentShape *)edge->shape;
    return cpvdot(cpvsub(segment->tb, segment->ta), normal) > 0 ? segment->tb : segment->ta;
}

cpVect cei_edge_normal(const cei_collider *edge) {
    return ((const cpSegmentShape *)edge->shape)->tn;
}

bool cei_edge_is_exposed(const ce_physics *world, const cei_collider *edge, cpVect normal,
                         cpShapeFilter filter) {
    const double facing = cpvdot(normal, cei_edge_normal(edge));
    if (edge->one_sided && facing < 0) return false;
    if (fabs(facing) > 1 - 1e-7) return true;
    const corner_search search = {edge, end_towards(edge, normal), normal, filter, true, true, 0};
    return find_lean(world, search) < 1e-4;
}

bool cei_edge_turns_away(const ce_physics *world, const cei_collider *edge, cpVect normal,
                         cpShapeFilter filter) {
    const cpVect face = cei_edge_normal(edge);
    const corner_search search = {edge, end_towards(edge, normal), face, filter, true, false, 0};
    return find_lean(world, search) < -1e-3;
}

bool cei_edge_meets_platform(const ce_physics *world, const cei_collider *edge, cpVect corner,
                             cpVect normal, cpShapeFilter filter) {
    return find_lean(world, (corner_search){edge, corner, normal, filter, false, true, 0}) > 0.5;
}
