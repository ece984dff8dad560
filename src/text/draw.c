/* Draws a layout as sprites.
 *
 * A text is one rigid picture on a grid of texels that starts at the corner of its box. Where a
 * glyph falls between texels, its bitmap is shifted, not its sprite. So spacing stays even, and the
 * bitmaps do not depend on where the text is or on whether it moves. */
#include <ce/sprite.h>

#include "render/camera.h"
#include "render/pass.h"
#include "text/system.h"

#include <math.h>

/* Sizes of the em in pixels. */
enum {
    SMALLEST_BITMAP = 1,
    LARGEST_BITMAP = 256,
    FINEST_UP_TO = 64
};

typedef struct texel_grid {
    double left, top; /* Its corner in the world. */
    double texel;     /* In units of the world. */
    double em;        /* In texels. */
    uint16_t size;    /* `em` as it is rasterised, in subpixels. */
    int step;         /* The subpixels between the places that a glyph can take. */
    bool glides;
    ce_vec2 back; /* From its position to its previous one. */
} texel_grid;

/* A texel is a pixel of the framebuffer, within the sizes that are rasterised. Large glyphs cost
 * the most memory and show a fraction of a pixel least, so they take coarser steps. */
static texel_grid grid_for(double size, double pixels_in_a_unit) {
    const double em = fmin(fmax(size * pixels_in_a_unit, SMALLEST_BITMAP), LARGEST_BITMAP);
    const int step = em <= FINEST_UP_TO ? 1 : em <= 2 * FINEST_UP_TO ? 2 : CEI_SUBPIXELS;
    return (texel_grid){.texel = size / em,
                        .em = em,
                        .size = (uint16_t)(round(em * CEI_SUBPIXELS / step) * step),
                        .step = step};
}

/* Halves go up on both sides of zero, so that moving by whole pixels changes nothing else. */
static double nearest(double value) {
    return floor(value + 0.5);
}

/* The coordinate closest to `world` that shows on the edge of a pixel. */
static double snap(double world, double camera, double anchor, double pixels_in_a_unit) {
    const double pixel = nearest(anchor + (world - camera) * pixels_in_a_unit);
    return camera + (pixel - anchor) / pixels_in_a_unit;
}

static texel_grid place_grid(const ce_pass *pass, ce_vec2 box, ce_vec2 position,
                             const ce_text_style *style) {
    const ce_camera *camera = &pass->camera;
    const cei_camera_layout picture = cei_camera_lay_out(camera, &pass->frame->view);
    const double scale = (double)picture.scale * camera->zoom;
    texel_grid grid = grid_for(style->size, scale);
    grid.left = position.x - (double)style->origin.x * box.x * style->size;
    grid.top = position.y - (double)style->origin.y * box.y * style->size;
    if (style->has_previous && pass->frame->interpolates)
        grid.back = ce_vec2_subtract(style->previous_position, position);
    grid.glides = grid.back.x != 0 || grid.back.y != 0;
    if (!grid.glides && !camera->has_previous && camera->rotation == 0) {
        grid.left = snap(grid.left, camera->position.x, picture.anchor.x, scale);
        grid.top = snap(grid.top, camera->position.y, picture.anchor.y, scale);
    }
    return grid;
}

static ce_result find_glyph(cei_text *text, cei_glyph_key key, const cei_atlas_glyph **glyph) {
    *glyph = cei_atlas_find(&text->atlas, key);
    if (*glyph) return CE_OK;
    if (!text->rasterizer)
        CE_TRY(cei_rasterizer_create(text->allocator, &text->font, &text->rasterizer));
    cei_bitmap bitmap;
    CE_TRY(cei_rasterize(text->rasterizer, key, &bitmap));
    return cei_atlas_add(&text->atlas, key, &bitmap, glyph);
}

/* `sprite` holds what all glyphs of the text share. */
static ce_result draw_line(ce_pass *pass, const texel_grid *grid, const cei_line *line,
                           const cei_glyph *glyphs, ce_sprite *sprite) {
    cei_text *text = pass->frame->text;
    const double baseline = nearest(line->start.y * grid->em);
    const double steps_in_an_em = grid->em * CEI_SUBPIXELS / grid->step;
    for (const cei_glyph *glyph = glyphs; glyph < glyphs + line->glyph_count; glyph++) {
        const double along = (double)line->start.x + glyph->offset.x;
        const int64_t subpixel = (int64_t)nearest(along * steps_in_an_em) * grid->step;
        const uint16_t shift = (uint16_t)((uint64_t)subpixel % CEI_SUBPIXELS);
        const int64_t x = (subpixel - shift) / CEI_SUBPIXELS;
        const double y = baseline + nearest(glyph->offset.y * grid->em);

        const cei_atlas_glyph *image = NULL;
        CE_TRY(find_glyph(text, (cei_glyph_key){glyph->id, grid->size, shift}, &image));
        if (image->width == 0) continue;
        sprite->texture = text->atlas.pages[image->page].texture;
        sprite->source = (ce_region){image->x, image->y, image->width, image->height};
        sprite->position = (ce_vec2){(float)(grid->left + (double)(x + image->left) * grid->texel),
                                     (float)(grid->top + (y + image->top) * grid->texel)};
        if (grid->glides) ce_sprite_moved_from(sprite, ce_vec2_add(sprite->position, grid->back));
        CE_TRY(ce_draw_sprite(pass, sprite));
    }
    return CE_OK;
}

static ce_result draw_layout(ce_pass *pass, const cei_layout *layout, ce_vec2 position,
                             const ce_text_style *style) {
    const texel_grid grid = place_grid(pass, layout->size, position, style);
    if (!isfinite(grid.left + grid.top + grid.back.x + grid.back.y)) {
        pass->frame->skipped++;
        return CE_OK;
    }
    ce_sprite sprite = {.scale = {(float)grid.texel, (float)grid.texel}, .tint = style->color};
    size_t first = 0;
    for (const cei_line *line = layout->lines; first < layout->glyph_count; line++) {
        CE_TRY(draw_line(pass, &grid, line, layout->glyphs + first, &sprite));
        first += line->glyph_count;
    }
    return CE_OK;
}

static ce_result draw_locked(ce_pass *pass, const char *utf8, uint32_t length, ce_vec2 position,
                             const ce_text_style *style) {
    cei_text *text = pass->frame->text;
    if (text->serial != pass->frame->serial) {
        text->serial = pass->frame->serial;
        cei_cache_begin_frame(&text->cache);
        cei_atlas_begin_frame(&text->atlas);
    }
    cei_layout layout;
    CE_TRY(cei_text_lay_out(text, utf8, length, &layout));
    CE_TRY(draw_layout(pass, &layout, position, style));
    return cei_cache_fit_frame(&text->cache);
}

static ce_result draw(ce_pass *pass, const char *utf8, ce_vec2 position,
                      const ce_text_style *style) {
    uint32_t length = 0;
    CE_TRY(cei_text_check(utf8, style, &length));
    if (length == 0 || style->size == 0) return CE_OK;
    ce_mutex *mutex = &pass->frame->text->mutex;
    ce_mutex_lock(mutex);
    const ce_result result = draw_locked(pass, utf8, length, position, style);
    ce_mutex_unlock(mutex);
    return result;
}

ce_result ce_draw_text(ce_pass *pass, const char *text, ce_vec2 position,
                       const ce_text_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    const ce_text_style fallback = ce_text_style_default();
    const ce_result result = draw(pass, text, position, style ? style : &fallback);
    if (result == CE_OK) return CE_OK;
    return cei_frame_latch(pass->frame, ce_fail(result, "drawing text: %s", ce_error_message()));
}
