#include "text/sprites.h"

#include <ce/sprite.h>

enum {
    SPRITES_AT_ONCE = 32
};

static ce_result draw_stroke(ce_pass *pass, const cei_stroke *stroke, const cei_quad *quads,
                             const cei_placement *placement, ce_color tint) {
    if (tint.a == 0) return CE_OK;
    const ce_vec2 corner = placement->corner;
    const float texel = placement->texel;
    const ce_vec2 scale = {texel * stroke->magnification, texel * stroke->magnification};
    ce_sprite sprites[SPRITES_AT_ONCE];
    for (size_t left = stroke->quad_count, count = 0; left > 0; left -= count, quads += count) {
        count = left < SPRITES_AT_ONCE ? left : SPRITES_AT_ONCE;
        for (size_t i = 0; i < count; i++) {
            ce_sprite *sprite = &sprites[i];
            *sprite = ce_sprite_at(stroke->texture,
                                   ce_vec2_add(corner, ce_vec2_scale(quads[i].centre, texel)));
            sprite->source = (ce_region){quads[i].x, quads[i].y, quads[i].width, quads[i].height};
            sprite->scale = scale;
            sprite->tint = tint;
        }
        for (size_t i = 0; placement->glides && i < count; i++)
            ce_sprite_moved_from(&sprites[i], ce_vec2_add(sprites[i].position, placement->back));
        CE_TRY(ce_draw_sprites(pass, sprites, count));
    }
    return CE_OK;
}

static ce_color faded(ce_color color, uint8_t alpha) {
    color.a = (uint8_t)((color.a * alpha + 127) / 255);
    return color;
}

/* A span that fades takes its outline and its shadow with it. */
static ce_color color_of(const cei_stroke *stroke, const ce_text_style *paint, bool is_shadow) {
    if (!is_shadow && !stroke->is_outline)
        return stroke->has_color ? faded(stroke->color, paint->color.a) : paint->color;
    const ce_color color = is_shadow ? paint->shadow_color : paint->outline_color;
    return faded(faded(color, stroke->color.a), paint->color.a);
}

static ce_result draw_strokes(ce_pass *pass, const cei_picture *picture,
                              const cei_placement *placement, const ce_text_style *paint,
                              bool is_shadow) {
    const cei_stroke *strokes = cei_picture_strokes(picture);
    const cei_quad *quads = cei_picture_quads(picture);
    for (size_t i = 0; i < picture->stroke_count; quads += strokes[i++].quad_count)
        if (!is_shadow || strokes[i].casts_shadow)
            CE_TRY(draw_stroke(pass, &strokes[i], quads, placement,
                               color_of(&strokes[i], paint, is_shadow)));
    return CE_OK;
}

ce_result cei_draw_picture(ce_pass *pass, const cei_picture *picture,
                           const cei_placement *placement, const ce_text_style *paint) {
    if (placement->shadow.x != 0 || placement->shadow.y != 0) {
        cei_placement shifted = *placement;
        shifted.corner = ce_vec2_add(shifted.corner, shifted.shadow);
        CE_TRY(draw_strokes(pass, picture, &shifted, paint, true));
    }
    return draw_strokes(pass, picture, placement, paint, false);
}
