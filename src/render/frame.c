#include "render/frame.h"

#include "render/pass.h"

#include <math.h>

#define RECORD_LIMIT ((size_t)1 << 30)

void cei_frame_init(cei_frame *frame, cei_render *render) {
    frame->render = render;
    ce_mutex_init(&frame->mutex);
}

void cei_frame_trim(cei_frame *frame) {
    const ce_allocator *allocator = frame->render->allocator;
    for (size_t i = 0; i < frame->passes.capacity && frame->passes.items[i]; i++)
        cei_pass_trim(frame->passes.items[i], allocator);
    for (size_t i = 0; i < frame->parts.capacity && frame->parts.items[i]; i++) {
        cei_pass_trim(&frame->parts.items[i]->pass, allocator);
        cei_recorder_trim(&frame->parts.items[i]->recorder, allocator);
    }
    cei_recorder_trim(&frame->recorder, allocator);
    cei_arena_free(&frame->small_blocks, allocator);
    CEI_EMPTY(allocator, &frame->targets);
    CEI_EMPTY(allocator, &frame->plan.steps);
    CEI_EMPTY(allocator, &frame->plan.storages);
    CEI_EMPTY(allocator, &frame->pass_views);
}

void cei_frame_deinit(cei_frame *frame) {
    const ce_allocator *allocator = frame->render->allocator;
    cei_frame_trim(frame);
    for (size_t i = 0; i < frame->passes.capacity; i++) ce_free(allocator, frame->passes.items[i]);
    for (size_t i = 0; i < frame->parts.capacity; i++) ce_free(allocator, frame->parts.items[i]);
    ce_free(allocator, frame->passes.items);
    ce_free(allocator, frame->parts.items);
    ce_mutex_deinit(&frame->mutex);
}

ce_result cei_frame_begin(cei_frame *frame, uint64_t serial, const ce_view *view,
                          bool interpolates) {
    if (frame->serial != 0)
        return ce_fail(CE_ERROR_STATE, "a frame was begun in a slot that is not recycled");
    CE_TRY(cei_recorder_ready(&frame->recorder, &frame->render->resources->table));
    if (!frame->is_painting) cei_render_set_writing(frame->render, true);
    frame->serial = serial;
    frame->view = *view;
    frame->interpolates = interpolates;
    frame->misuse = CE_OK;
    frame->owner = cei_thread_id();
    return CE_OK;
}

static void count_draws(cei_frame *frame) {
    frame->moves = frame->recorder.moves;
    frame->skipped = frame->recorder.skipped;
    for (size_t i = 0; i < frame->parts.count; i++) {
        frame->moves |= frame->parts.items[i]->recorder.moves;
        frame->skipped += frame->parts.items[i]->recorder.skipped;
    }
    for (size_t i = 0; i < frame->passes.count; i++)
        frame->sprites += cei_pass_count_sprites(frame->passes.items[i]);
}

static ce_result fail_misuse(ce_result result, const char *call) {
    return ce_fail(
        result, "%s: %s", call,
        result == CE_ERROR_THREAD
            ? "only the thread that began a frame or a painting may draw into it"
            : "while a pass is recorded in parallel, each call may draw only into its part");
}

ce_result cei_frame_end(cei_frame *frame) {
    frame->owner = 0;
    if (!frame->is_painting) cei_render_set_writing(frame->render, false);
    for (size_t i = 0; i < frame->passes.count; i++) {
        ce_pass *pass = frame->passes.items[i];
        cei_pass_latch(pass, "sorting a pass", cei_pass_close(pass));
    }
    CE_TRY(cei_error_raise(&frame->recorder.failure));
    if (frame->misuse != CE_OK) return fail_misuse((ce_result)frame->misuse, "a draw was refused");
    count_draws(frame);
    const ce_result planned = cei_frame_plan(frame);
    if (planned != CE_ERROR_LIMIT) return planned;
    frame->plan.steps.count = frame->targets.count = 0;
    return cei_problems_report(frame->render->resources->problems, planned);
}

void cei_frame_recycle(cei_frame *frame, uint64_t draws) {
    cei_recorder_reset(&frame->recorder);
    for (size_t i = 0; i < frame->parts.count; i++)
        cei_recorder_reset(&frame->parts.items[i]->recorder);
    if (frame->is_painting) {
        cei_arena_reset(&frame->small_blocks);
    } else if (frame->played) {
        cei_blocks_retire(&frame->render->blocks, frame->blocks, draws);
    } else {
        cei_blocks_give_back(&frame->render->blocks, frame->blocks);
    }
    frame->blocks = NULL;
    frame->passes.count = frame->parts.count = frame->record_bytes = 0;
    frame->serial = frame->sprites = frame->skipped = 0;
    frame->moves = frame->played = frame->replanned = false;
}

/* Thousands of paintings may wait at once, so theirs are no larger than asked for. */
static ce_result add_block(cei_frame *frame, size_t wanted) {
    ce_block *block = NULL;
    if (frame->is_painting) {
        block =
            cei_arena_take(&frame->small_blocks, frame->render->allocator, sizeof *block + wanted);
        if (!block) return CE_ERROR_MEMORY;
        *block = (ce_block){(unsigned char *)(block + 1), .start = frame->record_bytes};
    } else {
        CE_TRY(cei_blocks_take(&frame->render->blocks, &block));
    }
    block->next = frame->blocks;
    frame->blocks = block;
    return CE_OK;
}

ce_result cei_frame_take_room(cei_frame *frame, size_t needed, size_t wanted,
                              const ce_block **block, size_t *offset, size_t *size) {
    ce_mutex_lock(&frame->mutex);
    ce_result result = CE_OK;
    if (frame->record_bytes >= RECORD_LIMIT) {
        result = ce_fail(CE_ERROR_LIMIT,
                         "a frame holds at most 1 GiB of draws, about 33 million sprites");
    } else if (frame->is_painting || !frame->blocks ||
               CEI_BLOCK_SIZE - frame->blocks->size < needed) {
        result = add_block(frame, wanted);
    }
    if (result == CE_OK) {
        const size_t left = CEI_BLOCK_SIZE - frame->blocks->size;
        *block = frame->blocks;
        *offset = frame->blocks->size;
        *size = wanted < left ? wanted : left;
        frame->blocks->size += *size;
        frame->record_bytes += *size;
    }
    ce_mutex_unlock(&frame->mutex);
    return result;
}

ce_result cei_frame_refuse(cei_frame *frame, const char *call) {
    if (!frame) return ce_fail(CE_ERROR_ARGUMENT, "%s: the frame or pass is NULL", call);
    const uintptr_t owner = frame->owner;
    if (owner == 0)
        return ce_fail(CE_ERROR_STATE, "%s: %s", call,
                       frame->is_painting ? "the painting has ended"
                                          : "prepare_render_frame has already returned");
    const bool in_parts = frame->in_parts;
    if (owner == cei_thread_id() && !in_parts)
        return cei_recorder_latch(
            &frame->recorder,
            ce_fail(CE_ERROR_STATE,
                    "%s: the pass is from an earlier frame, or a part that has ended", call));
    const ce_result result = in_parts ? CE_ERROR_STATE : CE_ERROR_THREAD;
    frame->misuse = result;
    return fail_misuse(result, call);
}

static int scaled_side(int side, float scale) {
    return (int)fmaxf(roundf((float)side * scale), 1);
}

ce_view cei_frame_view_of(const cei_frame *frame, const cei_texture *texture) {
    const ce_sheet_info *info = &texture->grid.info;
    if (texture->scale == 0)
        return (ce_view){{(float)info->cell_width, (float)info->cell_height},
                         info->cell_width,
                         info->cell_height,
                         1,
                         false};
    const ce_view *window = &frame->view;
    const int longer =
        window->pixel_width > window->pixel_height ? window->pixel_width : window->pixel_height;
    const float scale =
        fminf(texture->scale, (float)frame->render->resources->max_texture_side / (float)longer);
    return (ce_view){window->size, scaled_side(window->pixel_width, scale),
                     scaled_side(window->pixel_height, scale), window->scale * scale, false};
}

static ce_result add_pass(cei_frame *frame, const ce_pass_desc *desc) {
    const ce_allocator *allocator = frame->render->allocator;
    const size_t index = frame->passes.count;
    CE_TRY(CE_RESERVE(allocator, &frame->passes, index + 1));
    ce_pass **pass = &frame->passes.items[index];
    if (!*pass) *pass = ce_allocate(allocator, sizeof **pass);
    if (!*pass) return CE_ERROR_MEMORY;
    CE_TRY(cei_pass_open(*pass, frame, desc));
    frame->passes.count++;
    return CE_OK;
}

ce_pass *ce_frame_begin_pass(ce_frame_writer *frame, const ce_pass_desc *desc) {
    if (!frame || frame->owner != cei_thread_id() || frame->in_parts) {
        cei_frame_refuse(frame, __func__);
        return NULL;
    }
    const ce_result result = add_pass(frame, desc ? desc : &(ce_pass_desc){0});
    if (result == CE_OK) return frame->passes.items[frame->passes.count - 1];
    if (desc && desc->label) ce_fail(result, "the pass '%s': %s", desc->label, ce_error_message());
    cei_recorder_latch(&frame->recorder, result);
    return NULL;
}

const ce_view *ce_frame_get_view(const ce_frame_writer *frame) {
    return &frame->view;
}
