#include "render/outline.h"

/* A polygon whose area is less than its perimeter times so many pixels is too thin to tile. */
#define THINNEST_TILE 0.75f

/* Where the fringe starts, and where it ends. */
static ce_result keep_fringe(const cei_outline *shape, size_t index, float inset, ce_vec2 *inner,
                             float numbers[2]) {
    const ce_vec2 mean =
        ce_vec2_lerp(cei_normal_of(cei_outline_edge(shape, index + shape->count - 1)),
                     cei_normal_of(cei_outline_edge(shape, index)), 0.5f);
    const ce_vec2 mitre = ce_vec2_scale(
        mean, 1 / fmaxf(ce_vec2_dot(mean, mean), 1 / (CEI_LONGEST_MITRE * CEI_LONGEST_MITRE)));
    const ce_vec2 point = cei_outline_point(shape, index);
    *inner = ce_vec2_add(point, ce_vec2_scale(mitre, -inset));
    CE_TRY(cei_outline_keep(shape, point, mitre, -inset, false, &numbers[0]));
    return cei_outline_keep(shape, point, mitre, shape->pixel - inset, true, &numbers[1]);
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
    if (inset >= THINNEST_TILE * shape->pixel)
        shape->run.quad.bits ^= cei_kind_bits(CE_QUAD_STROKE) ^ cei_kind_bits(CE_QUAD_FILL);
    const float spread = shape->pixel / 2 - inset;
    if (!(spread > 0)) return shape->pixel / 2;
    const float ink =
        area + perimeter * spread + 4 * spread * spread + shape->pixel * spread * 2 / 3;
    shape->ink = fminf(area / ink, 1);
    return inset;
}

/* Two triangles that share an edge are one quad. Returns whether these do. */
static bool pair(const uint16_t first[3], const uint16_t second[3], uint16_t quad[4]) {
    size_t shared = 0;
    for (size_t i = 0; i < 3; i++) {
        const bool in_second =
            first[i] == second[0] || first[i] == second[1] || first[i] == second[2];
        const bool in_first =
            second[i] == first[0] || second[i] == first[1] || second[i] == first[2];
        if (in_second && shared < 2) quad[1 + shared++] = first[i];
        if (!in_second) quad[0] = first[i];
        if (!in_first) quad[3] = second[i];
    }
    return shared == 2;
}

static ce_result add_inside(cei_outline *shape, cei_corner *inner, const float *numbers) {
    cei_triangulation work = cei_triangulation_begin(inner, shape->count);
    uint16_t held[3];
    for (bool holds = cei_triangulation_next(&work, held); holds;) {
        uint16_t next[3] = {0}, quad[4] = {0};
        holds = cei_triangulation_next(&work, next);
        if (holds && pair(held, next, quad)) {
            holds = cei_triangulation_next(&work, next);
        } else {
            memcpy(quad, held, sizeof held);
            quad[3] = quad[2];
        }
        CE_TRY(cei_corner_run_add(&shape->run, numbers[quad[0]], numbers[quad[1]], numbers[quad[2]],
                                  numbers[quad[3]]));
        memcpy(held, next, sizeof held);
    }
    return CE_OK;
}

/* The inside is cut up after it has shrunk, or thin triangles would turn over and cover twice. */
ce_result cei_outline_fill(cei_outline *shape) {
    const float area = turn_clockwise(shape);
    if (area == 0 || shape->count < 3) return CE_OK;
    const float inset = fit_fringe(shape, area);
    cei_corner *inner = shape->corners + shape->count;
    float numbers[CE_POINT_LIMIT];
    float first[2], last[2];
    CE_TRY(keep_fringe(shape, 0, inset, &inner[0].point, first));
    memcpy(last, first, sizeof last);
    for (size_t i = 1; i <= shape->count; i++) {
        float next[2] = {first[0], first[1]};
        if (i < shape->count) CE_TRY(keep_fringe(shape, i, inset, &inner[i].point, next));
        numbers[i - 1] = last[0];
        if (shape->pixel > 0)
            CE_TRY(cei_corner_run_add(&shape->run, last[0], last[1], next[0], next[1]));
        memcpy(last, next, sizeof last);
    }
    return add_inside(shape, inner, numbers);
}
