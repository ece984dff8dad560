/* The shapes that are one quad. The renderer works out how much of each pixel they cover. */
#include "render/curves.h"
#include "render/polygon.h"

static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

/* Whether the style has nothing but a colour, a stroke and a radius, and all are fine. `sum` is
 * that of the shape's own numbers. */
static CEI_INLINE bool is_plain(const ce_shape_style *style, float sum) {
    return !((uint32_t)style->blend | (uint32_t)style->gradient | cei_bits_of(style->rotation) |
             cei_bits_of(style->dash) | cei_bits_of(style->gap) | cei_bits_of(style->dash_offset) |
             cei_bits_of(style->moved.x) | cei_bits_of(style->moved.y) | style->material.id |
             (cei_bits_of(style->stroke) | cei_bits_of(style->radius)) >> 31) &&
           style->color.a && cei_is_below(sum + style->stroke + style->radius, 128);
}

/* The short way for those, while nothing but its quads changes in the open batch. */
static CEI_INLINE bool try_to_join(ce_pass *pass, ce_quad_kind kind, ce_vec2 position, ce_vec2 size,
                                   float radius, float stroke, ce_color color) {
    cei_batch_head *batch = &pass->batcher.head;
    const uint32_t needed = kind == CE_QUAD_BOX && stroke > 0 ? CE_HAS_OUTLINES : 0;
    if (pass->shape_stamp != batch->stamp || (needed & ~batch->features) ||
        batch->room < batch->stride)
        return false;
    const cei_quad_values quad = {position, size, cei_two_floats(radius, stroke), color,
                                  cei_kind_bits(kind)};
    cei_room room = {batch->cursor, batch->features, .style.place = pass->pen.state->row};
    cei_batcher_add_figure(&pass->batcher);
    cei_room_put(&room, &quad, &(cei_quad_movement){0});
    return true;
}

/* `quad` has all but its tint. `box` is its size on the screen, in units. */
static ce_result add_quad(ce_pass *pass, cei_quad_values quad, uint32_t features, ce_vec2 box,
                          const ce_shape_style *style) {
    cei_draw draw;
    CE_TRY(cei_shape_make_draw(pass, style, CEI_VARIANT_SHAPE, &draw));
    const ce_vec2 back = cei_shape_back(pass, style);
    draw.features |= features | (back.x != 0 || back.y != 0 ? CE_HAS_MOTION : 0u);
    draw.is_large = cei_pass_is_large(pass, box);
    quad.tint = style->color;
    cei_room room = {0};
    CE_TRY(
        cei_pass_claim(pass, draw, (ce_vec2){quad.position.x, quad.position.y + box.y / 2}, &room));
    cei_room_put(&room, &quad, &(cei_quad_movement){.motion.back_position = back});
    if (!style->blend && !style->material.id && !cei_pass_sorts(pass))
        pass->shape_stamp = pass->batcher.head.stamp;
    return CE_OK;
}

/* A box or an ellipse. */
static CEI_NO_INLINE ce_result add_box(ce_pass *pass, ce_quad_kind kind, ce_vec2 center,
                                       ce_vec2 size, float radius, const ce_shape_style *style) {
    CE_TRY(cei_shape_style_check(pass, style, (center.x + center.y) + (size.x + size.y)));
    if (size.x <= 0 || size.y <= 0) return CE_OK;
    radius = lesser(radius, lesser(size.x, size.y) / 2);
    if (style->dash > 0 && style->stroke > 0)
        return cei_curves_add_dashed_box(
            pass, center, size,
            kind == CE_QUAD_ELLIPSE ? ce_vec2_scale(size, 0.5f) : (ce_vec2){radius, radius}, style);
    cei_quad_values quad = {center, size, cei_two_floats(radius, style->stroke),
                            .bits = cei_shape_bits(kind, style)};
    ce_vec2 box = size;
    if (style->rotation != 0) {
        const float angle = ce_angle_difference(0, style->rotation);
        quad.bits |= cei_angle_bits(angle) & ~(3u << CE_QUAD_GRADIENT_SHIFT);
        /* Round corners do not reach as low. */
        const ce_vec2 reach = {fabsf(sinf(angle)), fabsf(cosf(angle))};
        box.y = kind == CE_QUAD_ELLIPSE ? ce_vec2_length(cei_vec2_times(reach, size))
                                        : reach.x * (size.x - 2 * radius) +
                                              reach.y * (size.y - 2 * radius) + 2 * radius;
    }
    return add_quad(pass, quad, kind == CE_QUAD_ELLIPSE || style->stroke > 0 ? CE_HAS_OUTLINES : 0,
                    box, style);
}

static CEI_INLINE ce_result add_box_quickly(ce_pass *pass, ce_vec2 center, ce_vec2 size,
                                            float radius, const ce_shape_style *style) {
    const float shorter = lesser(size.x, size.y);
    if (shorter > 0 && is_plain(style, (center.x + center.y) + (size.x + size.y)) &&
        try_to_join(pass, CE_QUAD_BOX, center, size, lesser(radius, shorter / 2), style->stroke,
                    style->color))
        return CE_OK;
    return add_box(pass, CE_QUAD_BOX, center, size, radius, style);
}

ce_result ce_draw_rectangle(ce_pass *pass, ce_rect rectangle, const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    style = cei_shape_style_or_default(style);
    const ce_vec2 size = {rectangle.width, rectangle.height};
    const ce_vec2 center = {rectangle.x + size.x / 2, rectangle.y + size.y / 2};
    return cei_pass_latch(pass, "drawing a rectangle",
                          add_box_quickly(pass, center, size, style->radius, style));
}

ce_result ce_draw_circle(ce_pass *pass, ce_vec2 center, float radius, const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a circle",
                          add_box_quickly(pass, center, (ce_vec2){2 * radius, 2 * radius}, radius,
                                          cei_shape_style_or_default(style)));
}

ce_result ce_draw_ellipse(ce_pass *pass, ce_vec2 center, ce_vec2 radii,
                          const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing an ellipse",
                          add_box(pass, CE_QUAD_ELLIPSE, center, ce_vec2_scale(radii, 2), 0,
                                  cei_shape_style_or_default(style)));
}

static inline float width_of_line(const ce_shape_style *style) {
    return style->stroke > 0 ? style->stroke : 1;
}

/* Rounded ends reach past the points, so that lines which share one join smoothly. */
static CEI_INLINE ce_result add_segment(ce_pass *pass, ce_vec2 from, ce_vec2 to,
                                        const ce_shape_style *style) {
    const ce_vec2 span = ce_vec2_subtract(to, from);
    const float width = width_of_line(style);
    const float radius = lesser(style->radius, width / 2);
    if (span.x == 0 && span.y == 0 && radius == 0) return CE_OK;
    const cei_quad_values quad = {ce_vec2_lerp(from, to, 0.5f), span, cei_two_floats(radius, width),
                                  .bits = cei_shape_bits(CE_QUAD_LINE, style)};
    return add_quad(pass, quad, 0, (ce_vec2){width, fabsf(span.y) + width}, style);
}

/* Each dash is a line of its own, so that it can have round ends. */
static CEI_NO_INLINE ce_result add_dashed_line(ce_pass *pass, ce_vec2 from, ce_vec2 to,
                                               const ce_shape_style *style) {
    if (style->radius == 0 || style->gradient)
        return cei_polygon_add(pass, (ce_vec2[]){from, to}, 2, style, false);
    const float length = ce_vec2_length(ce_vec2_subtract(to, from));
    cei_dashes dashes;
    CE_TRY(cei_dashes_begin(&dashes, style, length));
    ce_result result = CE_OK;
    const float sort_y = cei_pass_group(pass, from.y > to.y ? from : to);
    for (float start = 0, end = 0; result == CE_OK && cei_dashes_next(&dashes, &start, &end);)
        result = add_segment(pass, ce_vec2_lerp(from, to, start / length),
                             ce_vec2_lerp(from, to, end / length), style);
    ce_pass_set_sort_y(pass, sort_y);
    return result;
}

static ce_result add_line(ce_pass *pass, ce_vec2 from, ce_vec2 to, const ce_shape_style *style) {
    const ce_vec2 span = ce_vec2_subtract(to, from);
    const float sum = (from.x + from.y) + (span.x + span.y);
    const float width = width_of_line(style);
    if ((span.x != 0 || span.y != 0) && is_plain(style, sum) &&
        try_to_join(pass, CE_QUAD_LINE, ce_vec2_lerp(from, to, 0.5f), span,
                    lesser(style->radius, width / 2), width, style->color))
        return CE_OK;
    CE_TRY(cei_shape_style_check(pass, style, sum));
    return style->dash > 0 ? add_dashed_line(pass, from, to, style)
                           : add_segment(pass, from, to, style);
}

ce_result ce_draw_line(ce_pass *pass, ce_vec2 from, ce_vec2 to, const ce_shape_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, "drawing a line",
                          add_line(pass, from, to, cei_shape_style_or_default(style)));
}
