#include "hull.h"

/* Sums over an area: of 1, of the point, and of the square of its distance from the origin. */
typedef struct sums {
    double area;
    cei_xy first;
    double second;
} sums;

/* `own` is about the point `at`. */
static void add_part(sums *all, sums own, cei_xy at) {
    all->area += own.area;
    all->first = cei_add(all->first, cei_add(own.first, cei_scale(at, own.area)));
    all->second += own.second + 2 * cei_dot(at, own.first) + own.area * cei_length_squared(at);
}

static sums triangle(cei_xy a, cei_xy b) {
    const double area = cei_cross(a, b) / 2;
    return (sums){area, cei_scale(cei_add(a, b), area / 3),
                  area * (cei_dot(a, a) + cei_dot(a, b) + cei_dot(b, b)) / 6};
}

static sums rectangle(double width, double height) {
    return (sums){width * height, CEI_ZERO,
                  width * height * (width * width + height * height) / 12};
}

static sums sector(cei_xy from, cei_xy to, double radius) {
    const double angle = cei_atan2(fabs(cei_cross(from, to)), cei_dot(from, to));
    const double square = radius * radius;
    return (sums){angle * square / 2,
                  cei_scale(cei_perp_back(cei_subtract(to, from)), square * radius / 3),
                  angle * square * square / 4};
}

/* The padding is a rectangle on each side and a sector at each corner. */
cei_mass cei_hull_weigh(const cei_hull *hull, double density) {
    const double radius = hull->radius;
    const cei_xy origin = cei_hull_centre(hull);
    if (hull->count == 1) {
        const double mass = CEI_PI * radius * radius * density;
        return (cei_mass){mass, origin, mass * radius * radius / 2};
    }
    sums all = {0};
    cei_xy before = hull->normals[hull->count - 1];
    for (int i = 0; i < hull->count; before = hull->normals[i++]) {
        const cei_xy from = cei_subtract(hull->points[i], origin), normal = hull->normals[i];
        const cei_xy to = cei_subtract(cei_hull_point_after(hull, i), origin);
        add_part(&all, triangle(from, to), CEI_ZERO);
        if (radius == 0) continue;
        add_part(&all, rectangle(cei_apart(from, to), radius),
                 cei_add(cei_lerp(from, to, 0.5), cei_scale(normal, radius / 2)));
        add_part(&all, sector(before, normal, radius), from);
    }
    const cei_xy centre = cei_scale(all.first, 1 / all.area);
    return (cei_mass){all.area * density, cei_add(origin, centre),
                      (all.second - all.area * cei_length_squared(centre)) * density};
}

cei_mass cei_mass_add(cei_mass a, cei_mass b) {
    if (a.mass == 0) return b;
    const double mass = a.mass + b.mass;
    const double spread = cei_length_squared(cei_subtract(a.centre, b.centre));
    return (cei_mass){mass, cei_lerp(a.centre, b.centre, b.mass / mass),
                      a.moment + b.moment + spread * a.mass * b.mass / mass};
}
