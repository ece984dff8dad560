#include "base/matrix.h"
#include "render/frame.h"

static ce_result give_storage(cei_frame *frame) {
    cei_storages *storages = &frame->tools->storages;
    const ce_texture_view *claimed[CE_FRAME_TARGET_LIMIT] = {0};
    cei_storages_begin_round(storages, frame->writing.view.pixel_width,
                             frame->writing.view.pixel_height);
    for (size_t i = 0; i < frame->plan.targets.count; i++) {
        const cei_frame_target *target = &frame->plan.targets.items[i];
        const uint16_t storage = frame->plan.order.storages.items[i];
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

/* A view is interpolated as the camera's own pose, which is its inverse. Otherwise an orbit would
 * cut corners. */
static ce_mat4 view_at(const cei_pass_matrices *matrices, float fraction) {
    if (fraction >= 1 || cei_mat4_equal(&matrices->view, &matrices->previous_view))
        return matrices->view;
    if (fraction <= 0) return matrices->previous_view;
    const ce_mat4 view = cei_mat4_invert(ce_mat4_blend(cei_mat4_invert(matrices->previous_view),
                                                       cei_mat4_invert(matrices->view), fraction));
    return cei_mat4_is_finite(&view) ? view : matrices->view;
}

static void play_pass(ce_pass *pass, const ce_view *window, float fraction, ce_pass_view *played) {
    const cei_pass_setup *setup = pass->setup;
    cei_batcher *batcher = &pass->batcher;
    batcher->batches.count =
        cei_batches_drop_unusable(batcher->batches.items, batcher->batches.count);
    *played = (ce_pass_view){.label = setup->label,
                             .target = setup->target ? &setup->target->view : NULL,
                             .depth = setup->depth,
                             .clear_color = setup->clear_color,
                             .batches = batcher->batches.items};
    const bool shows =
        cei_camera_resolve(&setup->camera, setup->target ? &setup->view : window, fraction, played);
    played->clear = shows && setup->clear;
    played->batch_count = shows && !setup->hidden ? batcher->batches.count : 0;
    if (setup->matrices) {
        played->projection = setup->matrices->projection;
        played->view = view_at(setup->matrices, fraction);
    }
    cei_pen_log_play(&pass->log, fraction, played);
}

ce_result cei_frame_play(cei_frame *frame, const ce_view *view, float fraction,
                         ce_frame_view *played) {
    const cei_frame_memory *memory = &frame->writing.memory;
    const cei_plan *order = &frame->plan.order;
    if (!frame->writing.is_painting) {
        if (!frame->played) CE_TRY(cei_blocks_present(&frame->tools->blocks, memory->blocks));
        frame->played = true;
        CE_TRY(give_storage(frame));
    }
    for (size_t i = 0; i < order->steps.count; i++) {
        const cei_step step = order->steps.items[i];
        play_pass(frame->passes.items[step.pass], view, fraction, &frame->pass_views.items[i]);
        frame->pass_views.items[i].wipe = step.first_write;
    }
    *played = (ce_frame_view){.serial = frame->serial,
                              .pixel_width = view->pixel_width,
                              .pixel_height = view->pixel_height,
                              .fraction = fraction,
                              .passes = frame->pass_views.items,
                              .pass_count = order->steps.count,
                              .blocks = memory->blocks,
                              .rows = memory->rows};
    return CE_OK;
}
