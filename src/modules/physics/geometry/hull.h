/* Rounded convex shapes: their measures, and exact distances and straight sweeps between them. */
#ifndef CEI_PHYSICS_HULL_H
#define CEI_PHYSICS_HULL_H

#include "vector.h"

#include <ce/physics/collider.h>

/* A point, a segment or a polygon, padded by `radius`. Polygons run clockwise on the screen. */
typedef struct cei_hull {
    int count;
    double radius;
    cei_xy points[CE_PHYSICS_CORNER_LIMIT];
    cei_xy normals[CE_PHYSICS_CORNER_LIMIT]; /* Out of the side from each point to the next. */
} cei_hull;

/* Where two hulls are closest, or first touch. */
typedef struct cei_meeting {
    double distance; /* Below zero if they overlap. */
    double fraction; /* Of a sweep. */
    cei_xy normal;   /* From the second towards the first. */
    cei_xy point;    /* On the second. */
} cei_meeting;

typedef struct cei_mass {
    double mass;
    cei_xy centre;
    double moment; /* About that centre. */
} cei_mass;

void cei_hull_of_circle(cei_hull *hull, cei_xy centre, double radius);
void cei_hull_of_segment(cei_hull *hull, cei_xy from, cei_xy to, double radius);

/* Centred on the origin. The radius lies within the size. */
void cei_hull_of_box(cei_hull *hull, cei_xy size, double radius);

/* Call it once the points are set. */
void cei_hull_find_normals(cei_hull *hull);

void cei_hull_move(cei_hull *hull, cei_xy by);

/* Moves each side inwards by `depth`, which is less than the hull's inner radius. */
void cei_hull_shrink(cei_hull *hull, double depth);

cei_bounds cei_hull_bounds(const cei_hull *hull);

/* Of the area between its points, to full precision however far it is from the origin. */
cei_xy cei_hull_centre(const cei_hull *hull);

/* Of the largest circle about `centre` that fits. */
double cei_hull_inner_radius(const cei_hull *hull, cei_xy centre);

/* How far its furthest point is from `pivot`. The padding does not count: turning leaves it as it
 * is. */
double cei_hull_reach(const cei_hull *hull, cei_xy pivot);

/* mass.c. The hull has an area. */
cei_mass cei_hull_weigh(const cei_hull *hull, double density);

/* The two together. A part is taken away by giving it a negative mass and moment. */
cei_mass cei_mass_add(cei_mass a, cei_mass b);

cei_meeting cei_hull_distance(const cei_hull *a, const cei_hull *b);

/* Whether `a`, which does not overlap `b`, meets it while moving by `delta`. */
bool cei_hull_sweep(const cei_hull *a, cei_xy delta, const cei_hull *b, cei_meeting *meeting);

static inline cei_xy cei_hull_point_after(const cei_hull *hull, int index) {
    return hull->points[index + 1 < hull->count ? index + 1 : 0];
}

#endif
