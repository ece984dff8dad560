/* The one or two points at which two hulls press on each other, or are about to. */
#ifndef CEI_PHYSICS_MANIFOLD_H
#define CEI_PHYSICS_MANIFOLD_H

#include "hull.h"

/* Hulls get contact points while they are still this far apart, so that the solver can stop them
 * before they overlap. */
#define CEI_MARGIN 0.5

typedef struct cei_manifold {
    int count;
    cei_xy normal;    /* From the first hull towards the second. */
    cei_xy points[2]; /* Half way between the two, in order along cei_perp(normal). */
    double gaps[2];   /* Below zero in an overlap. One of two may be above the margin. */
} cei_manifold;

/* A stretch of a line, measured from `origin` along cei_perp(normal), and padded by `radius`. */
typedef struct cei_flat {
    cei_xy origin, normal;
    double from, to, radius;
} cei_flat;

/* Returns whether they are within the margin. */
bool cei_manifold_find(const cei_hull *a, const cei_hull *b, cei_manifold *manifold);

/* The points at which a side of a hull lies over a flat, at any distance. A circle has one side.
 * Returns whether any of it does. */
bool cei_manifold_clip(const cei_flat *flat, const cei_hull *hull, int side,
                       cei_manifold *manifold);

/* The index of the point with the least gap. */
static inline int cei_manifold_deepest(const cei_manifold *manifold) {
    return manifold->count == 2 && manifold->gaps[1] < manifold->gaps[0];
}

static inline double cei_manifold_gap(const cei_manifold *manifold) {
    return manifold->gaps[cei_manifold_deepest(manifold)];
}

#endif
