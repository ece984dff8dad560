#include "text/sprites.h"

#include "render/sprite.h"

static ce_result draw_quad(ce_pass *pass, ce_sprite *sprite, const cei_quad *quad,
                           const cei_placement *placement) {
    sprite->position =
        ce_vec2_add(placement->corner, ce_vec2_scale(quad->centre, placement->texel));
    sprite->source = (ce_region){quad->x, quad->y, quad->width, quad->height};
    if (placement->glides)
        ce_sprite_moved_from(sprite, ce_vec2_add(sprite->position, placement->back));
    return ce_draw_sprite(pass, sprite);
}

/* The atlas made the sources, so once one glyph has passed the checks, the rest need none. */
static ce_result draw_stroke(ce_pass *pass, const cei_stroke *stroke, const cei_quad *quads,
                             const cei_placement *placement, ce_color tint) {
    if (tint.a == 0) return CE_OK;
    const ce_vec2 corner = placement->corner;
    const float texel = placement->texel;
    const float scale = texel * stroke->magnification;
    ce_sprite sprite = ce_sprite_at(stroke->texture, corner);
    sprite.scale = (ce_vec2){scale, scale};
    sprite.tint = tint;
    for (const cei_quad *end = quads + stroke->quad_count; quads < end;) {
        ce_sprite_record *records = NULL;
        uint32_t bits = 0;
        const size_t count =
            placement->glides
                ? 0
                : cei_sprite_claim_run(pass, &sprite, (size_t)(end - quads), &records, &bits);
        if (count == 0) CE_TRY(draw_quad(pass, &sprite, quads++, placement));
        for (size_t i = 0; i < count; i++) {
            const cei_quad quad = *quads++;
            records[i] = (ce_sprite_record){
                ce_vec2_add(corner, ce_vec2_scale(quad.centre, texel)),
                {(float)quad.width * scale, (float)quad.height * scale},
                {quad.x, quad.y, (uint16_t)(quad.x + quad.width), (uint16_t)(quad.y + quad.height)},
                tint,
                bits};
        }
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
