#include "text/sprites.h"

#include "render/pass.h"

/* What the glyphs of one stroke share. */
typedef struct glyph_run {
    ce_vec2 corner;
    float texel, scale;
    int rim; /* The texels that are left out on each side. */
    ce_color tint;
    cei_quad_movement movement;
} glyph_run;

/* `features` are the room's. Where they are known to the compiler, the loop has no branch. */
static CEI_INLINE void put_glyphs(cei_room room, uint32_t features, const glyph_run *run,
                                  const cei_quad *quads, size_t count) {
    const int rim = run->rim;
    room.features = features;
    room.shift += cei_edges_of(rim, rim, 0, 0) - cei_edges_of(0, 0, rim, rim);
    for (const cei_quad *end = quads + count; quads < end; quads++) {
        const uint16_t *edges = quads->edges;
        cei_quad_values glyph = {ce_vec2_add(run->corner, ce_vec2_scale(quads->centre, run->texel)),
                                 {(float)(edges[2] - edges[0] - 2 * rim) * run->scale,
                                  (float)(edges[3] - edges[1] - 2 * rim) * run->scale},
                                 .tint = run->tint};
        memcpy(&glyph.source, edges, sizeof glyph.source);
        cei_room_put(&room, &glyph, &run->movement);
    }
}

/* The atlas made the sources, so they need no checks. */
static ce_result draw_stroke(ce_pass *pass, const cei_stroke *stroke, const cei_quad *quads,
                             const cei_placement *placement, const ce_text_style *paint,
                             ce_color tint) {
    if (tint.a == 0) return CE_OK;
    const bool crisp = placement->is_crisp && stroke->magnification == 1;
    const cei_source_key key = {stroke->texture, .material = paint->material,
                                .variant =
                                    (uint32_t)paint->blend | (crisp ? CEI_VARIANT_CRISP : 0u)};
    cei_source *source = NULL;
    CE_TRY(cei_pass_find_source(pass, &key, &source));
    /* With no filter, nothing fades into a glyph's border, and no sample strays outside it. */
    const bool bare = crisp && !paint->material.id;
    const glyph_run run = {placement->corner,
                           placement->texel,
                           placement->texel * stroke->magnification,
                           bare ? CEI_GLYPH_BORDER : 0,
                           tint,
                           {.motion.back_position = placement->back}};
    for (const cei_quad *end = quads + stroke->quad_count; quads < end;) {
        const size_t count = end - quads < CEI_DRAW_QUADS ? (size_t)(end - quads) : CEI_DRAW_QUADS;
        cei_draw draw = cei_draw_of(source->brush, count);
        draw.features = (bare ? 0u : CE_HAS_CUTS) | (placement->moves ? CE_HAS_MOTION : 0u);
        cei_room room = {0};
        CE_TRY(cei_pass_claim(pass, draw, placement->foot, &room));
        if (room.features & (CE_HAS_MOTION | CE_HAS_STYLES)) {
            put_glyphs(room, room.features, &run, quads, count);
        } else {
            put_glyphs(room, 0, &run, quads, count);
        }
        quads += count;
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
            CE_TRY(draw_stroke(pass, &strokes[i], quads, placement, paint,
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
