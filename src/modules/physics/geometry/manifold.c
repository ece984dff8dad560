/* The side that separates two hulls best becomes a flat, and the side of the other that faces it is
 * clipped to that. */
#include "manifold.h"

/* The first hull's side is used unless the second's is better by this, so that two that lie flat on
 * each other do not take turns. */
static const double preference = 0.005;

/* Square corners that overlap by less than this slide past each other. A crate would otherwise
 * catch on the next of a row of boxes. */
static const double graze = 0.04;

typedef struct axis {
    int side;
    double gap; /* Between the points, without the padding. */
} axis;

static axis find_axis(const cei_hull *a, const cei_hull *b) {
    axis best = {0, -INFINITY};
    for (int side = 0; side < a->count; side++) {
        double least = INFINITY;
        for (int i = 0; i < b->count; i++)
            least = cei_min(least,
                            cei_dot(cei_subtract(b->points[i], a->points[side]), a->normals[side]));
        best.side = least > best.gap ? side : best.side;
        best.gap = cei_max(least, best.gap);
    }
    return best;
}

/* `on_b` is a point of `b`, which is `distance` along the normal from a point of `a`. */
static bool meet_at(const cei_hull *a, const cei_hull *b, cei_xy on_b, cei_xy normal,
                    double distance, cei_manifold *manifold) {
    const double gap = distance - a->radius - b->radius;
    manifold->count = 1;
    manifold->normal = normal;
    manifold->points[0] = cei_subtract(on_b, cei_scale(normal, b->radius + gap / 2));
    manifold->gaps[0] = gap;
    return gap <= CEI_MARGIN;
}

/* `usual` is the normal if the two points coincide. */
static bool meet_corners(const cei_hull *a, const cei_hull *b, cei_xy on_a, cei_xy on_b,
                         cei_xy usual, cei_manifold *manifold) {
    const cei_xy apart = cei_subtract(on_b, on_a);
    const double square = cei_length_squared(apart), reach = a->radius + b->radius + CEI_MARGIN;
    if (square > reach * reach) return false;
    const double distance = cei_sqrt(square);
    return meet_at(a, b, on_b, distance > 1e-9 ? cei_scale(apart, 1 / distance) : usual, distance,
                   manifold);
}

static bool meet_circle(const cei_hull *a, const cei_hull *circle, cei_manifold *manifold) {
    const cei_xy centre = circle->points[0];
    if (a->count == 1)
        return meet_corners(a, circle, a->points[0], centre, (cei_xy){0, -1}, manifold);
    const axis best = find_axis(a, circle);
    const cei_xy from = a->points[best.side], to = cei_hull_point_after(a, best.side);
    const cei_xy normal = a->normals[best.side], along = cei_perp(normal);
    if (best.gap > -1e-9) {
        if (cei_dot(cei_subtract(centre, from), along) < 0)
            return meet_corners(a, circle, from, centre, normal, manifold);
        if (cei_dot(cei_subtract(centre, to), along) > 0)
            return meet_corners(a, circle, to, centre, normal, manifold);
    }
    return meet_at(a, circle, centre, normal, best.gap, manifold);
}

bool cei_manifold_clip(const cei_flat *flat, const cei_hull *hull, int side,
                       cei_manifold *manifold) {
    const cei_xy normal = flat->normal, along = cei_perp(normal);
    const cei_xy start = cei_subtract(cei_hull_point_after(hull, side), flat->origin);
    const cei_xy end = cei_subtract(hull->points[side], flat->origin);
    const cei_xy low = {cei_dot(start, along), cei_dot(start, normal)};
    const cei_xy high = {cei_dot(end, along), cei_dot(end, normal)};
    if (high.x < flat->from || low.x > flat->to) return false;

    const double slope = high.x - low.x > 1e-9 ? (high.y - low.y) / (high.x - low.x) : 0;
    const double across[] = {cei_max(low.x, flat->from), cei_min(high.x, flat->to)};
    const double heights[] = {low.y + slope * (across[0] - low.x),
                              high.y - slope * (high.x - across[1])};
    manifold->normal = normal;
    for (int i = 0; i < 2; i++) {
        const double gap = heights[i] - flat->radius - hull->radius;
        const cei_xy offset =
            cei_add(cei_scale(along, across[i]), cei_scale(normal, flat->radius + gap / 2));
        manifold->points[i] = cei_add(flat->origin, offset);
        manifold->gaps[i] = gap;
    }
    manifold->count = 2;
    if (across[1] - across[0] > 0.01) return true;
    const int deepest = cei_manifold_deepest(manifold);
    manifold->points[0] = manifold->points[deepest];
    manifold->gaps[0] = manifold->gaps[deepest];
    manifold->count = 1;
    return true;
}

static int find_facing_side(const cei_hull *hull, cei_xy normal) {
    int best = 0;
    double least = INFINITY;
    for (int i = 0; i < hull->count; i++) {
        const double facing = cei_dot(hull->normals[i], normal);
        best = facing < least ? i : best;
        least = cei_min(facing, least);
    }
    return best;
}

/* Whether two sides that do not cross are closest at an end of each, which are then the `ends`. */
static bool find_nearest_ends(const cei_xy sides[2][2], cei_xy ends[2]) {
    double least = INFINITY;
    bool found = false;
    for (int i = 0; i < 4; i++) {
        const int own = i / 2;
        const cei_xy end = sides[own][i % 2], *other = sides[!own];
        const cei_xy nearest = cei_nearest_on_segment(end, other[0], other[1]);
        const double square = cei_length_squared(cei_subtract(end, nearest));
        if (square >= least) continue;
        least = square;
        found = cei_equal(nearest, other[0]) || cei_equal(nearest, other[1]);
        ends[own] = end;
        ends[!own] = nearest;
    }
    return found;
}

static bool only_grazes(const cei_flat *flat, const cei_xy side[2]) {
    const cei_xy along = cei_perp(flat->normal);
    const double low = cei_dot(cei_subtract(side[1], flat->origin), along);
    const double high = cei_dot(cei_subtract(side[0], flat->origin), along);
    const double overlap = cei_min(high, flat->to) - cei_max(low, 0);
    return overlap < graze && 2 * overlap < cei_min(flat->to, high - low);
}

static bool meet_side(const cei_hull *a, axis best, const cei_hull *b, cei_manifold *manifold) {
    const cei_xy normal = a->normals[best.side];
    const int facing = find_facing_side(b, normal);
    const cei_xy sides[2][2] = {{a->points[best.side], cei_hull_point_after(a, best.side)},
                                {b->points[facing], cei_hull_point_after(b, facing)}};
    const double length = cei_dot(cei_subtract(sides[0][1], sides[0][0]), cei_perp(normal));
    const cei_flat flat = {sides[0][0], normal, 0, length, a->radius};
    const bool rounded = a->radius + b->radius > 0;
    if (!rounded && only_grazes(&flat, sides[1])) return false;

    const bool clipped = cei_manifold_clip(&flat, b, facing, manifold);
    cei_xy ends[2];
    if (rounded && best.gap > -1e-9 && find_nearest_ends(sides, ends)) {
        const cei_xy way = cei_normalize(cei_subtract(ends[1], ends[0]));
        if (!clipped || cei_dot(way, normal) < 0.9999)
            return meet_corners(a, b, ends[0], ends[1], normal, manifold);
    }
    return clipped && cei_manifold_gap(manifold) <= CEI_MARGIN;
}

/* For a manifold that was found with the hulls swapped. */
static bool turn_round(cei_manifold *manifold) {
    manifold->normal = cei_negate(manifold->normal);
    if (manifold->count == 2) {
        *manifold = (cei_manifold){2,
                                   manifold->normal,
                                   {manifold->points[1], manifold->points[0]},
                                   {manifold->gaps[1], manifold->gaps[0]}};
    }
    return true;
}

bool cei_manifold_find(const cei_hull *a, const cei_hull *b, cei_manifold *manifold) {
    if (b->count == 1) return meet_circle(a, b, manifold);
    if (a->count == 1) return meet_circle(b, a, manifold) && turn_round(manifold);
    const double reach = a->radius + b->radius + CEI_MARGIN;
    const axis of_a = find_axis(a, b);
    if (of_a.gap > reach) return false;
    const axis of_b = find_axis(b, a);
    if (of_b.gap > reach) return false;
    if (of_b.gap <= of_a.gap + preference) return meet_side(a, of_a, b, manifold);
    return meet_side(b, of_b, a, manifold) && turn_round(manifold);
}
