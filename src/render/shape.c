/* The shapes that are rounded rectangles. The renderer works out how much of each pixel they cover.
 */
#include "render/shape.h"

#include "render/look.h"

#include <math.h>

ce_result cei_shape_style_resolve(const ce_pass *pass, const ce_shape_style *given, float sum,
                                  ce_shape_style *style, ce_batch_state *state) {
    *style = given ? *given : (ce_shape_style){.color = {255, 255, 255, 255}};
    if ((unsigned)style->blend > CE_BLEND_MULTIPLY)
        return ce_fail(CE_ERROR_ARGUMENT, "the blend %d is unknown", (int)style->blend);
    if (style->stroke < 0 || style->radius < 0)
        return ce_fail(CEI_BAD_VALUE,
                       "the stroke is %g and the radius %g, and neither may be below zero",
                       (double)style->stroke, (double)style->radius);
    /* With nothing else set, it is as likely a black fill that has faded out. */
    if (cei_color_is_zero(style->color) && style->blend != CE_BLEND_OPAQUE &&
        (style->stroke > 0 || style->radius > 0 || style->blend))
        cei_pass_warn(pass, "a shape's style has no color, so it does not show");
    if (!pass->frame->interpolates) style->moved = (ce_vec2){0, 0};
    if (!isfinite(sum + style->stroke + style->radius + style->moved.x + style->moved.y))
        return ce_fail(CEI_BAD_VALUE, "its place, size or style is not finite");
    state->blend = style->blend;
    return cei_look_check_constraints(pass, state);
}

/* Completes a record that has its center, its size and its axis. */
typedef void (*shape_finisher)(ce_shape_record *record, const ce_shape_style *style);

static ce_result add_shape(ce_pass *pass, ce_shape_record record, const ce_shape_style *given,
                           shape_finisher finish) {
    cei_draw draw = {.state = {CE_BATCH_SHAPES, .stride = sizeof record}};
    ce_shape_style style;
    const float sum = record.center.x + record.center.y + record.half_size.x + record.half_size.y;
    CE_TRY(cei_shape_style_resolve(pass, given, sum, &style, &draw.state));
    finish(&record, &style);
    const ce_vec2 half = record.half_size;
    if (half.x <= 0 || half.y <= 0) return CE_OK;
    record.radius = fminf(record.radius, fminf(half.x, half.y));
    record.back_position = ce_vec2_scale(style.moved, -1);
    record.color = style.color;
    pass->recorder->moves |= style.moved.x != 0 || style.moved.y != 0;
    draw.y = record.center.y + fabsf(record.axis.y) * half.x + fabsf(record.axis.x) * half.y;
    void *room = NULL;
    CE_TRY(cei_pass_add_records(pass, &draw, 1, &room));
    *(ce_shape_record *)room = record;
    return CE_OK;
}

static void finish_rectangle(ce_shape_record *record, const ce_shape_style *style) {
    record->radius = style->radius;
    record->stroke = style->stroke;
}

static void finish_circle(ce_shape_record *record, const ce_shape_style *style) {
    record->radius = record->half_size.x;
    record->stroke = style->stroke;
}

/* Rounded ends reach past the points, so that lines which share one join smoothly. */
static void finish_line(ce_shape_record *record, const ce_shape_style *style) {
    record->half_size.y = (style->stroke > 0 ? style->stroke : 1) / 2;
    record->radius = fminf(style->radius, record->half_size.y);
    record->half_size.x += record->radius;
}

ce_result ce_draw_rectangle(ce_pass *pass, ce_rect rectangle, const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    const ce_vec2 half = {rectangle.width / 2, rectangle.height / 2};
    const ce_shape_record record = {
        {rectangle.x + half.x, rectangle.y + half.y}, half, .axis = {1, 0}};
    return cei_pass_latch(pass, "drawing a rectangle",
                          add_shape(pass, record, style, finish_rectangle));
}

ce_result ce_draw_circle(ce_pass *pass, ce_vec2 center, float radius, const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    const ce_shape_record record = {center, {radius, radius}, .axis = {1, 0}};
    return cei_pass_latch(pass, "drawing a circle", add_shape(pass, record, style, finish_circle));
}

ce_result ce_draw_line(ce_pass *pass, ce_vec2 from, ce_vec2 to, const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    const ce_vec2 span = ce_vec2_subtract(to, from);
    const float length = ce_vec2_length(span);
    const ce_shape_record record = {ce_vec2_lerp(from, to, 0.5f),
                                    {length / 2, 0},
                                    .axis = length > 0 ? (ce_vec2){span.x / length, span.y / length}
                                                       : (ce_vec2){1, 0}};
    return cei_pass_latch(pass, "drawing a line", add_shape(pass, record, style, finish_line));
}
