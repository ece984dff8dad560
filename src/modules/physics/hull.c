#include "hull.h"

/* Above the rounding of doubles anywhere in a world, and far below what a game can see. */
static const double rounding = 1e-8;

void cei_hull_of_shape(cei_hull *hull, const cpShape *shape) {
    if (shape->klass->type == CP_CIRCLE_SHAPE) {
        const cpCircleShape *circle = (const cpCircleShape *)shape;
        hull->count = 1;
        hull->radius = circle->r;
        hull->points[0] = circle->tc;
    } else if (shape->klass->type == CP_SEGMENT_SHAPE) {
        const cpSegmentShape *segment = (const cpSegmentShape *)shape;
        hull->count = 2;
        hull->radius = segment->r;
        hull->points[0] = segment->ta;
        hull->points[1] = segment->tb;
    } else {
        const cpPolyShape *polygon = (const cpPolyShape *)shape;
        hull->count = polygon->count;
        hull->radius = polygon->r;
        for (int i = 0; i < polygon->count; i++) hull->points[i] = polygon->planes[i].v0;
    }
}

void cei_hull_of_box(cei_hull *hull, cpVect size, double radius) {
    hull->radius = fmin(radius, fmin(size.x, size.y) / 2);
    double x = size.x / 2 - hull->radius, y = size.y / 2 - hull->radius;
    if (x < 0.001) x = 0;
    if (y < 0.001) y = 0;
    hull->count = (x > 0 ? 2 : 1) * (y > 0 ? 2 : 1);
    hull->points[0] = cpv(-x, -y);
    hull->points[1] = cpv(x, x > 0 ? -y : y);
    hull->points[2] = cpv(x, y);
    hull->points[3] = cpv(-x, y);
}

void cei_hull_move(cei_hull *hull, cpVect by) {
    for (int i = 0; i < hull->count; i++) hull->points[i] = cpvadd(hull->points[i], by);
}

static cpVect point_after(const cei_hull *hull, int index) {
    return hull->points[index + 1 < hull->count ? index + 1 : 0];
}

cpVect cei_hull_normal(const cei_hull *hull, int index) {
    return cpvnormalize(cpvrperp(cpvsub(point_after(hull, index), hull->points[index])));
}

void cei_hull_shrink(cei_hull *hull, double depth) {
    const double rest = depth - hull->radius;
    hull->radius = fmax(-rest, 0);
    if (rest <= 0 || hull->count < 3) return;
    const cei_hull old = *hull;
    cpVect before = cei_hull_normal(&old, old.count - 1);
    for (int i = 0; i < old.count; i++) {
        const cpVect after = cei_hull_normal(&old, i);
        const double length = rest / fmax(1 + cpvdot(before, after), rounding);
        hull->points[i] = cpvsub(old.points[i], cpvmult(cpvadd(before, after), length));
        before = after;
    }
}

cpBB cei_hull_bounds(const cei_hull *hull) {
    cpBB bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < hull->count; i++)
        bounds = cpBBMerge(bounds, cpBBNewForCircle(hull->points[i], hull->radius));
    return bounds;
}

cpVect cei_hull_centre(const cei_hull *hull) {
    if (hull->count < 3) return cpvlerp(hull->points[0], hull->points[hull->count - 1], 0.5);
    cei_hull near = *hull;
    cei_hull_move(&near, cpvneg(hull->points[0]));
    return cpvadd(hull->points[0], cpCentroidForPoly(near.count, near.points));
}

double cei_hull_inner_radius(const cei_hull *hull, cpVect centre) {
    if (hull->count < 3) return hull->radius;
    double least = INFINITY;
    for (int i = 0; i < hull->count; i++)
        least = fmin(least, cpvdot(cpvsub(hull->points[i], centre), cei_hull_normal(hull, i)));
    return least + hull->radius;
}

/* How far the hull's points reach against `axis`, measured from `origin`. */
static double lowest(const cei_hull *hull, cpVect origin, cpVect axis) {
    double least = INFINITY;
    for (int i = 0; i < hull->count; i++)
        least = cpfmin(least, cpvdot(cpvsub(hull->points[i], origin), axis));
    return least;
}

/* Tries the sides of `b`, and a segment's ends, as separating axes. `sign` is -1 if the two come
 * swapped. */
static void find_axis(const cei_hull *a, const cei_hull *b, double sign, cei_meeting *best) {
    if (b->count < 2) return;
    for (int i = 0; i < (b->count == 2 ? 4 : b->count); i++) {
        cpVect axis = cei_hull_normal(b, i % b->count);
        if (i >= b->count) axis = cpvrperp(axis);
        const double distance = lowest(a, b->points[i % b->count], axis);
        if (distance <= best->distance) continue;
        best->distance = distance;
        best->normal = cpvmult(axis, sign);
    }
}

/* The closest points of two outlines so far. */
typedef struct closest_pair {
    double distance_squared;
    cpVect points[2];
} closest_pair;

static void find_closest(const cei_hull *a, const cei_hull *b, int swapped, closest_pair *best) {
    for (int side = 0; side < b->count; side++) {
        for (int i = 0; i < a->count; i++) {
            const cpVect near =
                cei_nearest_on_segment(a->points[i], b->points[side], point_after(b, side));
            const double distance_squared = cpvdistsq(a->points[i], near);
            if (distance_squared >= best->distance_squared) continue;
            best->distance_squared = distance_squared;
            best->points[swapped] = a->points[i];
            best->points[!swapped] = near;
        }
    }
}

cei_meeting cei_hull_distance(const cei_hull *a, const cei_hull *b) {
    cei_meeting meeting = {.distance = -INFINITY, .normal = {0, -1}};
    find_axis(a, b, 1, &meeting);
    find_axis(b, a, -1, &meeting);
    closest_pair pair = {.distance_squared = INFINITY};
    find_closest(a, b, 0, &pair);
    find_closest(b, a, 1, &pair);

    if (meeting.distance > 0 || (a->count == 1 && b->count == 1)) {
        const double distance = sqrt(pair.distance_squared);
        if (distance > fmax(meeting.distance, 0) + rounding)
            meeting.normal = cpvmult(cpvsub(pair.points[0], pair.points[1]), 1 / distance);
        meeting.distance = distance;
    }
    meeting.distance -= a->radius + b->radius;
    meeting.point = cpvadd(pair.points[1], cpvmult(meeting.normal, b->radius));
    return meeting;
}

/* Sweeps the corners of `a` against the sides of `b`. */
static bool sweep_sides(const cei_hull *a, cpVect delta, const cei_hull *b, cei_meeting *best) {
    bool found = false;
    for (int side = 0; b->count > 1 && side < b->count; side++) {
        const cpVect normal = cei_hull_normal(b, side), start = b->points[side];
        if (!cei_goes_into(delta, normal)) continue;
        const double height = lowest(a, start, normal), gap = height - a->radius - b->radius;
        const double fraction = fmax(gap, 0) / -cpvdot(delta, normal);
        if (gap < -rounding || fraction >= best->fraction) continue;

        const cpVect tangent = cpvperp(normal);
        const double length = cpvdot(cpvsub(point_after(b, side), start), tangent);
        for (int i = 0; i < a->count; i++) {
            const cpVect corner = cpvsub(a->points[i], start);
            const double along = cpvdot(cpvadd(corner, cpvmult(delta, fraction)), tangent);
            if (cpvdot(corner, normal) > height + rounding) continue;
            if (along < -rounding || along > length + rounding) continue;
            const cpVect on_side = cpvadd(start, cpvmult(tangent, along));
            *best = (cei_meeting){0, fraction, normal, cpvadd(on_side, cpvmult(normal, b->radius))};
            found = true;
        }
    }
    return found;
}

static void sweep_corners(const cei_hull *a, cpVect delta, const cei_hull *b, cei_meeting *best) {
    const double radius = a->radius + b->radius, length = cpvlength(delta);
    if (radius <= 0 || length <= 0) return;
    const cpVect way = cpvmult(delta, 1 / length);
    for (int i = 0; i < a->count; i++) {
        for (int j = 0; j < b->count; j++) {
            const cpVect apart = cpvsub(a->points[i], b->points[j]);
            const double ahead = -cpvdot(apart, way), aside = cpvcross(apart, way);
            if (ahead <= 0 || fabs(aside) >= radius - rounding) continue;
            const double travel = fmax(ahead - sqrt(radius * radius - aside * aside), 0);
            if (travel >= best->fraction * length) continue;
            const cpVect normal = cpvnormalize(cpvadd(apart, cpvmult(way, travel)));
            *best = (cei_meeting){0, travel / length, normal,
                                  cpvadd(b->points[j], cpvmult(normal, b->radius))};
        }
    }
}

bool cei_hull_sweep(const cei_hull *a, cpVect delta, const cei_hull *b, cei_meeting *meeting) {
    *meeting = (cei_meeting){.fraction = 1 + rounding};
    sweep_sides(a, delta, b, meeting);
    if (sweep_sides(b, cpvneg(delta), a, meeting)) {
        meeting->normal = cpvneg(meeting->normal);
        meeting->point = cpvadd(meeting->point, cpvmult(delta, meeting->fraction));
    }
    sweep_corners(a, delta, b, meeting);
    return meeting->fraction <= 1;
}
