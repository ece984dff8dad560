#include "corners.h"

typedef struct corner_search {
    const cei_edge *edge;
    cei_xy corner, direction;
    bool solids, platforms; /* Which neighbours count. */
    double lean; /* The cosine between `direction` and the neighbour that is most in line. */
} corner_search;

static void lean_towards(void *self, const cei_terrain *terrain, const cei_edge *other) {
    (void)terrain;
    corner_search *search = self;
    const cei_surface *surface = &other->piece->surface;
    if (other == search->edge || surface->sensor ||
        !(surface->one_way ? search->platforms : search->solids))
        return;
    const cei_xy nearest = cei_nearest_on_segment(search->corner, other->from, other->to);
    if (!cei_near(nearest, search->corner, 2 * CEI_SEAM)) return;
    for (int end = 0; end < 2; end++) {
        const cei_xy way = cei_subtract(end ? other->to : other->from, nearest);
        if (cei_length(way) > 2 * CEI_SEAM)
            search->lean = cei_max(search->lean, cei_dot(cei_normalize(way), search->direction));
    }
}

static double find_lean(const cei_terrains *terrains, ce_physics_filter filter,
                        corner_search corner) {
    const cei_search search = {cei_bounds_around(corner.corner, 2 * CEI_SEAM),
                               .sieve.filter = filter};
    corner.lean = -1;
    cei_terrains_search_edges(terrains, &search, lean_towards, &corner);
    return corner.lean;
}

static cei_xy end_towards(const cei_edge *edge, cei_xy normal) {
    return cei_dot(cei_subtract(edge->to, edge->from), normal) > 0 ? edge->to : edge->from;
}

bool cei_edge_is_exposed(const cei_terrains *terrains, const cei_edge *edge, cei_xy normal,
                         ce_physics_filter filter) {
    const double facing = cei_dot(normal, edge->normal);
    if (edge->piece->surface.one_sided && facing < 0) return false;
    if (fabs(facing) > 1 - 1e-7) return true;
    const corner_search search = {edge, end_towards(edge, normal), normal, true, true, 0};
    return find_lean(terrains, filter, search) < 1e-4;
}

bool cei_edge_turns_away(const cei_terrains *terrains, const cei_edge *edge, cei_xy normal,
                         ce_physics_filter filter) {
    const corner_search search = {edge, end_towards(edge, normal), edge->normal, true, false, 0};
    return find_lean(terrains, filter, search) < -1e-3;
}

bool cei_edge_meets_platform(const cei_terrains *terrains, const cei_edge *edge, cei_xy corner,
                             cei_xy normal, ce_physics_filter filter) {
    return find_lean(terrains, filter, (corner_search){edge, corner, normal, false, true, 0}) > 0.5;
}
