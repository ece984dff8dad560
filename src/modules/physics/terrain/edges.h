/* The edges of a terrain's outline, which are what collides, and its sensors. */
#ifndef CEI_PHYSICS_EDGES_H
#define CEI_PHYSICS_EDGES_H

#include "pieces.h"

#include "modules/physics/geometry/hull.h"

/* A sensor that is a polygon is listed as one edge, its first side, which stands for all of it. */
typedef struct cei_edge {
    cei_xy from, to;
    cei_xy normal;          /* The side that is open, if only one is. */
    const cei_piece *piece; /* NULL in a place that is not in use. */
    uint32_t serial;        /* Of the edit that made it. */
} cei_edge;

typedef CE_ARRAY(cei_edge) cei_edge_list;

/* It never changes, so snapshots share it. An edge that an edit leaves as it is has the same index
 * in the new set, and so keeps its contacts. NULL stands for the set of no pieces. */
typedef struct cei_edge_set {
    size_t users;
    cei_piece_set *pieces;
    cei_catalog catalog;
    size_t solid_count, sensor_count;
    size_t count;
    cei_edge items[];
} cei_edge_set;

/* Makes the set that follows `old`. `edges` are in the order of cei_edge_compare(). Release it even
 * after a failure. */
ce_result cei_edge_set_make(const ce_allocator *allocator, cei_piece_set *pieces,
                            const cei_edge_list *edges, const cei_edge_set *old, uint32_t serial,
                            cei_edge_set **set);
void cei_edge_set_release(const ce_allocator *allocator, cei_edge_set *set);

/* NULL if it has none there. */
static inline const cei_edge *cei_edge_at(const cei_edge_set *set, size_t index) {
    return set && index < set->count && set->items[index].piece ? &set->items[index] : NULL;
}

int cei_point_compare(cei_xy a, cei_xy b);
int cei_edge_compare(const cei_edge *a, const cei_edge *b);
void cei_edge_get_hull(const cei_edge *edge, cei_hull *hull);

#endif
