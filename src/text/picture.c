#include "text/picture.h"

#include "base/check.h"

#include <math.h>
#include <string.h>

enum {
    FINEST_UP_TO = 64, /* The em in pixels. */
    INK_REACH = 12     /* How far from its pen a glyph is taken to have ink, in ems. */
};

/* How the glyphs of one look are rasterised. */
typedef struct brush {
    const cei_look *look;
    uint16_t size, outline; /* As a cei_glyph_shape has them. */
    int step;               /* The subpixels between the places that a glyph can take. */
    float magnification;
    double steps_in_an_em; /* Of the layout. */
} brush;

/* One pass over a layout: its outlines, or its glyphs. */
typedef struct coat {
    cei_painter *painter;
    const cei_layout *layout;
    cei_picture_scale scale;
    const cei_window *shown;
    bool is_outline;
    brush brush;
    cei_stroke *stroke; /* The last one, if it was made with this brush. */
} coat;

void cei_painter_deinit(cei_painter *painter) {
    ce_free(painter->allocator, painter->strokes.items);
    ce_free(painter->allocator, painter->quads.items);
    ce_free(painter->allocator, painter->packed.items);
}

/* Halves go up on both sides of zero. This is floor() without a call into the maths library. */
static int64_t nearest(double value) {
    const int64_t truncated = (int64_t)(value + 0.5);
    return truncated - ((double)truncated > value + 0.5);
}

/* Large glyphs cost the most memory and show a fraction of a pixel least, so they take coarser
 * steps. So do those in colour, which cannot be shifted. */
static brush brush_for(const coat *layer, const cei_look *look) {
    const double wanted = (double)layer->scale.em * look->scale;
    const double em = wanted < 1 ? 1 : wanted > CEI_LARGEST_EM ? CEI_LARGEST_EM : wanted;
    const int step = look->face->colored || em > 2 * FINEST_UP_TO ? CEI_SUBPIXELS
                     : em > FINEST_UP_TO                          ? 2
                                                                  : 1;
    brush made = {.look = look,
                  .size = (uint16_t)(nearest(em * CEI_SUBPIXELS / step) * step),
                  .step = step,
                  .magnification = (float)(wanted / em),
                  .steps_in_an_em = em / look->scale * CEI_SUBPIXELS / step};
    if (layer->is_outline) {
        const double reach = fmin((double)layer->scale.outline / made.magnification, em);
        made.outline = (uint16_t)nearest(fmax(reach * CEI_SUBPIXELS, 1));
    }
    return made;
}

static CEI_COLD ce_result add_to_atlas(cei_painter *painter, const cei_face *face,
                                       cei_glyph_shape shape) {
    cei_bitmap bitmap;
    ce_result result = cei_rasterize(face->rasterizer, shape, &bitmap);
    if (result != CE_OK)
        ce_fail(result, "glyph %u of the font '%s': %s", (unsigned)shape.id, face->label,
                ce_error_message());
    if (result == CE_ERROR_FORMAT) {
        if (!face->installed)
            CE_TRY(cei_problems_report(painter->atlas->resources->problems, result));
        cei_glyph_shape box = shape;
        box.id = 0;
        result = cei_rasterize(painter->built_in->rasterizer, box, &bitmap);
    }
    CE_TRY(result);
    return cei_atlas_add(painter->atlas, cei_glyph_key_of(face->id, shape), &bitmap);
}

/* A glyph in colour has no outline and is not tinted. Its page tells it from others. */
static ce_result begin_stroke(coat *layer, const cei_look *look, const cei_atlas_glyph *image) {
    cei_painter *painter = layer->painter;
    CE_TRY(CE_RESERVE(painter->allocator, &painter->strokes, painter->strokes.count + 1));
    cei_atlas_use_page(painter->atlas, image->page);
    layer->stroke = &painter->strokes.items[painter->strokes.count++];
    *layer->stroke = (cei_stroke){
        .texture = painter->atlas->pages.items[image->page].texture,
        .page = image->page,
        .magnification = layer->brush.magnification,
        .color = look->has_color ? look->color : (ce_color){255, 255, 255, 255},
        .has_color = look->has_color || image->colored,
        .is_outline = layer->is_outline,
        .casts_shadow = layer->is_outline || image->colored || layer->scale.outline == 0};
    if (image->colored) layer->stroke->color = (ce_color){255, 255, 255, layer->stroke->color.a};
    return CE_OK;
}

/* Whether the glyph, with its pen at that place, may have ink in the window. */
static bool may_show(const coat *layer, const cei_glyph *glyph, double x, double y) {
    const cei_window *shown = layer->shown;
    if (x >= shown->left && x <= shown->right && y >= shown->top && y <= shown->bottom) return true;
    const cei_look *look = layer->brush.look;
    /* The eighth of an em is for rounding and for the filter. */
    const double margin = layer->scale.outline / layer->scale.em + look->scale / 8;
    const ce_rect ink = cei_face_ink(look->face, glyph->id);
    x += (double)ink.x * look->scale;
    y += (double)ink.y * look->scale;
    return x - margin <= shown->right && x + ink.width * look->scale + margin >= shown->left &&
           y - margin <= shown->bottom && y + ink.height * look->scale + margin >= shown->top;
}

/* Adds a line's glyphs from `first` to `end`, which are all of the brush's look. */
static ce_result add_glyphs(coat *layer, const cei_line *line, const cei_glyph *first,
                            const cei_glyph *end) {
    cei_painter *painter = layer->painter;
    CE_TRY(CE_RESERVE(painter->allocator, &painter->quads,
                      painter->quads.count + (size_t)(end - first)));
    const brush tool = layer->brush;
    const cei_look *look = &layer->layout->looks[first->look];
    const cei_face *face = look->face;
    const double em = layer->scale.em, left = line->left;
    const int64_t baseline = nearest((line->top + line->ascent) * em);
    for (const cei_glyph *glyph = first; glyph < end; glyph++) {
        if (tool.size > FINEST_UP_TO * CEI_SUBPIXELS &&
            !may_show(layer, glyph, left + glyph->x + glyph->offset.x,
                      line->top + line->ascent + glyph->offset.y))
            continue;
        const int64_t subpixel =
            nearest((left + glyph->x + glyph->offset.x) * tool.steps_in_an_em) * tool.step;
        const cei_glyph_shape shape = {(uint16_t)glyph->id, tool.size,
                                       (uint16_t)((uint64_t)subpixel % CEI_SUBPIXELS),
                                       tool.outline};
        const cei_glyph_key key = cei_glyph_key_of(face->id, shape);
        const cei_atlas_glyph *image = cei_glyph_table_find(&painter->atlas->table, key);
        if (!image) {
            CE_TRY(add_to_atlas(painter, face, shape));
            image = cei_glyph_table_find(&painter->atlas->table, key);
        }
        if (image->width == 0) continue;
        if (!layer->stroke || layer->stroke->page != image->page)
            CE_TRY(begin_stroke(layer, look, image));

        /* Centres lie on half texels. */
        const int64_t x = (subpixel - shape.shift) / (CEI_SUBPIXELS / 2) +
                          2 * (int64_t)image->left + image->width;
        const int64_t y = baseline + (glyph->offset.y == 0 ? 0 : nearest(glyph->offset.y * em));
        const float half = tool.magnification / 2;
        layer->stroke->quad_count++;
        painter->quads.items[painter->quads.count++] =
            (cei_quad){{(float)x * half, (float)y + (float)(2 * image->top + image->height) * half},
                       {image->x, image->y, (uint16_t)(image->x + image->width),
                        (uint16_t)(image->y + image->height)}};
    }
    return CE_OK;
}

static ce_result add_line(coat *layer, const cei_line *line, const cei_window *window) {
    if (line->glyph_count == 0) return CE_OK;
    const cei_glyph *first = layer->layout->glyphs + line->first_glyph;
    const cei_glyph *end = first + line->glyph_count;
    while (first < end && (double)line->left + first->x < window->left) first++;
    while (first < end && (double)line->left + end[-1].x > window->right) end--;
    for (const cei_glyph *next = first; first < end; first = next) {
        while (next < end && next->look == first->look) next++;
        if (layer->brush.look != &layer->layout->looks[first->look]) {
            layer->brush = brush_for(layer, &layer->layout->looks[first->look]);
            layer->stroke = NULL;
        }
        CE_TRY(add_glyphs(layer, line, first, next));
    }
    return CE_OK;
}

static ce_result add_coat(coat layer) {
    const cei_window *shown = layer.shown;
    /* Beyond this, places on the grid would not fit an integer. */
    const double farthest = 1e12;
    const double reach = INK_REACH * layer.layout->largest_scale;
    const cei_window window = {
        shown->left - reach > -farthest ? shown->left - reach : -farthest, shown->top - reach,
        shown->right + reach < farthest ? shown->right + reach : farthest, shown->bottom + reach};
    const cei_line *last = cei_layout_line_at(layer.layout, window.bottom);
    for (const cei_line *line = cei_layout_line_at(layer.layout, window.top); line <= last; line++)
        CE_TRY(add_line(&layer, line, &window));
    return CE_OK;
}

ce_result cei_paint(cei_painter *painter, const cei_layout *layout, cei_picture_scale scale,
                    const cei_window *window, const cei_picture **picture) {
    painter->strokes.count = painter->quads.count = 0;
    for (int is_outline = scale.outline > 0; is_outline >= 0; is_outline--)
        CE_TRY(add_coat((coat){painter, layout, scale, window, .is_outline = is_outline}));

    const cei_picture header = {layout->size, (uint32_t)painter->strokes.count,
                                (uint32_t)painter->quads.count};
    CE_TRY(CE_RESERVE(painter->allocator, &painter->packed,
                      cei_picture_size(&header) / sizeof *painter->packed.items));
    char *packed = memcpy(painter->packed.items, &header, sizeof header);
    if (header.quad_count > 0) {
        const size_t strokes_size = header.stroke_count * sizeof(cei_stroke);
        memcpy(packed + sizeof header, painter->strokes.items, strokes_size);
        memcpy(packed + sizeof header + strokes_size, painter->quads.items,
               header.quad_count * sizeof(cei_quad));
    }
    *picture = (const cei_picture *)packed;
    return CE_OK;
}
