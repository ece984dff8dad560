#include "render/frame.h"

#include "render/camera.h"
#include "render/pass.h"

enum {
    PASS_LIMIT = 4096
};

void cei_frame_init(cei_frame *frame, cei_table *table, struct cei_text *text) {
    frame->table = table;
    frame->text = text;
}

void cei_frame_deinit(cei_frame *frame) {
    const ce_allocator *allocator = frame->table->allocator;
    cei_frame_recycle(frame);
    for (size_t i = 0; i < frame->passes.capacity; i++) cei_pass_destroy(frame->passes.items[i]);
    cei_free(allocator, frame->passes.items);
    cei_free(allocator, frame->pass_views.items);
    cei_free(allocator, frame->pins.items);
    cei_free(allocator, frame->pinned.items);
}

ce_result cei_frame_begin(cei_frame *frame, uint64_t serial, const ce_view *view,
                          bool interpolates) {
    if (frame->serial != 0)
        return ce_fail(CE_ERROR_STATE, "a frame was begun in a slot that is not recycled");
    frame->serial = serial;
    frame->view = *view;
    frame->interpolates = interpolates;
    frame->misused = false;
    frame->owner = cei_thread_id();
    return CE_OK;
}

ce_result cei_frame_end(cei_frame *frame) {
    frame->owner = 0;
    for (size_t i = 0; i < frame->passes.count; i++)
        frame->sprites += cei_pass_close(frame->passes.items[i]);
    CE_TRY(cei_error_raise(&frame->failure));
    if (frame->misused)
        return ce_fail(CE_ERROR_THREAD, "the frame was drawn into from outside the hook's thread");
    return CE_OK;
}

void cei_frame_recycle(cei_frame *frame) {
    for (size_t i = 0; i < frame->pinned.count; i++)
        cei_table_unpin(frame->table, frame->pins.items[frame->pinned.items[i]].entry);
    frame->pinned.count = 0;
    frame->passes.count = 0;
    frame->serial = 0;
    frame->moves = false;
    frame->sprites = frame->skipped = 0;
    frame->record_bytes = 0;
    frame->failure.result = CE_OK;
}

ce_frame_view cei_frame_play(cei_frame *frame, const ce_view *view, float fraction) {
    for (size_t i = 0; i < frame->passes.count; i++) {
        const ce_pass *pass = frame->passes.items[i];
        ce_pass_view *played = &frame->pass_views.items[i];
        cei_camera_resolve(&pass->camera, view, fraction, played);
        played->clear = pass->clear;
        played->clear_color = pass->clear_color;
        played->batches = pass->batches.items;
        played->batch_count = pass->batches.count;
    }
    return (ce_frame_view){.serial = frame->serial,
                           .pixel_width = view->pixel_width,
                           .pixel_height = view->pixel_height,
                           .fraction = fraction,
                           .passes = frame->pass_views.items,
                           .pass_count = frame->passes.count};
}

ce_result cei_frame_latch(cei_frame *frame, ce_result result) {
    if (result != CE_OK && frame->failure.result == CE_OK)
        cei_error_capture(&frame->failure, result);
    return result;
}

ce_result cei_frame_refuse(cei_frame *frame, const char *call) {
    if (!frame) return ce_fail(CE_ERROR_ARGUMENT, "%s: the frame or pass is NULL", call);
    const uintptr_t owner = frame->owner;
    if (owner == 0)
        return ce_fail(CE_ERROR_STATE, "%s: prepare_render_frame has already returned", call);
    if (owner == cei_thread_id())
        return cei_frame_latch(
            frame, ce_fail(CE_ERROR_STATE, "%s: the pass is from an earlier frame", call));
    frame->misused = true;
    return ce_fail(CE_ERROR_THREAD, "%s: only the thread in prepare_render_frame may draw", call);
}

ce_result cei_frame_pin(cei_frame *frame, const cei_resource_type *type, uint64_t handle,
                        cei_pin **pin) {
    *pin = cei_frame_find_pin(frame, type, handle);
    if (*pin) return CE_OK;
    cei_resource *entry = NULL;
    CE_TRY(cei_table_pin(frame->table, type, handle, &entry));
    const ce_allocator *allocator = frame->table->allocator;
    if (CEI_RESERVE(allocator, &frame->pins, (size_t)entry->index + 1) != CE_OK ||
        CEI_RESERVE(allocator, &frame->pinned, frame->pinned.count + 1) != CE_OK) {
        cei_table_unpin(frame->table, entry);
        return CE_ERROR_MEMORY;
    }
    frame->pinned.items[frame->pinned.count++] = entry->index;
    *pin = &frame->pins.items[entry->index];
    **pin = (cei_pin){.handle = handle,
                      .serial = frame->serial,
                      .entry = entry,
                      .type = type,
                      .grid = *(const cei_grid *)entry->payload};
    return CE_OK;
}

static ce_result add_pass(cei_frame *frame, const ce_pass_desc *desc) {
    const size_t index = frame->passes.count;
    if (index == PASS_LIMIT)
        return ce_fail(CE_ERROR_LIMIT, "a frame holds at most %d passes", PASS_LIMIT);
    if (desc->camera) CE_TRY(cei_camera_check(desc->camera));
    CE_TRY(CEI_RESERVE(frame->table->allocator, &frame->passes, index + 1));
    CE_TRY(CEI_RESERVE(frame->table->allocator, &frame->pass_views, index + 1));
    ce_pass **pass = &frame->passes.items[index];
    if (!*pass) CE_TRY(cei_pass_create(frame, pass));
    cei_pass_open(*pass, desc);
    frame->passes.count++;
    return CE_OK;
}

ce_pass *ce_frame_begin_pass(ce_frame_writer *frame, const ce_pass_desc *desc) {
    if (!frame || frame->owner != cei_thread_id()) {
        cei_frame_refuse(frame, __func__);
        return NULL;
    }
    const ce_result result = add_pass(frame, desc ? desc : &(ce_pass_desc){0});
    if (cei_frame_latch(frame, result) != CE_OK) return NULL;
    return frame->passes.items[frame->passes.count - 1];
}

const ce_view *ce_frame_get_view(const ce_frame_writer *frame) {
    return &frame->view;
}
