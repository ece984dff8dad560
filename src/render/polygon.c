#include "render/outline.h"

#include <math.h>

ce_result cei_outline_add_band(cei_outline *shape, const ce_vertex *from, const ce_vertex *to,
                               size_t count) {
    void *room = NULL;
    CE_TRY(cei_pass_add_records(shape->pass, &shape->draw, 6 * (count - 1), &room));
    ce_vertex *next = room;
    for (size_t i = 0; i + 1 < count; i++) {
        *next++ = from[i], *next++ = from[i + 1], *next++ = to[i];
        *next++ = to[i], *next++ = from[i + 1], *next++ = to[i + 1];
    }
    return CE_OK;
}

/* Where the fringe starts, and where it ends. */
static void find_fringe(const cei_outline *shape, size_t index, float inset, ce_vertex row[2]) {
    const ce_vec2 mean =
        ce_vec2_lerp(cei_normal_of(cei_outline_edge(shape, index + shape->count - 1)),
                     cei_normal_of(cei_outline_edge(shape, index)), 0.5f);
    const ce_vec2 mitre = ce_vec2_scale(
        mean, 1 / fmaxf(cei_dot(mean, mean), 1 / (CEI_LONGEST_MITRE * CEI_LONGEST_MITRE)));
    row[0] = cei_outline_vertex(shape, cei_outline_point(shape, index), mitre, -inset, false);
    row[1] = cei_outline_vertex(shape, cei_outline_point(shape, index), mitre, shape->pixel - inset,
                                true);
}

/* Returns its area. */
static float turn_clockwise(const cei_outline *shape) {
    const ce_vec2 origin = cei_outline_point(shape, 0);
    double area = 0;
    for (size_t i = 1; i + 1 < shape->count; i++) {
        const ce_vec2 a = ce_vec2_subtract(cei_outline_point(shape, i), origin);
        const ce_vec2 b = ce_vec2_subtract(cei_outline_point(shape, i + 1), origin);
        area += ((double)a.x * b.y - (double)a.y * b.x) / 2;
    }
    for (size_t i = 0; area < 0 && i < shape->count / 2; i++) {
        const cei_corner kept = shape->corners[i];
        shape->corners[i] = shape->corners[shape->count - 1 - i];
        shape->corners[shape->count - 1 - i] = kept;
    }
    return (float)fabs(area);
}

/* Returns how far within the edges the fringe starts: half a pixel, unless the polygon is thinner
 * than that. It then spreads further out, and is made fainter to give the same ink. */
static float fit_fringe(cei_outline *shape, float area) {
    float perimeter = 0;
    for (size_t i = 0; i < shape->count; i++)
        perimeter += ce_vec2_length(cei_outline_edge(shape, i));
    const float inset = area / perimeter;
    const float spread = shape->pixel / 2 - inset;
    if (!(spread > 0)) return shape->pixel / 2;
    const float ink =
        area + perimeter * spread + 4 * spread * spread + shape->pixel * spread * 2 / 3;
    shape->style.color.a = (uint8_t)roundf((float)shape->style.color.a * fminf(area / ink, 1));
    return inset;
}

/* The inside is cut up after it has shrunk, or thin triangles would turn over and cover twice. */
static ce_result add_fill(cei_outline *shape) {
    const float area = turn_clockwise(shape);
    if (area == 0) return CE_OK;
    const float inset = fit_fringe(shape, area);
    cei_corner *inner = shape->corners + shape->count;
    ce_vertex rows[2][2];
    find_fringe(shape, 0, inset, rows[0]);
    for (size_t i = 0; i < shape->count; i++) {
        inner[i].point = (ce_vec2){rows[i % 2][0].position.x, rows[i % 2][0].position.y};
        find_fringe(shape, i + 1, inset, rows[(i + 1) % 2]);
        CE_TRY(cei_outline_add_band(shape, rows[0], rows[1], 2));
    }
    cei_triangulation work = cei_triangulation_begin(inner, shape->count);
    for (uint16_t triangle[3]; cei_triangulation_next(&work, triangle);) {
        void *room = NULL;
        CE_TRY(cei_pass_add_records(shape->pass, &shape->draw, 3, &room));
        for (size_t i = 0; i < 3; i++)
            ((ce_vertex *)room)[i] =
                cei_outline_vertex(shape, inner[triangle[i]].point, (ce_vec2){0, 0}, 0, false);
    }
    return CE_OK;
}

static bool differ(ce_vec2 a, ce_vec2 b) {
    return a.x != b.x || a.y != b.y;
}

/* Leaves out those that repeat, and keeps as much room again after them. */
static ce_result take_points(cei_outline *shape, const ce_vec2 *points, size_t count, bool closed) {
    cei_recorder *recorder = shape->pass->recorder;
    CE_TRY(CE_RESERVE(recorder->table->allocator, &recorder->scratch,
                      2 * count * sizeof(cei_corner) / sizeof(uint64_t) + 1));
    shape->corners = (cei_corner *)recorder->scratch.items;
    shape->draw.y = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || differ(points[i], points[i - 1]))
            shape->corners[shape->count++].point = points[i];
        shape->draw.y = fmaxf(shape->draw.y, points[i].y);
    }
    if (closed && count > 1 && shape->count > 1 && !differ(points[0], points[count - 1]))
        shape->count--;
    return CE_OK;
}

static ce_result add_outline(ce_pass *pass, const ce_vec2 *points, size_t count,
                             const ce_shape_style *style, bool closed) {
    if (!points && count > 0) return ce_fail(CE_ERROR_ARGUMENT, "the points are NULL");
    if (count > CE_POINT_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "it has %zu points, and the limit is %d", count,
                       CE_POINT_LIMIT);
    cei_outline shape = {pass, .draw.state = {CE_BATCH_VERTICES, .stride = sizeof(ce_vertex)}};
    float sum = 0;
    for (size_t i = 0; i < count; i++) sum += points[i].x + points[i].y;
    CE_TRY(cei_shape_style_resolve(pass, style, sum, &shape.style, &shape.draw.state));
    CE_TRY(take_points(&shape, points, count, closed));
    if (shape.count < 2) return CE_OK;

    const ce_vec2 moved = shape.style.moved;
    if (moved.x != 0 || moved.y != 0) {
        const ce_mat4 now = ce_mat4_identity();
        const ce_mat4 before = ce_mat4_translation((ce_vec3){-moved.x, -moved.y, 0});
        CE_TRY(cei_pass_keep_matrix(pass, &now, &before, &shape.draw.state.model));
    }
    /* A fringe that replaced what is under it would be a dark rim. */
    if (shape.style.blend != CE_BLEND_OPAQUE) shape.pixel = 1 / pass->setup->pixels_in_a_unit;
    if (closed && shape.style.stroke == 0) return add_fill(&shape);
    return cei_outline_stroke(&shape, closed);
}

ce_result ce_draw_polyline(ce_pass *pass, const ce_vec2 *points, size_t count,
                           const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a polyline",
                          add_outline(pass, points, count, style, false));
}

ce_result ce_draw_polygon(ce_pass *pass, const ce_vec2 *points, size_t count,
                          const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a polygon", add_outline(pass, points, count, style, true));
}
