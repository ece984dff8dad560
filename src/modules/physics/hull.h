/* Exact distances and sweeps between rounded convex shapes. Chipmunk has neither. */
#ifndef CEI_PHYSICS_HULL_H
#define CEI_PHYSICS_HULL_H

#include <ce/physics/collider.h>

#include <chipmunk/chipmunk_private.h>

/* A point, a segment or a polygon, padded by `radius`. Polygons run clockwise on the screen. */
typedef struct cei_hull {
    int count;
    double radius;
    cpVect points[CE_PHYSICS_CORNER_LIMIT];
} cei_hull;

/* Where two hulls are closest, or first touch. */
typedef struct cei_meeting {
    double distance; /* Below zero if they overlap. */
    double fraction; /* Of a sweep. */
    cpVect normal;   /* From the second towards the first. */
    cpVect point;    /* On the second. */
} cei_meeting;

/* In the world, as last cached. */
void cei_hull_of_shape(cei_hull *hull, const cpShape *shape);

/* Centred on the origin. The radius lies within the size. */
void cei_hull_of_box(cei_hull *hull, cpVect size, double radius);

void cei_hull_move(cei_hull *hull, cpVect by);

/* Moves each side inwards by `depth`, which is less than the hull's inner radius. */
void cei_hull_shrink(cei_hull *hull, double depth);

cpBB cei_hull_bounds(const cei_hull *hull);

/* The outward normal of the side from point `index` to the next. */
cpVect cei_hull_normal(const cei_hull *hull, int index);

/* Of its area, to full precision however far it is from the origin. */
cpVect cei_hull_centre(const cei_hull *hull);

/* Of the largest circle about `centre` that fits. */
double cei_hull_inner_radius(const cei_hull *hull, cpVect centre);

cei_meeting cei_hull_distance(const cei_hull *a, const cei_hull *b);

/* Whether `a`, which does not overlap `b`, meets it while moving by `delta`. */
bool cei_hull_sweep(const cei_hull *a, cpVect delta, const cei_hull *b, cei_meeting *meeting);

static inline cpVect cei_nearest_on_segment(cpVect point, cpVect from, cpVect to) {
    return cpveql(from, to) ? from : cpClosetPointOnSegment(point, from, to);
}

/* Whether `delta` goes into a surface by more than rounding could. */
static inline bool cei_goes_into(cpVect delta, cpVect normal) {
    return cpvdot(delta, normal) < -1e-7 * (fabs(delta.x) + fabs(delta.y));
}

static inline cpVect cei_vector(ce_vec2 v) {
    return cpv(v.x, v.y);
}

static inline ce_vec2 cei_vec2(cpVect v) {
    return (ce_vec2){(float)v.x, (float)v.y};
}

#endif
