#include "edges.h"

#include <stdlib.h>

#define UNPLACED UINT32_MAX

static bool is_polygon(const cei_edge *edge) {
    return edge->piece->surface.sensor && !edge->piece->line;
}

int cei_point_compare(cei_xy a, cei_xy b) {
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

int cei_edge_compare(const cei_edge *a, const cei_edge *b) {
    const int order = cei_point_compare(a->from, b->from);
    return order ? order : cei_point_compare(a->to, b->to);
}

void cei_edge_get_hull(const cei_edge *edge, cei_hull *hull) {
    hull->radius = 0;
    if (is_polygon(edge)) {
        hull->count = (int)edge->piece->count;
        for (int i = 0; i < hull->count; i++) hull->points[i] = cei_vector(edge->piece->points[i]);
        cei_hull_find_normals(hull);
        return;
    }
    hull->count = 2;
    hull->points[0] = edge->from;
    hull->points[1] = edge->to;
    hull->normals[0] = edge->normal;
    hull->normals[1] = cei_negate(edge->normal);
}

static int compare_pointed_to(const void *first, const void *second) {
    const cei_edge *a = *(const cei_edge *const *)first, *b = *(const cei_edge *const *)second;
    const int order = cei_edge_compare(a, b);
    return order ? order : (a > b) - (a < b);
}

static bool are_the_same(const cei_edge *a, const cei_edge *b) {
    return cei_edge_compare(a, b) == 0 &&
           (is_polygon(a) || is_polygon(b)
                ? cei_pieces_match(a->piece, b->piece)
                : cei_surfaces_match(&a->piece->surface, &b->piece->surface));
}

/* Gives each edge that `old` has too its index there, and the others UNPLACED. */
static ce_result match(const ce_allocator *allocator, const cei_edge_list *edges,
                       const cei_edge_set *old, uint32_t *places) {
    const cei_edge **sorted = ce_resize(allocator, NULL, old->count * sizeof *sorted);
    if (!sorted) return CE_ERROR_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < old->count; i++)
        if (old->items[i].piece) sorted[count++] = &old->items[i];
    qsort(sorted, count, sizeof *sorted, compare_pointed_to);
    for (size_t i = 0, at = 0; i < edges->count; i++) {
        while (at < count && cei_edge_compare(sorted[at], &edges->items[i]) < 0) at++;
        const bool same = at < count && are_the_same(sorted[at], &edges->items[i]);
        places[i] = same ? (uint32_t)(sorted[at++] - old->items) : UNPLACED;
    }
    ce_free(allocator, sorted);
    return CE_OK;
}

static void put(cei_edge_set *set, size_t place, cei_edge edge, uint32_t serial) {
    edge.normal = cei_normalize(cei_perp_back(cei_subtract(edge.to, edge.from)));
    edge.serial = serial;
    set->items[place] = edge;
    set->catalog.boxes[place] = cei_tree_box_of(
        is_polygon(&edge) ? cei_piece_bounds(edge.piece)
                          : cei_bounds_include(cei_bounds_around(edge.from, 0), edge.to));
    ++*(edge.piece->surface.sensor ? &set->sensor_count : &set->solid_count);
}

/* With no `places`, all are new. */
static cei_edge_set *arrange(const ce_allocator *allocator, const cei_edge_list *edges,
                             const uint32_t *places, const cei_edge_set *old, uint32_t serial) {
    size_t count = edges->count;
    for (size_t i = 0; places && i < edges->count; i++)
        if (places[i] != UNPLACED && places[i] >= count) count = places[i] + 1;
    cei_edge_set *set =
        ce_allocate(allocator, sizeof *set + count * (sizeof(cei_edge) + sizeof(cei_tree_box)));
    if (!set) return NULL;
    set->users = 1;
    set->count = set->catalog.count = count;
    set->catalog.boxes = (cei_tree_box *)(set->items + count);
    for (size_t i = 0; i < count; i++) set->catalog.boxes[i] = CEI_NO_BOX;

    for (size_t i = 0; places && i < edges->count; i++)
        if (places[i] != UNPLACED)
            put(set, places[i], edges->items[i], old->items[places[i]].serial);
    for (size_t i = 0, place = 0; i < edges->count; i++) {
        if (places && places[i] != UNPLACED) continue;
        while (set->items[place].piece) place++;
        put(set, place, edges->items[i], serial);
    }
    return set;
}

ce_result cei_edge_set_make(const ce_allocator *allocator, cei_piece_set *pieces,
                            const cei_edge_list *edges, const cei_edge_set *old, uint32_t serial,
                            cei_edge_set **set) {
    *set = NULL;
    uint32_t *places = old ? ce_resize(allocator, NULL, edges->count * sizeof *places) : NULL;
    if (!old || (places && match(allocator, edges, old, places) == CE_OK))
        *set = arrange(allocator, edges, places, old, serial);
    ce_free(allocator, places);
    if (!*set) return CE_ERROR_MEMORY;
    (*set)->pieces = pieces;
    pieces->users++;
    return cei_catalog_finish(&(*set)->catalog, allocator);
}

void cei_edge_set_release(const ce_allocator *allocator, cei_edge_set *set) {
    if (!set || --set->users) return;
    cei_piece_set_release(allocator, set->pieces);
    ce_free(allocator, set->catalog.tree.nodes.items);
    ce_free(allocator, set);
}
