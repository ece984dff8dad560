#include "base/matrix.h"
#include "render/pass.h"
#include "resource/pipeline.h"

#include <math.h>

static ce_result give_storage(cei_frame *frame) {
    cei_storages *storages = &frame->render->storages;
    const ce_texture_view *claimed[CE_FRAME_TARGET_LIMIT] = {0};
    cei_storages_begin_round(storages, frame->view.pixel_width, frame->view.pixel_height);
    for (size_t i = 0; i < frame->targets.count; i++) {
        const cei_frame_target *target = &frame->targets.items[i];
        const uint16_t storage = frame->plan.storages.items[i];
        if (storage == CEI_NO_STORAGE) continue;
        if (!claimed[storage]) {
            const ce_result result = cei_storages_claim(storages, target->shape, &claimed[storage]);
            if (result != CE_OK)
                return ce_fail(result, "the target '%s': %s", target->texture->label,
                               ce_error_message());
        }
        ce_texture_view *view = &target->texture->view;
        view->width = target->shape.width;
        view->height = target->shape.height;
        view->owner = claimed[storage]->owner;
        view->object = claimed[storage]->object;
    }
    return CE_OK;
}

static int clamp_pixel(float pixel, int start, int length) {
    return (int)fminf(fmaxf(floorf(pixel + 0.5f), (float)start), (float)(start + length));
}

static ce_region find_clip(const cei_clip *clip, const ce_mat4 *to_clip, ce_region viewport) {
    const ce_region within = clip->outer ? clip->outer->pixels : viewport;
    const ce_rect area = clip->area;
    if (area.width <= 0 || area.height <= 0) return (ce_region){within.x, within.y, 0, 0};
    const float *m = to_clip->m;
    ce_vec2 low = {INFINITY, INFINITY};
    ce_vec2 high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        const float x = area.x + (i & 1 ? area.width : 0);
        const float y = area.y + (i & 2 ? area.height : 0);
        const float w = m[3] * x + m[7] * y + m[15];
        if (!(w > 0)) return within;
        const ce_vec2 pixel = {(float)viewport.x + (1 + (m[0] * x + m[4] * y + m[12]) / w) *
                                                       (float)viewport.width / 2,
                               (float)viewport.y + (1 - (m[1] * x + m[5] * y + m[13]) / w) *
                                                       (float)viewport.height / 2};
        low = (ce_vec2){fminf(low.x, pixel.x), fminf(low.y, pixel.y)};
        high = (ce_vec2){fmaxf(high.x, pixel.x), fmaxf(high.y, pixel.y)};
    }
    const int left = clamp_pixel(low.x, within.x, within.width);
    const int top = clamp_pixel(low.y, within.y, within.height);
    return (ce_region){left, top, clamp_pixel(high.x, left, within.x + within.width - left) - left,
                       clamp_pixel(high.y, top, within.y + within.height - top) - top};
}

/* A view glides as the camera's own pose, which is its inverse. Otherwise an orbit would cut
 * corners. */
static void blend(cei_glide *glide, bool is_view, float fraction) {
    if (is_view && fraction > 0 && fraction < 1) {
        glide->now = cei_mat4_invert(
            ce_mat4_blend(cei_mat4_invert(glide->from), cei_mat4_invert(glide->to), fraction));
    } else {
        glide->now = ce_mat4_blend(glide->from, glide->to, fraction);
    }
    if (!cei_mat4_is_finite(&glide->now)) glide->now = glide->to;
}

/* Whether a pipeline compiles may be known only after the frame was written. */
static void drop_unusable_batches(ce_pass *pass) {
    ce_batch *batches = pass->batches.items;
    size_t kept = 0;
    for (size_t i = 0; i < pass->batches.count && !pass->setup->hidden; i++) {
        if (cei_pipeline_is_unusable(batches[i].state.pipeline)) continue;
        if (kept++ != i) batches[kept - 1] = batches[i];
    }
    pass->batches.count = kept;
}

static void play_pass(ce_pass *pass, const ce_view *window, float fraction, ce_pass_view *played) {
    const cei_pass_setup *setup = pass->setup;
    drop_unusable_batches(pass);
    *played = (ce_pass_view){.label = setup->label,
                             .target = setup->target ? &setup->target->view : NULL,
                             .depth = setup->depth,
                             .clear = setup->clear,
                             .clear_color = setup->clear_color,
                             .batches = pass->batches.items,
                             .batch_count = pass->batches.count};
    for (cei_glide *glide = pass->glides; glide; glide = glide->next)
        blend(glide, &glide->now == setup->view_matrix, fraction);
    cei_camera_resolve(&setup->camera, setup->target ? &setup->view : window, fraction, played);
    if (setup->projection) {
        played->projection = *setup->projection;
        played->view = *setup->view_matrix;
    }
    const ce_mat4 to_clip = ce_mat4_multiply(played->projection, played->view);
    for (cei_clip *clip = pass->clips; clip; clip = clip->next)
        clip->pixels = find_clip(clip, &to_clip, played->viewport);
}

ce_result cei_frame_play(cei_frame *frame, const ce_view *view, float fraction,
                         ce_frame_view *played) {
    if (!frame->is_painting) {
        if (!frame->played) CE_TRY(cei_blocks_present(&frame->render->blocks, frame->blocks));
        frame->played = true;
        CE_TRY(give_storage(frame));
    }
    for (size_t i = 0; i < frame->plan.steps.count; i++) {
        const cei_step step = frame->plan.steps.items[i];
        play_pass(frame->passes.items[step.pass], view, fraction, &frame->pass_views.items[i]);
        frame->pass_views.items[i].wipe = step.first_write;
    }
    *played = (ce_frame_view){.serial = frame->serial,
                              .pixel_width = view->pixel_width,
                              .pixel_height = view->pixel_height,
                              .fraction = fraction,
                              .passes = frame->pass_views.items,
                              .pass_count = frame->plan.steps.count,
                              .blocks = frame->blocks};
    return CE_OK;
}
