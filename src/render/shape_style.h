/* What all shapes share. */
#ifndef CEI_RENDER_SHAPE_STYLE_H
#define CEI_RENDER_SHAPE_STYLE_H

#include <ce/shape.h>

#include "render/pass.h"

static inline const ce_shape_style *cei_shape_style_or_default(const ce_shape_style *style) {
    static const ce_shape_style white = {.color = {255, 255, 255, 255}};
    return style ? style : &white;
}

/* The way to the shape's previous position. */
static inline ce_vec2 cei_shape_back(const ce_pass *pass, const ce_shape_style *style) {
    return pass->head.interpolates ? ce_vec2_scale(style->moved, -1) : (ce_vec2){0, 0};
}

/* `sum` is that of the shape's own numbers, which must be finite too. */
static CEI_INLINE ce_result cei_shape_style_check(const ce_pass *pass, const ce_shape_style *style,
                                                  float sum) {
    CE_TRY(cei_blend_check(style->blend));
    if ((unsigned)style->gradient > CE_GRADIENT_RADIAL)
        return ce_fail(CE_ERROR_ARGUMENT, "the gradient %d is unknown", (int)style->gradient);
    if (style->stroke < 0 || style->radius < 0)
        return ce_fail(CEI_BAD_VALUE,
                       "the stroke is %g and the radius %g, and neither may be below zero",
                       (double)style->stroke, (double)style->radius);
    if (style->dash < 0 || style->gap < 0)
        return ce_fail(CEI_BAD_VALUE,
                       "the dash is %g and the gap %g, and neither may be below zero",
                       (double)style->dash, (double)style->gap);
    /* With nothing else set, it is as likely a black fill that has faded out. */
    if (!style->color.a && cei_color_is_zero(style->color) && style->blend != CE_BLEND_OPAQUE &&
        !style->gradient && !style->material.id &&
        (style->stroke > 0 || style->radius > 0 || style->blend))
        cei_pass_warn(pass, "a shape's style has no color, so it does not show");
    const ce_vec2 back = cei_shape_back(pass, style);
    if (isfinite(((sum + style->stroke) + (style->radius + style->rotation)) +
                 ((back.x + back.y) + (style->dash + style->gap + style->dash_offset))))
        return CE_OK;
    return ce_fail(CEI_BAD_VALUE, "its place, size or style is not finite");
}

/* A draw of one quad in a style that has been checked. */
static CEI_INLINE ce_result cei_shape_make_draw(ce_pass *pass, const ce_shape_style *style,
                                                uint32_t variant, cei_draw *draw) {
    const cei_source_key key = {.material = style->material, .variant = variant | style->blend};
    cei_source *source = NULL;
    CE_TRY(cei_pass_find_source(pass, &key, &source));
    *draw = cei_draw_of(source->brush, 1);
    if (style->gradient) cei_draw_set_accent(draw, style->gradient_color);
    return CE_OK;
}

static inline uint32_t cei_shape_bits(ce_quad_kind kind, const ce_shape_style *style) {
    return cei_kind_bits(kind) | (uint32_t)style->gradient << CE_QUAD_GRADIENT_SHIFT;
}

#endif
