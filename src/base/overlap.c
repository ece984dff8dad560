#include <ce/math.h>

#include <math.h>

bool ce_circle_overlaps(ce_vec2 center, float radius, ce_vec2 other_center, float other_radius) {
    return ce_vec2_distance(center, other_center) < radius + other_radius;
}

bool ce_circle_overlaps_rect(ce_vec2 center, float radius, ce_rect rect) {
    const ce_vec2 nearest = {ce_clamp(center.x, rect.x, rect.x + rect.width),
                             ce_clamp(center.y, rect.y, rect.y + rect.height)};
    return ce_circle_overlaps(center, radius, nearest, 0);
}

bool ce_circle_overlaps_segment(ce_vec2 center, float radius, ce_vec2 from, ce_vec2 to) {
    return ce_circle_overlaps(center, radius, ce_segment_nearest(from, to, center), 0);
}

ce_vec2 ce_segment_nearest(ce_vec2 from, ce_vec2 to, ce_vec2 point) {
    const ce_vec2 way = ce_vec2_subtract(to, from);
    const float along = ce_vec2_dot(ce_vec2_subtract(point, from), way);
    return ce_vec2_lerp(from, to, ce_clamp(ce_unlerp(0, ce_vec2_dot(way, way), along), 0, 1));
}

bool ce_segment_crosses(ce_vec2 from, ce_vec2 to, ce_vec2 other_from, ce_vec2 other_to,
                        float *fraction) {
    const ce_vec2 way = ce_vec2_subtract(to, from);
    const ce_vec2 other_way = ce_vec2_subtract(other_to, other_from);
    const ce_vec2 gap = ce_vec2_subtract(other_from, from);
    const float area = ce_vec2_cross(way, other_way);
    if (area == 0) return false;
    const float along = ce_vec2_cross(gap, other_way) / area;
    const float other_along = ce_vec2_cross(gap, way) / area;
    const bool crosses = along >= 0 && along <= 1 && other_along >= 0 && other_along <= 1;
    if (crosses && fraction) *fraction = along;
    return crosses;
}

/* Narrows a range of fractions to those at which one coordinate is from `low` to `high`. Returns
 * whether any are left. */
static bool narrow(float range[2], float from, float to, float low, float high) {
    if (from == to) return from >= low && from <= high;
    const float enters = ce_unlerp(from, to, from < to ? low : high);
    const float leaves = ce_unlerp(from, to, from < to ? high : low);
    range[0] = fmaxf(range[0], enters);
    range[1] = fminf(range[1], leaves);
    return enters <= leaves && range[0] <= range[1];
}

bool ce_segment_overlaps_rect(ce_vec2 from, ce_vec2 to, ce_rect rect, float *fraction) {
    float range[2] = {0, 1};
    const bool overlaps = narrow(range, from.x, to.x, rect.x, rect.x + rect.width) &&
                          narrow(range, from.y, to.y, rect.y, rect.y + rect.height);
    if (overlaps && fraction) *fraction = range[0];
    return overlaps;
}
