#include <ce/mesh.h>
#include <ce/shape.h>

#include "render/corners.h"

/* At a sharp turn a ribbon gets at most so many times as wide. */
#define WIDEST_TURN 2.0f

static ce_vec2 edge_at(const ce_ribbon_point *points, size_t index) {
    return ce_vec2_subtract(points[index + 1].position, points[index].position);
}

/* From a point to the ribbon's right side. `heading` carries on where the path stands still. */
static ce_vec2 side_at(const ce_ribbon_point *points, size_t count, size_t index,
                       ce_vec2 *heading) {
    const ce_vec2 before = *heading;
    const ce_vec2 edge = index + 1 < count ? edge_at(points, index) : before;
    if (edge.x != 0 || edge.y != 0) *heading = ce_vec2_normalize(edge);
    const ce_vec2 mean = ce_vec2_lerp(before, *heading, 0.5f);
    const float length = ce_vec2_length(mean);
    const ce_vec2 along = length > 0.01f ? ce_vec2_scale(mean, 1 / length) : before;
    return ce_vec2_scale((ce_vec2){-along.y, along.x},
                         points[index].width / 2 / fmaxf(length, 1 / WIDEST_TURN));
}

static ce_vec2 first_heading(const ce_ribbon_point *points, size_t count) {
    for (size_t i = 0; i + 1 < count; i++) {
        const ce_vec2 edge = edge_at(points, i);
        if (edge.x != 0 || edge.y != 0) return ce_vec2_normalize(edge);
    }
    return (ce_vec2){1, 0};
}

static ce_result check_points(const ce_ribbon_point *points, size_t count) {
    float sum = 0;
    for (size_t i = 0; i < count; i++) {
        if (points[i].width < 0)
            return ce_fail(CEI_BAD_VALUE, "a width is %g, and may not be below zero",
                           (double)points[i].width);
        sum += points[i].position.x + points[i].position.y + points[i].width;
    }
    return isfinite(sum) ? CE_OK : ce_fail(CEI_BAD_VALUE, "a point or a width is not finite");
}

static ce_result check(const ce_ribbon *ribbon) {
    if (!ribbon->points && ribbon->count > 0)
        return ce_fail(CE_ERROR_ARGUMENT, "the points are NULL");
    CE_TRY(cei_blend_check(ribbon->blend));
    if (ribbon->count > CE_POINT_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "it has %zu points, and the limit is %d", ribbon->count,
                       CE_POINT_LIMIT);
    if (!(ribbon->repeat >= 0 && isfinite(ribbon->repeat + ribbon->offset)))
        return ce_fail(CEI_BAD_VALUE, "its repeat or its offset is below zero or not finite");
    CE_TRY(check_points(ribbon->points, ribbon->count));
    return ribbon->previous_points ? check_points(ribbon->previous_points, ribbon->count) : CE_OK;
}

static ce_result add_points(cei_corner_run *run, const ce_ribbon *ribbon,
                            const ce_ribbon_point *previous, float length) {
    const ce_ribbon_point *points = ribbon->points;
    const size_t count = ribbon->count;
    const float period = ribbon->repeat > 0 ? ribbon->repeat : length;
    /* Whole turns change nothing, also of a mirrored texture, and would cost precision. */
    const float offset = fmodf(ribbon->offset, 2);
    ce_vec2 headings[] = {first_heading(points, count), first_heading(previous, count)};
    float along = 0, last[2] = {0};
    for (size_t i = 0; i < count; i++) {
        const ce_vec2 side = side_at(points, count, i, &headings[0]);
        const ce_vec2 side_before = side_at(previous, count, i, &headings[1]);
        float numbers[2];
        for (int right = 0; right < 2; right++) {
            const float sign = right ? 1 : -1;
            const ce_vec2 at = ce_vec2_add(points[i].position, ce_vec2_scale(side, sign));
            const ce_vec2 before =
                ce_vec2_add(previous[i].position, ce_vec2_scale(side_before, sign));
            const ce_ribbon_corner corner = {
                {at, points[i].color, {cei_corner_fraction(along / length), right ? 65535 : 0}},
                {along / period - offset, (float)right},
                ce_vec2_subtract(before, at)};
            run->pass->recorder->moves |= before.x != at.x || before.y != at.y;
            CE_TRY(cei_corner_run_keep(run, &corner, sizeof corner, &numbers[right]));
        }
        if (i > 0) CE_TRY(cei_corner_run_add(run, last[0], last[1], numbers[0], numbers[1]));
        memcpy(last, numbers, sizeof last);
        if (i + 1 < count) along += ce_vec2_length(edge_at(points, i));
    }
    return cei_corner_run_flush(run);
}

static ce_result add_ribbon(ce_pass *pass, const ce_ribbon *ribbon) {
    if (!ribbon) return ce_fail(CE_ERROR_ARGUMENT, "the ribbon is NULL");
    CE_TRY(check(ribbon));
    const bool repeats = ribbon->repeat > 0 || ribbon->offset != 0;
    const cei_source_key key = {ribbon->texture, .material = ribbon->material,
                                .variant = (uint32_t)ribbon->blend | CEI_VARIANT_RIBBON |
                                           (repeats ? CEI_VARIANT_REPEAT : 0u)};
    cei_source *source = NULL;
    CE_TRY(cei_pass_find_source(pass, &key, &source));
    cei_corner_run run = {pass,
                          cei_draw_of(source->brush, 1),
                          {.tint = {255, 255, 255, 255}, .bits = cei_kind_bits(CE_QUAD_RIBBON)},
                          .foot = {0, -INFINITY}};
    float length = 0;
    bool has_color = false;
    for (size_t i = 0; i < ribbon->count; i++) {
        if (i > 0) length += ce_vec2_length(edge_at(ribbon->points, i - 1));
        if (run.foot.y < ribbon->points[i].position.y) run.foot = ribbon->points[i].position;
        has_color |= !cei_color_is_zero(ribbon->points[i].color);
    }
    if (length == 0) return CE_OK;
    if (!has_color && !ribbon->material.id && ribbon->blend != CE_BLEND_OPAQUE)
        cei_pass_warn(pass, "a ribbon's points have no color, so it does not show");
    const bool moves = pass->head.interpolates && ribbon->previous_points;
    return add_points(&run, ribbon, moves ? ribbon->previous_points : ribbon->points, length);
}

ce_result ce_draw_ribbon(ce_pass *pass, const ce_ribbon *ribbon) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a ribbon", add_ribbon(pass, ribbon));
}
