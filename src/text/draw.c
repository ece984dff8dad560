/* Finds or paints the picture of a text, and places it under a pass's camera. This is the only file
 * of the folder that sees inside a pass. Several threads may draw at once, each into its own. */
#include "render/pass.h"
#include "text/retained.h"
#include "text/sprites.h"
#include "text/system.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LARGEST_GRID_EM = 1 << 16,
    CRISP_REACH = 1 << 18, /* In pixels. */
    /* Of a text with more glyphs, only the part in view is painted, and anew in each frame. */
    MOST_CACHED_GLYPHS = 4096,
    /* The same goes for glyphs of more pixels than this, which would fill the atlas unseen. */
    LARGEST_CACHED_EM = 128,
    /* A picture up to this size is copied, so that its sprites are made outside the mutex. */
    COPIED_PICTURE_SIZE = 8192
};

/* One call's text, and how it meets the camera. */
typedef struct drawing {
    ce_pass *pass;
    const cei_request *request;   /* Either this, */
    const cei_retained *retained; /* or this. */
    const ce_text_style *paint;
    ce_vec2 position;
    double size;
    bool with_notes; /* It is drawn a grapheme at a time. */
    cei_camera_layout screen;
    double
        pixels_in_a_unit; /* Of the glyphs, which under a transform may differ from the screen's. */
    bool is_upright;      /* It neither turns nor moves, and its texels are as large as pixels. */
    ce_vec2 back;         /* From its position to its previous one. */
    cei_picture_scale scale;
} drawing;

/* A scale that is likely to last gets glyphs of its own. Any other takes the next power of the root
 * of two, so that text which grows and shrinks keeps to a few sizes. */
static double scale_of_glyphs(float scale) {
    if (scale == 0) return 1;
    if (4 * scale == floorf(4 * scale)) return scale;
    int power = 0;
    const double root = 0.70710678118654752;
    const double step = frexpf(scale, &power) <= root ? root : 1;
    return ldexp(step, power);
}

/* A texel of the grid is a pixel of the framebuffer, unless the text is too small or large to see.
 */
static void meet_camera(drawing *draw) {
    const cei_pass_setup *setup = draw->pass->setup;
    draw->screen = setup->layout;
    draw->pixels_in_a_unit =
        setup->matrices ? setup->pixels_in_a_unit : (double)draw->screen.scale * setup->camera.zoom;
    draw->is_upright = !setup->matrices && !setup->camera.has_previous &&
                       setup->camera.rotation == 0 && draw->back.x == 0 && draw->back.y == 0;
    const cei_pen_transform *transform = draw->pass->pen.top.transform;
    if (transform) {
        const double scale = scale_of_glyphs(transform->scale);
        const cei_affine *now = &transform->now;
        draw->pixels_in_a_unit *= scale;
        draw->is_upright &= !transform->moves && now->x_axis.x == scale && now->y_axis.y == scale &&
                            now->x_axis.y == 0 && now->y_axis.x == 0;
    }
    const double pixels = draw->size * draw->pixels_in_a_unit;
    const double em = pixels < 1 ? 1 : pixels > LARGEST_GRID_EM ? LARGEST_GRID_EM : pixels;
    const double outline = draw->paint->outline;
    draw->scale = (cei_picture_scale){(float)em, 0};
    if (outline > 0) draw->scale.outline = (float)(em * fmin(outline / draw->size, 1));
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

/* Whole pixels, and not so few that it vanishes. */
static float snap_shadow(float offset, double pixels_in_a_unit) {
    if (offset == 0) return 0;
    const double pixels = fmax(nearest(fabsf(offset) * pixels_in_a_unit), 1);
    return (float)copysign(pixels / pixels_in_a_unit, offset);
}

/* With a `grid`, the origin and the shadow go by that font's pixels. */
static CEI_INLINE cei_placement place(const drawing *draw, ce_vec2 box, float grid) {
    const ce_text_style *paint = draw->paint;
    const double scale = draw->pixels_in_a_unit;
    double across = (double)paint->origin.x * box.x, down = (double)paint->origin.y * box.y;
    double shadow_scale = scale;
    if (grid > 0) {
        across = cei_whole_pixels(across * grid) / grid;
        down = cei_whole_pixels(down * grid) / grid;
        shadow_scale = grid / draw->size;
    }
    double left = draw->position.x - across * draw->size;
    double top = draw->position.y - down * draw->size;
    cei_placement placed = {.texel = (float)(draw->size / draw->scale.em),
                            .shadow = {snap_shadow(paint->shadow_offset.x, shadow_scale),
                                       snap_shadow(paint->shadow_offset.y, shadow_scale)},
                            .moves = draw->back.x != 0 || draw->back.y != 0,
                            .back = draw->back,
                            .foot = draw->position};
    if (draw->is_upright) {
        const cei_pass_setup *setup = draw->pass->setup;
        const cei_pen_transform *transform = draw->pass->pen.top.transform;
        const ce_vec2 eye = transform ? cei_affine_unapply(&transform->now, setup->camera.position)
                                      : setup->camera.position;
        left = snap(left, eye.x, draw->screen.anchor.x, scale);
        top = snap(top, eye.y, draw->screen.anchor.y, scale);
        /* Far from the origin, floats are too coarse to hit pixels. */
        placed.is_crisp = draw->scale.em == (float)(draw->size * scale) &&
                          (fabs(left) + fabs(top)) * scale < CRISP_REACH;
    }
    placed.corner = (ce_vec2){(float)left, (float)top};
    return placed;
}

static const cei_window everything = {-INFINITY, -INFINITY, INFINITY, INFINITY};

/* The part of the text that the camera can show, while both glide. */
static cei_window window_of(const drawing *draw, ce_vec2 box) {
    if (draw->pass->setup->matrices) return everything;
    const cei_placement placed = place(draw, box, 0);
    const ce_rect seen = ce_camera_bounds(ce_pass_get_camera(draw->pass), &draw->pass->setup->view);
    double farthest = 0;
    for (size_t i = 0; draw->paint->effects && i < draw->paint->effect_count; i++)
        farthest = fmax(farthest, ce_vec2_length(draw->paint->effects[i].offset) * draw->size);
    const double across = farthest + fabsf(placed.back.x) + fabsf(placed.shadow.x);
    const double down = farthest + fabsf(placed.back.y) + fabsf(placed.shadow.y);
    const double left = (double)seen.x - placed.corner.x, top = (double)seen.y - placed.corner.y;
    return (cei_window){(left - across) / draw->size, (top - down) / draw->size,
                        (left + seen.width + across) / draw->size,
                        (top + seen.height + down) / draw->size};
}

static ce_result make_key(cei_text *text, const drawing *draw, cei_key_prefix *prefix,
                          cei_cache_key *key) {
    *prefix = (cei_key_prefix){draw->scale, (uint32_t)text->atlas.epoch, draw->with_notes};
    if (draw->request) return cei_text_make_key(text, prefix, draw->request, key);
    const uint64_t *serial = &draw->retained->serial;
    *key = cei_cache_key_of((const char *)prefix, sizeof *prefix, (const char *)serial,
                            sizeof *serial);
    return CE_OK;
}

/* A pixel font's glyphs are small in the atlas, however large they show. */
static bool has_large_glyphs(const cei_layout *layout, float em) {
    for (const cei_look *look = layout->looks; look < layout->looks + layout->look_count; look++)
        if (em * look->scale > LARGEST_CACHED_EM && (!look->grid || look->grid > LARGEST_CACHED_EM))
            return true;
    return false;
}

static ce_result paint_layout(cei_text *text, const drawing *draw, const cei_layout *layout,
                              const cei_picture **picture) {
    if (layout->glyph_count > MOST_CACHED_GLYPHS ||
        (draw->scale.em * layout->largest_scale > LARGEST_CACHED_EM &&
         has_large_glyphs(layout, draw->scale.em))) {
        const cei_window window = window_of(draw, layout->size);
        return cei_paint(&text->painter, layout, draw->scale, &window, draw->with_notes, picture);
    }
    CE_TRY(cei_paint(&text->painter, layout, draw->scale, &everything, draw->with_notes, picture));
    cei_key_prefix prefix;
    cei_cache_key key;
    CE_TRY(make_key(text, draw, &prefix, &key));
    void *copy = NULL;
    CE_TRY(cei_cache_add(&text->pictures, &key, (*picture)->bytes, &copy));
    if (copy) memcpy(copy, *picture, (*picture)->bytes);
    return CE_OK;
}

static ce_result paint_anew(cei_text *text, const drawing *draw, const cei_picture **picture) {
    if (draw->retained) return paint_layout(text, draw, &draw->retained->layout, picture);
    cei_typesetter *typesetter = NULL;
    cei_layout layout;
    ce_result result = cei_text_borrow(text, draw->request, &typesetter);
    if (result == CE_OK) result = cei_text_lay_out(text, typesetter, false, &layout);
    if (result == CE_OK) result = paint_layout(text, draw, &layout, picture);
    cei_text_give_back(text, typesetter);
    return result;
}

/* Hold the mutex, for as long as `picture` is read. Its pages last until the next frame begins. */
static ce_result find_picture(cei_text *text, const drawing *draw, const cei_picture **picture) {
    const uint64_t serial = draw->pass->writing->rounds->now;
    if (text->serial != serial) {
        text->serial = serial;
        cei_cache_begin_frame(&text->layouts);
        cei_cache_begin_frame(&text->pictures);
        cei_atlas_begin_frame(&text->atlas);
    }
    cei_key_prefix prefix;
    cei_cache_key key;
    CE_TRY(make_key(text, draw, &prefix, &key));
    *picture = cei_cache_find(&text->pictures, &key);
    if (!*picture) return paint_anew(text, draw, picture);
    const cei_stroke *strokes = cei_picture_strokes(*picture);
    for (size_t i = 0; i < (*picture)->stroke_count; i++)
        if (strokes[i].kind != CEI_STROKE_INSET) cei_atlas_use_page(&text->atlas, strokes[i].page);
    return CE_OK;
}

static ce_result show(const drawing *draw, const cei_picture *picture) {
    cei_placement placed = place(draw, picture->size, picture->grid);
    if (draw->with_notes) {
        placed.em = (float)draw->size;
        placed.milliseconds =
            atomic_load_explicit(&draw->pass->writing->text->milliseconds, memory_order_relaxed);
    }
    if (!isfinite(placed.corner.x + placed.corner.y + placed.back.x + placed.back.y))
        return ce_fail(CEI_BAD_VALUE, "its position or origin is not finite");
    return cei_draw_picture(draw->pass, picture, &placed, draw->paint);
}

/* The default style has colours for an outline and a shadow, which a fade leaves alone. */
static void warn_if_blank(const drawing *draw) {
    const ce_text_style *paint = draw->paint;
    if ((draw->size == 0 || cei_color_is_zero(paint->color)) &&
        cei_color_is_zero(paint->outline_color) && cei_color_is_zero(paint->shadow_color))
        cei_pass_warn(draw->pass, "a text style has no size or no color, so the text does not "
                                  "show: start from ce_text_style_default()");
}

static void warn_of_idle_colors(const ce_pass *pass, const cei_request *request) {
    for (size_t i = 0; i < request->span_count; i++) {
        if (!request->spans[i].has_color && !cei_color_is_zero(request->spans[i].color))
            cei_pass_warn(
                pass, "a span of text has a color, which does nothing without .has_color = true");
    }
}

static ce_result draw_placed(drawing *draw) {
    meet_camera(draw);
    cei_text *text = draw->pass->writing->text;
    union {
        cei_picture picture;
        uint64_t words[COPIED_PICTURE_SIZE / sizeof(uint64_t)];
    } copy;
    const cei_picture *picture = NULL;

    ce_mutex_lock(&text->mutex);
    ce_result result = find_picture(text, draw, &picture);
    /* While a painting is drawn, a frame may begin on another thread and release its pages. */
    const bool copied =
        result == CE_OK && !draw->pass->writing->is_painting && picture->bytes <= sizeof copy;
    if (copied) memcpy(&copy, picture, picture->bytes);
    if (result == CE_OK && !copied) result = show(draw, picture);
    if (result == CE_OK) result = cei_cache_fit_frame(&text->layouts);
    if (result == CE_OK) result = cei_cache_fit_frame(&text->pictures);
    ce_mutex_unlock(&text->mutex);
    return result == CE_OK && copied ? show(draw, &copy.picture) : result;
}

/* Text that turns or scales is drawn at the origin of a transform of its own. */
static ce_result draw_picture(drawing *draw) {
    const ce_text_style *paint = draw->paint;
    warn_if_blank(draw);
    CE_TRY(cei_blend_check(paint->blend));
    CE_TRY(cei_blame_value(cei_paint_check(paint)));
    const float scale = cei_paint_scale(paint);
    if (draw->size == 0 || scale == 0) return CE_OK;
    const bool moves = paint->has_previous && draw->pass->head.interpolates;
    if (scale == 1 && paint->rotation == 0) {
        if (moves) draw->back = ce_vec2_subtract(paint->previous_position, draw->position);
        return draw_placed(draw);
    }
    const ce_pose pose = {draw->position, paint->rotation, {scale, scale}};
    const ce_pose previous = {paint->previous_position, pose.rotation, pose.scale};
    ce_result result = cei_pass_push_transform(draw->pass, pose, moves ? &previous : NULL);
    if (result == CE_ERROR_MEMORY) return result;
    draw->position = (ce_vec2){0, 0};
    if (result == CE_OK) result = draw_placed(draw);
    cei_pass_pop_transform(draw->pass);
    return result;
}

static ce_result latch(ce_pass *pass, ce_result result) {
    return cei_pass_latch(pass, "drawing text", result);
}

ce_result ce_draw_text(ce_pass *pass, const char *text, ce_vec2 position,
                       const ce_text_style *style) {
    CE_TRY(cei_pass_check(pass, __func__));
    ce_text_style fallback;
    if (!style) {
        fallback = ce_text_style_default();
        style = &fallback;
    }
    cei_request request;
    const ce_result made = cei_request_make(pass->writing->text->fonts.table, text,
                                            CE_TEXT_TERMINATED, style, &request);
    if (made != CE_OK) return latch(pass, text ? cei_blame_value(made) : made);
    warn_of_idle_colors(pass, &request);
    if (request.length == 0) return CE_OK;
    if (request.is_loading) return latch(pass, CEI_SKIP);
    return latch(pass,
                 draw_picture(&(drawing){pass, &request, NULL, style, position, .size = style->size,
                                         .with_notes = request.with_graphemes}));
}

ce_result ce_draw_textf(ce_pass *pass, ce_vec2 position, const ce_text_style *style,
                        const char *format, ...) {
    CE_TRY(cei_pass_check(pass, __func__));
    if (!format) return latch(pass, ce_fail(CE_ERROR_ARGUMENT, "the format is NULL"));
    char room[256];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(room, sizeof room, format, arguments);
    va_end(arguments);
    if (length < 0)
        return latch(pass, ce_fail(CEI_BAD_VALUE, "'%.60s' cannot be formatted", format));
    if ((size_t)length < sizeof room) return ce_draw_text(pass, room, position, style);
    /* One byte past the limit is enough to be refused. */
    const size_t size =
        ((size_t)length <= CE_TEXT_LENGTH_LIMIT ? (size_t)length : CE_TEXT_LENGTH_LIMIT + 1) + 1;
    char *text = cei_recorder_take(pass->recorder, size);
    if (!text) return latch(pass, CE_ERROR_MEMORY);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return ce_draw_text(pass, text, position, style);
}

ce_result ce_draw_text_layout(ce_pass *pass, ce_text_layout layout, ce_vec2 position,
                              const ce_text_style *paint) {
    CE_TRY(cei_pass_check(pass, __func__));
    cei_table *table = pass->writing->text->fonts.table;
    cei_resource *entry = NULL;
    const ce_result pinned = cei_retained_pin(pass->writing->text, layout, &entry);
    if (pinned != CE_OK) return latch(pass, pinned);
    const cei_retained *retained = entry->payload;
    if (!paint) paint = &retained->style;
    const ce_result result = draw_picture(
        &(drawing){pass, NULL, retained, paint, position, .size = retained->style.size,
                   .with_notes = retained->layout.sways || cei_paint_counts_graphemes(paint)});
    cei_table_unpin(table, entry);
    return latch(pass, result);
}
