#include "render/frame.h"

void cei_frame_init(cei_frame *frame, cei_frame_tools *tools, bool is_painting) {
    cei_writing *writing = &frame->writing;
    frame->tools = tools;
    writing->context = tools->context;
    writing->resources = tools->resources;
    writing->text = tools->text;
    writing->rounds = &tools->rounds;
    writing->is_painting = is_painting;
    cei_frame_memory_init(&writing->memory, tools->resources->table.allocator,
                          is_painting ? NULL : &tools->blocks);
    cei_recorder_init(&writing->recorder, tools->resources, &writing->memory);
}

void cei_frame_trim(cei_frame *frame) {
    const ce_allocator *allocator = frame->writing.memory.allocator;
    for (size_t i = 0; i < frame->passes.capacity && frame->passes.items[i]; i++)
        cei_pass_trim(frame->passes.items[i], allocator);
    for (size_t i = 0; i < frame->parts.capacity && frame->parts.items[i]; i++) {
        cei_pass_trim(&frame->parts.items[i]->pass, allocator);
        cei_recorder_trim(&frame->parts.items[i]->recorder);
    }
    cei_recorder_trim(&frame->writing.recorder);
    cei_frame_memory_trim(&frame->writing.memory);
    cei_frame_plan_trim(&frame->plan, allocator);
    CEI_EMPTY(allocator, &frame->pass_views);
}

void cei_frame_deinit(cei_frame *frame) {
    const ce_allocator *allocator = frame->writing.memory.allocator;
    cei_frame_trim(frame);
    for (size_t i = 0; i < frame->passes.capacity; i++) ce_free(allocator, frame->passes.items[i]);
    for (size_t i = 0; i < frame->parts.capacity; i++) ce_free(allocator, frame->parts.items[i]);
    ce_free(allocator, frame->passes.items);
    ce_free(allocator, frame->parts.items);
    cei_frame_memory_deinit(&frame->writing.memory);
}

ce_result cei_frame_begin(cei_frame *frame, uint64_t serial, const ce_view *view,
                          bool interpolates) {
    cei_writing *writing = &frame->writing;
    if (frame->serial != 0)
        return ce_fail(CE_ERROR_STATE, "a frame was begun in a slot that is not recycled");
    if (!writing->is_painting) cei_rounds_set_writing(&frame->tools->rounds, true);
    cei_frame_memory_begin(&writing->memory, writing->resources->max_texture_side);
    frame->serial = serial;
    writing->view = *view;
    writing->interpolates = interpolates;
    writing->misuse = CE_OK;
    writing->owner = cei_thread_id();
    return CE_OK;
}

static void count_draws(cei_frame *frame) {
    frame->moves = frame->writing.recorder.moves;
    frame->skipped = frame->writing.recorder.skipped;
    for (size_t i = 0; i < frame->parts.count; i++) {
        frame->moves |= frame->parts.items[i]->recorder.moves;
        frame->skipped += frame->parts.items[i]->recorder.skipped;
    }
    for (size_t i = 0; i < frame->passes.count; i++)
        cei_batch_tally_add(&frame->tally, &frame->passes.items[i]->batcher.tally);
    frame->sprites = frame->tally.quads - frame->tally.figures;
}

/* A finisher may begin more passes. */
static void finish_extensions(const cei_frame *frame) {
    for (size_t i = 0; i < frame->passes.count; i++) {
        ce_pass *pass = frame->passes.items[i];
        if (pass->finish)
            cei_pass_latch(pass, pass->setup->label, pass->finish(pass->extension, pass));
    }
}

ce_result cei_frame_end(cei_frame *frame) {
    cei_writing *writing = &frame->writing;
    finish_extensions(frame);
    writing->owner = 0;
    if (!writing->is_painting) cei_rounds_set_writing(&frame->tools->rounds, false);
    for (size_t i = 0; i < frame->passes.count; i++) cei_pass_close(frame->passes.items[i]);
    CE_TRY(cei_writing_raise(writing));
    count_draws(frame);
    const ce_result planned = cei_planner_plan(&frame->tools->planner, writing, frame->passes.items,
                                               frame->passes.count, &frame->plan);
    if (planned == CE_OK)
        return CE_RESERVE(writing->memory.allocator, &frame->pass_views, frame->passes.count);
    if (planned != CE_ERROR_LIMIT) return planned;
    frame->plan.order.steps.count = frame->plan.targets.count = 0;
    return cei_problems_report(writing->recorder.problems, planned);
}

void cei_frame_recycle(cei_frame *frame, uint64_t draws) {
    cei_recorder_reset(&frame->writing.recorder);
    for (size_t i = 0; i < frame->parts.count; i++)
        cei_recorder_reset(&frame->parts.items[i]->recorder);
    cei_frame_memory_reset(&frame->writing.memory, frame->played, draws);
    frame->passes.count = frame->parts.count = 0;
    frame->serial = frame->sprites = frame->skipped = 0;
    frame->tally = (cei_batch_tally){0};
    frame->moves = frame->played = false;
}

static ce_result add_pass(cei_frame *frame, const ce_pass_desc *desc) {
    const ce_allocator *allocator = frame->writing.memory.allocator;
    const size_t index = frame->passes.count;
    CE_TRY(CE_RESERVE(allocator, &frame->passes, index + 1));
    ce_pass **pass = &frame->passes.items[index];
    if (!*pass) *pass = ce_allocate(allocator, sizeof **pass);
    if (!*pass) return CE_ERROR_MEMORY;
    CE_TRY(cei_pass_open(*pass, &frame->writing, desc));
    frame->passes.count++;
    return CE_OK;
}

ce_pass *ce_frame_begin_pass(ce_frame_writer *frame, const ce_pass_desc *desc) {
    if (!frame || frame->writing.owner != cei_thread_id() || frame->writing.in_parts ||
        cei_origin_check(&frame->writing.resources->table.origin) != CE_OK) {
        cei_writing_refuse(frame ? &frame->writing : NULL, __func__);
        return NULL;
    }
    const ce_result result = add_pass(frame, desc ? desc : &(ce_pass_desc){0});
    if (result == CE_OK) return frame->passes.items[frame->passes.count - 1];
    if (desc && desc->label) ce_fail(result, "the pass '%s': %s", desc->label, ce_error_message());
    cei_recorder_latch(&frame->writing.recorder, result);
    return NULL;
}

ce_context *ce_frame_get_context(const ce_frame_writer *frame) {
    return frame ? frame->writing.context : NULL;
}

const ce_view *ce_frame_get_view(const ce_frame_writer *frame) {
    return &frame->writing.view;
}
