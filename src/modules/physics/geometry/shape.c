#include "shape.h"

#include "modules/physics/common/values.h"

static const double least_size = 0.1;

ce_physics_shape ce_physics_circle(float radius) {
    return (ce_physics_shape){.kind = CE_PHYSICS_CIRCLE, .radius = radius};
}

ce_physics_shape ce_physics_box(float width, float height) {
    return (ce_physics_shape){.kind = CE_PHYSICS_BOX, .size = {width, height}};
}

ce_physics_shape ce_physics_polygon(const ce_vec2 *points, size_t count) {
    return (ce_physics_shape){.kind = CE_PHYSICS_POLYGON, .points = points, .point_count = count};
}

ce_physics_shape ce_physics_segment(ce_vec2 from, ce_vec2 to, float radius) {
    return (ce_physics_shape){.kind = CE_PHYSICS_SEGMENT, .from = from, .to = to, .radius = radius};
}

ce_physics_shape ce_physics_capsule(float width, float height) {
    ce_physics_shape shape = ce_physics_box(width, height);
    shape.radius = (width < height ? width : height) / 2;
    return shape;
}

/* Whether the way from `a` over `b` to `c` bends clockwise by more than rounding could. */
static bool bends(cei_xy a, cei_xy b, cei_xy c) {
    return cei_cross(cei_subtract(b, a), cei_subtract(c, a)) > 1e-4 * cei_apart(a, c);
}

/* Andrew's monotone chain. It winds the points, and drops those that repeat or lie in line. */
static void wrap(const cei_xy *points, int count, cei_hull *hull) {
    cei_xy sorted[CE_PHYSICS_CORNER_LIMIT], chain[2 * CE_PHYSICS_CORNER_LIMIT];
    for (int i = 0; i < count; i++) {
        const cei_xy point = points[i];
        int at = i;
        for (; at > 0 && (sorted[at - 1].x != point.x ? sorted[at - 1].x > point.x
                                                      : sorted[at - 1].y > point.y);
             at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = point;
    }
    int length = 0;
    for (int back = 0; back < 2; back++) {
        const int start = length;
        for (int i = 0; i < count; i++) {
            const cei_xy point = sorted[back ? count - 1 - i : i];
            while (length >= start + 2 && !bends(chain[length - 2], chain[length - 1], point))
                length--;
            chain[length++] = point;
        }
        length--; /* The other half starts with it. */
    }
    hull->count = length < count ? length : count;
    for (int i = 0; i < hull->count; i++) hull->points[i] = chain[i];
    cei_hull_find_normals(hull);
}

static ce_result check_size(double size, const char *what) {
    return cei_check_range(size, least_size, CE_PHYSICS_EXTENT, what);
}

static ce_result polygon_to_hull(const ce_physics_shape *shape, cei_hull *hull) {
    CE_TRY(cei_check_range((double)shape->point_count, 3, CE_PHYSICS_CORNER_LIMIT,
                           "the number of the polygon's points"));
    CEI_REQUIRE_AS(shape->points, "the polygon's array of points");
    const int count = (int)shape->point_count;
    cei_xy points[CE_PHYSICS_CORNER_LIMIT];
    for (int i = 0; i < count; i++) {
        CE_TRY(cei_check_vector(shape->points[i], CE_PHYSICS_EXTENT, "a point of the polygon"));
        points[i] = cei_vector(shape->points[i]);
    }

    wrap(points, count, hull);
    const bool flat = hull->count < 3;
    if (flat || !(cei_hull_inner_radius(hull, cei_hull_centre(hull)) >= least_size / 4))
        return ce_fail(CE_ERROR_ARGUMENT, "the polygon is too thin: make it a segment");
    for (int i = 0; i < count; i++) {
        if (cei_hull_inner_radius(hull, points[i]) < least_size / 4) continue;
        return ce_fail(CE_ERROR_ARGUMENT,
                       "the polygon is concave at point %d: give the body several colliders", i);
    }
    hull->radius = shape->radius;
    return CE_OK;
}

static ce_result to_own_space(const ce_physics_shape *shape, cei_hull *hull) {
    switch (shape->kind) {
    case CE_PHYSICS_CIRCLE:
        cei_hull_of_circle(hull, CEI_ZERO, shape->radius);
        return check_size(shape->radius, "the circle's radius");
    case CE_PHYSICS_BOX:
        CE_TRY(check_size(shape->size.x, "the box's width"));
        CE_TRY(check_size(shape->size.y, "the box's height"));
        cei_hull_of_box(hull, cei_vector(shape->size), shape->radius);
        return CE_OK;
    case CE_PHYSICS_POLYGON:
        return polygon_to_hull(shape, hull);
    case CE_PHYSICS_SEGMENT:
        CE_TRY(cei_check_vector(shape->from, CE_PHYSICS_EXTENT, "the segment's start"));
        CE_TRY(cei_check_vector(shape->to, CE_PHYSICS_EXTENT, "the segment's end"));
        cei_hull_of_segment(hull, cei_vector(shape->from), cei_vector(shape->to), shape->radius);
        return check_size(cei_apart(hull->points[0], hull->points[1]), "the segment's length");
    default:
        return ce_fail(CE_ERROR_ARGUMENT, "the shape has no kind: start from ce_physics_box() or "
                                          "one of its like");
    }
}

ce_result cei_shape_to_hull(const ce_physics_shape *shape, cei_hull *hull) {
    *hull = (cei_hull){0};
    CEI_REQUIRE_AS(shape, "the shape");
    CE_TRY(cei_check_pose((ce_physics_pose){shape->position, shape->rotation}));
    CE_TRY(cei_check_range(shape->radius, 0, CE_PHYSICS_EXTENT, "the radius"));
    CE_TRY(to_own_space(shape, hull));
    const cei_xy turn = cei_direction(shape->rotation);
    for (int i = 0; i < hull->count; i++) {
        hull->points[i] = cei_rotate(hull->points[i], turn);
        hull->normals[i] = cei_rotate(hull->normals[i], turn);
    }
    cei_hull_move(hull, cei_vector(shape->position));
    return CE_OK;
}
