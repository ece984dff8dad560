/* A layout at one size in pixels: the rectangles of the atlas that show it.
 *
 * It is one rigid picture on a grid of texels that starts at the corner of its box. Where a glyph
 * falls between texels, its bitmap is shifted, not its rectangle. So spacing stays even, and the
 * picture does not depend on where the text is or on whether it moves. */
#ifndef CEI_TEXT_PICTURE_H
#define CEI_TEXT_PICTURE_H

#include "text/atlas.h"
#include "text/layout.h"

typedef struct cei_quad {
    ce_vec2 centre;    /* On the grid. */
    uint16_t edges[4]; /* Left, top, right and bottom, on its page. */
} cei_quad;

/* Quads in a row that are drawn alike. */
typedef struct cei_stroke {
    ce_texture texture;
    uint32_t page;
    uint32_t quad_count;
    float magnification; /* The grid's texels in one of the page's. */
    ce_color color;
    bool has_color; /* It does not take the style's. */
    bool is_outline;
    bool casts_shadow;
} cei_stroke;

/* A packed one: its strokes follow it, outlines first, and then their quads. */
typedef struct cei_picture {
    ce_vec2 size; /* Of its box, in ems. */
    uint32_t stroke_count, quad_count;
} cei_picture;

static inline const cei_stroke *cei_picture_strokes(const cei_picture *picture) {
    return (const cei_stroke *)(picture + 1);
}

static inline const cei_quad *cei_picture_quads(const cei_picture *picture) {
    return (const cei_quad *)(cei_picture_strokes(picture) + picture->stroke_count);
}

static inline size_t cei_picture_size(const cei_picture *picture) {
    return sizeof *picture + picture->stroke_count * sizeof(cei_stroke) +
           picture->quad_count * sizeof(cei_quad);
}

/* In texels of the grid. */
typedef struct cei_picture_scale {
    float em;
    float outline;
} cei_picture_scale;

/* In ems, from the corner of the box. */
typedef struct cei_window {
    double left, top, right, bottom;
} cei_window;

/* Set `atlas` and `allocator` in a zeroed one. */
typedef struct cei_painter {
    const ce_allocator *allocator;
    cei_atlas *atlas;
    cei_face *built_in; /* Its box stands in for a damaged glyph. */
    CE_ARRAY(cei_stroke) strokes;
    CE_ARRAY(cei_quad) quads;
    CE_ARRAY(uint64_t) packed;
} cei_painter;

void cei_painter_deinit(cei_painter *painter);

/* Adds the glyphs that the atlas lacks, and counts their pages as used. What lies outside `window`
 * is left out. `picture` is valid until the next call. */
ce_result cei_paint(cei_painter *painter, const cei_layout *layout, cei_picture_scale scale,
                    const cei_window *window, const cei_picture **picture);

#endif
