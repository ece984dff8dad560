#include "hull.h"

/* Above the rounding of doubles anywhere in a world, and far below what a game can see. */
static const double rounding = 1e-8;

void cei_hull_of_circle(cei_hull *hull, cei_xy centre, double radius) {
    hull->count = 1;
    hull->radius = radius;
    hull->points[0] = centre;
    hull->normals[0] = CEI_ZERO;
}

void cei_hull_of_segment(cei_hull *hull, cei_xy from, cei_xy to, double radius) {
    hull->count = 2;
    hull->radius = radius;
    hull->points[0] = from;
    hull->points[1] = to;
    cei_hull_find_normals(hull);
}

void cei_hull_of_box(cei_hull *hull, cei_xy size, double radius) {
    hull->radius = cei_min(radius, cei_min(size.x, size.y) / 2);
    double x = size.x / 2 - hull->radius, y = size.y / 2 - hull->radius;
    if (x < 0.001) x = 0;
    if (y < 0.001) y = 0;
    hull->count = (x > 0 ? 2 : 1) * (y > 0 ? 2 : 1);
    hull->points[0] = (cei_xy){-x, -y};
    hull->points[1] = (cei_xy){x, x > 0 ? -y : y};
    hull->points[2] = (cei_xy){x, y};
    hull->points[3] = (cei_xy){-x, y};
    if (hull->count < 4) {
        cei_hull_find_normals(hull);
        return;
    }
    hull->normals[0] = (cei_xy){0, -1};
    for (int i = 1; i < 4; i++) hull->normals[i] = cei_perp(hull->normals[i - 1]);
}

void cei_hull_move(cei_hull *hull, cei_xy by) {
    for (int i = 0; i < hull->count; i++) hull->points[i] = cei_add(hull->points[i], by);
}

void cei_hull_find_normals(cei_hull *hull) {
    for (int i = 0; i < hull->count; i++) {
        const cei_xy side = cei_subtract(cei_hull_point_after(hull, i), hull->points[i]);
        hull->normals[i] = cei_normalize(cei_perp_back(side));
    }
}

void cei_hull_shrink(cei_hull *hull, double depth) {
    const double rest = depth - hull->radius;
    hull->radius = cei_max(-rest, 0);
    if (rest <= 0 || hull->count < 3) return;
    cei_xy before = hull->normals[hull->count - 1];
    for (int i = 0; i < hull->count; i++) {
        const cei_xy after = hull->normals[i];
        const double length = rest / cei_max(1 + cei_dot(before, after), rounding);
        hull->points[i] = cei_subtract(hull->points[i], cei_scale(cei_add(before, after), length));
        before = after;
    }
}

cei_bounds cei_hull_bounds(const cei_hull *hull) {
    cei_bounds bounds = CEI_NOWHERE;
    for (int i = 0; i < hull->count; i++) bounds = cei_bounds_include(bounds, hull->points[i]);
    return cei_bounds_grow(bounds, hull->radius);
}

cei_xy cei_hull_centre(const cei_hull *hull) {
    if (hull->count < 3) return cei_lerp(hull->points[0], hull->points[hull->count - 1], 0.5);
    const cei_xy origin = hull->points[0];
    cei_xy sum = CEI_ZERO;
    double area = 0;
    for (int i = 2; i < hull->count; i++) {
        const cei_xy a = cei_subtract(hull->points[i - 1], origin);
        const cei_xy b = cei_subtract(hull->points[i], origin);
        area += cei_cross(a, b);
        sum = cei_add(sum, cei_scale(cei_add(a, b), cei_cross(a, b)));
    }
    return cei_add(origin, (cei_xy){sum.x / (3 * area), sum.y / (3 * area)});
}

double cei_hull_reach(const cei_hull *hull, cei_xy pivot) {
    double most = 0;
    for (int i = 0; i < hull->count; i++)
        most = cei_max(most, cei_length_squared(cei_subtract(hull->points[i], pivot)));
    return cei_sqrt(most);
}

double cei_hull_inner_radius(const cei_hull *hull, cei_xy centre) {
    if (hull->count < 3) return hull->radius;
    double least = INFINITY;
    for (int i = 0; i < hull->count; i++)
        least = cei_min(least, cei_dot(cei_subtract(hull->points[i], centre), hull->normals[i]));
    return least + hull->radius;
}

/* How far the hull's points reach against `axis`, measured from `origin`. */
static double lowest(const cei_hull *hull, cei_xy origin, cei_xy axis) {
    double least = INFINITY;
    for (int i = 0; i < hull->count; i++)
        least = cei_min(least, cei_dot(cei_subtract(hull->points[i], origin), axis));
    return least;
}

/* Tries the sides of `b`, and a segment's ends, as separating axes. `sign` is -1 if the two come
 * swapped. */
static void find_axis(const cei_hull *a, const cei_hull *b, double sign, cei_meeting *best) {
    if (b->count < 2) return;
    for (int i = 0; i < (b->count == 2 ? 4 : b->count); i++) {
        cei_xy axis = b->normals[i % b->count];
        if (i >= b->count) axis = cei_perp_back(axis);
        const double distance = lowest(a, b->points[i % b->count], axis);
        if (distance <= best->distance) continue;
        best->distance = distance;
        best->normal = cei_scale(axis, sign);
    }
}

/* The closest points of two outlines so far. */
typedef struct closest_pair {
    double distance_squared;
    cei_xy points[2];
} closest_pair;

static void find_closest(const cei_hull *a, const cei_hull *b, int swapped, closest_pair *best) {
    for (int side = 0; side < b->count; side++) {
        for (int i = 0; i < a->count; i++) {
            const cei_xy nearest = cei_nearest_on_segment(a->points[i], b->points[side],
                                                          cei_hull_point_after(b, side));
            const double distance_squared = cei_length_squared(cei_subtract(a->points[i], nearest));
            if (distance_squared >= best->distance_squared) continue;
            best->distance_squared = distance_squared;
            best->points[swapped] = a->points[i];
            best->points[!swapped] = nearest;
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
        const double distance = cei_sqrt(pair.distance_squared);
        if (distance > cei_max(meeting.distance, 0) + rounding)
            meeting.normal = cei_scale(cei_subtract(pair.points[0], pair.points[1]), 1 / distance);
        meeting.distance = distance;
    }
    meeting.distance -= a->radius + b->radius;
    meeting.point = cei_add(pair.points[1], cei_scale(meeting.normal, b->radius));
    return meeting;
}

/* Sweeps the corners of `a` against the sides of `b`. */
static bool sweep_sides(const cei_hull *a, cei_xy delta, const cei_hull *b, cei_meeting *best) {
    bool found = false;
    for (int side = 0; b->count > 1 && side < b->count; side++) {
        const cei_xy normal = b->normals[side], start = b->points[side];
        if (!cei_goes_into(delta, normal)) continue;
        const double height = lowest(a, start, normal), gap = height - a->radius - b->radius;
        const double fraction = cei_max(gap, 0) / -cei_dot(delta, normal);
        if (gap < -rounding || fraction >= best->fraction) continue;

        const cei_xy tangent = cei_perp(normal);
        const double length = cei_dot(cei_subtract(cei_hull_point_after(b, side), start), tangent);
        for (int i = 0; i < a->count; i++) {
            const cei_xy corner = cei_subtract(a->points[i], start);
            const double along = cei_dot(cei_add(corner, cei_scale(delta, fraction)), tangent);
            if (cei_dot(corner, normal) > height + rounding) continue;
            if (along < -rounding || along > length + rounding) continue;
            const cei_xy on_side = cei_add(start, cei_scale(tangent, along));
            *best =
                (cei_meeting){0, fraction, normal, cei_add(on_side, cei_scale(normal, b->radius))};
            found = true;
        }
    }
    return found;
}

static void sweep_corners(const cei_hull *a, cei_xy delta, const cei_hull *b, cei_meeting *best) {
    const double radius = a->radius + b->radius, length = cei_length(delta);
    if (radius <= 0 || length <= 0) return;
    const cei_xy way = cei_scale(delta, 1 / length);
    for (int i = 0; i < a->count; i++) {
        for (int j = 0; j < b->count; j++) {
            const cei_xy apart = cei_subtract(a->points[i], b->points[j]);
            const double ahead = -cei_dot(apart, way), aside = cei_cross(apart, way);
            if (ahead <= 0 || fabs(aside) >= radius - rounding) continue;
            const double travel = cei_max(ahead - cei_sqrt(radius * radius - aside * aside), 0);
            if (travel >= best->fraction * length) continue;
            const cei_xy normal = cei_normalize(cei_add(apart, cei_scale(way, travel)));
            *best = (cei_meeting){0, travel / length, normal,
                                  cei_add(b->points[j], cei_scale(normal, b->radius))};
        }
    }
}

bool cei_hull_sweep(const cei_hull *a, cei_xy delta, const cei_hull *b, cei_meeting *meeting) {
    *meeting = (cei_meeting){.fraction = 1 + rounding};
    sweep_sides(a, delta, b, meeting);
    if (sweep_sides(b, cei_negate(delta), a, meeting)) {
        meeting->normal = cei_negate(meeting->normal);
        meeting->point = cei_add(meeting->point, cei_scale(delta, meeting->fraction));
    }
    sweep_corners(a, delta, b, meeting);
    return meeting->fraction <= 1;
}
