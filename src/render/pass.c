#include "render/pass.h"

static void reset(ce_pass *pass, cei_writing *writing, const cei_pass_setup *setup,
                  cei_recorder *recorder) {
    /* Other threads read it to refuse a draw, so it is written only once. */
    if (!pass->writing) pass->writing = writing;
    pass->recorder = recorder;
    pass->setup = setup;
    pass->head.live_epoch = (const uint64_t *)&recorder->table->epoch;
    pass->head.interpolates = writing->interpolates;
    cei_sources_clear(&pass->head.sources);
    cei_batcher_begin(&pass->batcher, &writing->memory);
    pass->pen = cei_pen_plain();
    cei_pen_log_clear(&pass->log);
    cei_resolver_begin(&pass->resolver, writing, setup, recorder);
    cei_sorter_clear(&pass->sorter);
    pass->shape_stamp = 0;
    pass->camera_transform = NULL;
    pass->finish = NULL;
    pass->extension = NULL;
}

ce_result cei_pass_open(ce_pass *pass, cei_writing *writing, const ce_pass_desc *desc) {
    const cei_pass_setup *setup = NULL;
    CE_TRY(cei_pass_setup_make(writing, desc, &setup));
    reset(pass, writing, setup, &writing->recorder);
    cei_pass_set_owner(pass, cei_thread_id());
    return CE_OK;
}

void cei_pass_open_part(ce_pass *part, cei_recorder *recorder, const ce_pass *whole) {
    reset(part, whole->writing, whole->setup, recorder);
    part->is_part = true;
    part->pen = cei_pen_within(&whole->pen);
    part->finish = whole->finish;
    part->extension = whole->extension;
}

ce_result cei_pass_join(ce_pass *pass, const ce_pass *part) {
    CE_TRY(cei_batcher_join(&pass->batcher, &part->batcher));
    CE_TRY(cei_sorter_join(&pass->sorter, pass->recorder->table->allocator, &part->sorter));
    for (size_t i = 0; i < part->resolver.reads.count; i++)
        CE_TRY(cei_resolver_read(&pass->resolver, &part->resolver.reads.items[i]->view));
    cei_pen_log_join(&pass->log, &part->log);
    return CE_OK;
}

void cei_pass_close(ce_pass *pass) {
    cei_pass_set_owner(pass, 0);
    if (pass->pen.began_mask)
        cei_pass_latch(pass, "ending a pass",
                       ce_fail(CE_ERROR_STATE, "a mask was begun, and not ended"));
    if (!pass->is_part)
        cei_pass_latch(pass, "sorting a pass", cei_sorter_flush(&pass->sorter, &pass->batcher));
    cei_batcher_end(&pass->batcher, pass->is_part ? CE_BREAK_MEMORY : CE_BREAK_COUNT);
}

void cei_pass_trim(ce_pass *pass, const ce_allocator *allocator) {
    cei_sources_trim(&pass->head.sources, allocator);
    cei_batcher_trim(&pass->batcher, allocator);
    CEI_EMPTY(allocator, &pass->resolver.reads);
    CEI_EMPTY(allocator, &pass->sorter.items);
}

const ce_camera *ce_pass_get_camera(const ce_pass *pass) {
    static const ce_camera none = {.zoom = 1};
    if (!pass) return &none;
    const cei_pen_transform *transform = pass->pen.top.transform;
    if (!transform) return &pass->setup->camera;
    /* Few ask, so it is not worked out at each push. */
    ce_pass *remembering = (ce_pass *)pass;
    if (pass->camera_transform != transform)
        remembering->camera_within = cei_camera_within(&pass->setup->camera, &pass->setup->view,
                                                       &transform->now, &transform->before);
    remembering->camera_transform = transform;
    return &pass->camera_within;
}

ce_context *ce_pass_get_context(const ce_pass *pass) {
    return pass ? pass->writing->context : NULL;
}

const ce_view *ce_pass_get_view(const ce_pass *pass) {
    static const ce_view none = {{1, 1}, 1, 1, 1, false};
    return pass ? &pass->setup->view : &none;
}

void cei_pass_warn(const ce_pass *pass, const char *message) {
    cei_warnings *warnings = &pass->recorder->problems->warnings;
    if (pass->setup->has_label) {
        cei_warn(warnings, "in the pass '%s', %s", pass->setup->label, message);
    } else {
        cei_log_once(warnings, CE_LOG_WARNING, message);
    }
}

/* The thread's failure, as one of a draw in this pass. */
static ce_result blame_pass(const ce_pass *pass, ce_result result) {
    if (result == CE_OK || !pass->setup->has_label) return result;
    cei_error error;
    cei_error_capture(&error, result);
    return ce_fail(result, "in the pass '%s', %s", pass->setup->label, error.message);
}

ce_result cei_pass_latch_failure(const ce_pass *pass, const char *what, ce_result result) {
    cei_recorder *recorder = pass->recorder;
    if (result == CEI_SKIP) {
        recorder->skipped++;
        return CE_OK;
    }
    /* A null handle is what a load that failed leaves behind. */
    const bool survived = result == CEI_BAD_VALUE || result == CE_ERROR_NULL_HANDLE ||
                          result == CE_ERROR_LIMIT || result == CE_ERROR_FORMAT;
    result = ce_fail(result == CEI_BAD_VALUE ? CE_ERROR_ARGUMENT : result, "%s: %s", what,
                     ce_error_message());
    blame_pass(pass, result);
    recorder->skipped += survived;
    return cei_recorder_latch(recorder,
                              survived ? cei_problems_report(recorder->problems, result) : result);
}

ce_result ce_pass_skip_draw(ce_pass *pass, ce_result result) {
    CE_TRY(cei_pass_check(pass, __func__));
    pass->recorder->skipped += result != CE_OK;
    return cei_recorder_latch(
        pass->recorder, cei_problems_report(pass->recorder->problems, blame_pass(pass, result)));
}

ce_result cei_pass_claim_mesh(ce_pass *pass, cei_mesh_draw draw, ce_vec2 foot, void **records) {
    if (!pass->pen.state) CE_TRY(cei_pen_settle(&pass->pen, &pass->log, pass->recorder));
    draw.state.place = pass->pen.state->place;
    draw.state.mask = pass->pen.state->mask;
    if (!cei_pass_sorts(pass)) return cei_batcher_claim_mesh(&pass->batcher, &draw, records);
    return cei_sorter_claim_mesh(&pass->sorter, pass->recorder, cei_pass_sort_key(pass, foot),
                                 &draw, records);
}

/* Hands on the result of a change to the pen, of which inline sprites know nothing. */
static ce_result changed(ce_pass *pass, ce_result result) {
    cei_batcher_restamp(&pass->batcher);
    return result;
}

ce_result cei_pass_push_transform(ce_pass *pass, ce_pose pose, const ce_pose *previous) {
    return changed(pass,
                   cei_pen_push_transform(&pass->pen, &pass->log, pass->recorder, pose,
                                          previous && pass->head.interpolates ? *previous : pose));
}

ce_result cei_pass_pop_transform(ce_pass *pass) {
    return changed(pass, cei_pen_pop_transform(&pass->pen));
}

ce_result ce_pass_push_transform(ce_pass *pass, ce_pose pose, const ce_pose *previous) {
    CE_TRY(cei_pass_check(pass, __func__));
    if (pose.scale.x == 0 && pose.scale.y == 0 && !previous)
        cei_pass_warn(pass, "a transform has no scale, so what is drawn under it does not show: "
                            "{1, 1} is the natural size");
    return cei_pass_latch(pass, __func__, cei_pass_push_transform(pass, pose, previous));
}

ce_result ce_pass_pop_transform(ce_pass *pass) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, __func__, cei_pass_pop_transform(pass));
}

ce_result ce_pass_push_clip(ce_pass *pass, ce_rect area) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(
        pass, __func__,
        changed(pass, cei_pen_push_clip(&pass->pen, &pass->log, pass->recorder, area)));
}

ce_result ce_pass_pop_clip(ce_pass *pass) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, __func__, changed(pass, cei_pen_pop_clip(&pass->pen)));
}

ce_result ce_pass_begin_mask(ce_pass *pass) {
    CE_TRY(cei_pass_check(pass, __func__));
    cei_batcher_end(&pass->batcher, CE_BREAK_MASK);
    return cei_pass_latch(
        pass, __func__, changed(pass, cei_pen_begin_mask(&pass->pen, pass->batcher.batches.count)));
}

/* The mask's batches move out of the pass's list. */
static ce_result end_mask(ce_pass *pass, ce_mask_side side) {
    if (!pass->pen.began_mask) return ce_fail(CE_ERROR_STATE, "no mask was begun");
    if ((unsigned)side > CE_MASK_OUTSIDE)
        return ce_fail(CE_ERROR_ARGUMENT, "the side %d is unknown", (int)side);
    size_t count = 0;
    const ce_batch *batches =
        cei_batcher_take_from(&pass->batcher, pass->pen.first_mask_batch, &count);
    return cei_pen_end_mask(&pass->pen, &pass->log, pass->recorder, batches, count,
                            side == CE_MASK_OUTSIDE);
}

ce_result ce_pass_end_mask(ce_pass *pass, ce_mask_side side) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, __func__, changed(pass, end_mask(pass, side)));
}

ce_result ce_pass_pop_mask(ce_pass *pass) {
    CE_TRY(cei_pass_check(pass, __func__));
    return cei_pass_latch(pass, __func__, changed(pass, cei_pen_pop_mask(&pass->pen)));
}

ce_result ce_pass_set_layer(ce_pass *pass, int layer) {
    CE_TRY(cei_pass_check(pass, __func__));
    pass->pen.layer = layer;
    return CE_OK;
}

ce_result ce_pass_set_sort_y(ce_pass *pass, float y) {
    CE_TRY(cei_pass_check(pass, __func__));
    pass->pen.sort_y = y;
    return CE_OK;
}
