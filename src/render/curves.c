#include "render/curves.h"

#include "render/polygon.h"

/* How many pixels a polyline may stray from its curve. */
#define TOLERANCE 0.1f

enum {
    MOST_STEPS = 512 /* For one arc or one curve. */
};

typedef struct curve_points {
    size_t count;
    ce_vec2 points[CE_POINT_LIMIT];
} curve_points;

/* A chord strays by an eighth of the curve's second derivative, over the square of the steps. */
static size_t steps_for(const ce_pass *pass, float bend, size_t most) {
    const float steps = ceilf(sqrtf(bend * cei_pass_pixels_in_a_unit(pass) / (8 * TOLERANCE)));
    return steps >= (float)most ? most : steps > 1 ? (size_t)steps : 1;
}

static void append_arc(const ce_pass *pass, curve_points *path, ce_vec2 center, ce_vec2 radii,
                       float from, float sweep) {
    const size_t steps =
        steps_for(pass, fmaxf(radii.x, radii.y) * sweep * sweep, MOST_STEPS) + (fabsf(sweep) > 2);
    for (size_t i = 0; i <= steps; i++) {
        const float angle = from + sweep * (float)i / (float)steps;
        path->points[path->count++] =
            ce_vec2_add(center, (ce_vec2){radii.x * cosf(angle), radii.y * sinf(angle)});
    }
}

/* All but its first point. */
static void append_bezier(const ce_pass *pass, curve_points *path, const ce_vec2 at[4],
                          size_t most) {
    float bend = 0;
    for (size_t i = 0; i < 2; i++)
        bend = fmaxf(bend, ce_vec2_length(ce_vec2_subtract(ce_vec2_add(at[i], at[i + 2]),
                                                           ce_vec2_scale(at[i + 1], 2))));
    const size_t steps = steps_for(pass, 6 * bend, most);
    for (size_t i = 1; i <= steps; i++)
        path->points[path->count++] =
            ce_vec2_bezier(at[0], at[1], at[2], at[3], (float)i / (float)steps);
}

ce_result cei_curves_add_dashed_box(ce_pass *pass, ce_vec2 center, ce_vec2 size, ce_vec2 radii,
                                    const ce_shape_style *style) {
    ce_shape_style fitted = *style;
    fitted.stroke = fminf(style->stroke, fminf(size.x, size.y) / 2);
    const float inset = fitted.stroke / 2;
    radii = (ce_vec2){fmaxf(radii.x - inset, 0), fmaxf(radii.y - inset, 0)};
    const ce_vec2 reach = {size.x / 2 - inset - radii.x, size.y / 2 - inset - radii.y};
    curve_points path;
    path.count = 0;
    for (int i = 0; i < 4; i++) {
        const ce_vec2 corner = {i == 0 || i == 3 ? -reach.x : reach.x, i < 2 ? -reach.y : reach.y};
        append_arc(pass, &path, corner, radii, (float)(i + 2) * CE_PI / 2, CE_PI / 2);
    }
    const cei_affine placed = cei_affine_of(NULL, (ce_pose){center, style->rotation, {1, 1}});
    /* The loop writes over the first point, which the last is compared with. */
    path.points[path.count] = path.points[0];
    size_t kept = 0;
    for (size_t i = 0; i < path.count; i++) {
        /* Where two quarters meet, rounding would leave an edge that points anywhere. */
        const ce_vec2 point = cei_affine_apply(&placed, path.points[i]);
        const ce_vec2 next = cei_affine_apply(&placed, path.points[i + 1]);
        if (ce_vec2_distance(point, next) > 1e-5f * (size.x + size.y)) path.points[kept++] = point;
    }
    return cei_polygon_add(pass, path.points, kept, &fitted, true);
}

static ce_result add_arc(ce_pass *pass, ce_vec2 center, float radius, float from, float to,
                         const ce_shape_style *style, bool is_sector) {
    CE_TRY(cei_shape_style_check(pass, style, center.x + center.y + radius + (to - from)));
    if (radius <= 0 || from == to) return CE_OK;
    const bool whole = fabsf(to - from) >= 2 * CE_PI;
    curve_points path;
    path.count = 0;
    if (is_sector && !whole) path.points[path.count++] = center;
    append_arc(pass, &path, center, (ce_vec2){radius, radius}, from,
               whole ? copysignf(2 * CE_PI, to - from) : to - from);
    ce_shape_style stroked = *style;
    if (!is_sector && stroked.stroke == 0) stroked.stroke = 1;
    return cei_polygon_add(pass, path.points, path.count - whole, &stroked, is_sector || whole);
}

ce_result ce_draw_arc(ce_pass *pass, ce_vec2 center, float radius, float from, float to,
                      const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(
        pass, "drawing an arc",
        add_arc(pass, center, radius, from, to, cei_shape_style_or_default(style), false));
}

ce_result ce_draw_sector(ce_pass *pass, ce_vec2 center, float radius, float from, float to,
                         const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(
        pass, "drawing a sector",
        add_arc(pass, center, radius, from, to, cei_shape_style_or_default(style), true));
}

ce_result ce_draw_bezier(ce_pass *pass, ce_vec2 from, ce_vec2 first, ce_vec2 second, ce_vec2 to,
                         const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    curve_points path;
    path.points[0] = from;
    path.count = 1;
    append_bezier(pass, &path, (ce_vec2[]){from, first, second, to}, MOST_STEPS);
    return cei_pass_latch(
        pass, "drawing a curve",
        cei_polygon_add(pass, path.points, path.count, cei_shape_style_or_default(style), false));
}

/* A third of the spline's velocity at that point. */
static ce_vec2 handle_at(const ce_vec2 *points, size_t count, size_t index) {
    const size_t before = index > 0 ? index - 1 : 0, after = index + 1 < count ? index + 1 : index;
    return ce_vec2_scale(ce_vec2_subtract(points[after], points[before]),
                         1 / (3 * (float)(after - before)));
}

static ce_result add_spline(ce_pass *pass, const ce_vec2 *points, size_t count,
                            const ce_shape_style *style) {
    if (!points || count < 3 || count > CE_POINT_LIMIT)
        return cei_polygon_add(pass, points, count, style, false);
    const size_t share = (CE_POINT_LIMIT - 1) / (count - 1);
    curve_points path;
    path.points[0] = points[0];
    path.count = 1;
    for (size_t i = 0; i + 1 < count; i++) {
        const ce_vec2 span[] = {points[i], ce_vec2_add(points[i], handle_at(points, count, i)),
                                ce_vec2_subtract(points[i + 1], handle_at(points, count, i + 1)),
                                points[i + 1]};
        append_bezier(pass, &path, span, share < MOST_STEPS ? share : MOST_STEPS);
    }
    return cei_polygon_add(pass, path.points, path.count, style, false);
}

ce_result ce_draw_spline(ce_pass *pass, const ce_vec2 *points, size_t count,
                         const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a spline",
                          add_spline(pass, points, count, cei_shape_style_or_default(style)));
}
