/* Records a pass in parts. Each part is a pass with a recorder of its own, and they are joined in
 * order afterwards. They share only the taking of room, once in many draws. */
#include "render/frame.h"

/* More parts than threads, so that one slow part does not leave the others idle. */
enum {
    PARTS_FOR_A_THREAD = 2
};

typedef struct parted_work {
    cei_part **parts;
    size_t part_count, count;
    ce_record_function record;
    void *data;
} parted_work;

static size_t start_of(const parted_work *work, size_t part) {
    const size_t longer = work->count % work->part_count;
    return work->count / work->part_count * part + (part < longer ? part : longer);
}

static ce_result record_part(void *data, size_t index, size_t end) {
    const parted_work *work = data;
    ce_pass *part = &work->parts[index]->pass;
    cei_pass_set_owner(part, cei_thread_id());
    const ce_result result =
        work->record(work->data, part, start_of(work, index), start_of(work, end));
    cei_pass_close(part);
    CE_TRY(cei_error_raise(&part->recorder->failure));
    return result;
}

static ce_result open_parts(const ce_pass *pass, size_t count) {
    cei_frame *frame = cei_frame_of(pass);
    cei_frame_memory *memory = &frame->writing.memory;
    CE_TRY(CE_RESERVE(memory->allocator, &frame->parts, count));
    for (size_t i = 0; i < count; i++) {
        cei_part **part = &frame->parts.items[i];
        if (!*part) *part = ce_allocate(memory->allocator, sizeof **part);
        if (!*part) return CE_ERROR_MEMORY;
        cei_recorder_init(&(*part)->recorder, frame->writing.resources, memory);
        if (frame->parts.count <= i) frame->parts.count = i + 1;
        cei_pass_open_part(&(*part)->pass, &(*part)->recorder, pass);
    }
    return CE_OK;
}

/* Which parts the caller's thread gets is chance, so it may not draw anywhere else meanwhile
 * either. */
static void set_in_parts(cei_frame *frame, bool in_parts) {
    frame->writing.in_parts = in_parts;
    for (size_t i = 0; i < frame->passes.count; i++)
        cei_pass_set_owner(frame->passes.items[i], in_parts ? 0 : cei_thread_id());
}

static ce_result record_in_parts(ce_pass *pass, size_t count, ce_record_function record,
                                 void *data) {
    cei_frame *frame = cei_frame_of(pass);
    const size_t most = frame->tools->threads * PARTS_FOR_A_THREAD;
    const size_t part_count = count < most ? count : most;
    CE_TRY(open_parts(pass, part_count));
    parted_work work = {frame->parts.items, part_count, count, record, data};
    cei_batcher_end(&pass->batcher, CE_BREAK_MEMORY);
    set_in_parts(frame, true);
    const ce_result result =
        cei_parallel_for(frame->tools->hub, (ce_group){0}, part_count, 1, record_part, &work);
    set_in_parts(frame, false);
    CE_TRY(result);
    for (size_t i = 0; i < part_count; i++) CE_TRY(cei_pass_join(pass, &work.parts[i]->pass));
    return CE_OK;
}

/* The threads are all at work already. */
static ce_result record_within_part(ce_pass *part, size_t count, ce_record_function record,
                                    void *data) {
    const cei_pen pen = part->pen;
    cei_pass_set_pen(part, cei_pen_within(&pen));
    cei_error_clear();
    const ce_result result = record(data, part, 0, count);
    const bool unfinished = part->pen.began_mask;
    cei_pass_set_pen(part, pen);
    CE_TRY(result);
    return unfinished ? ce_fail(CE_ERROR_STATE, "a mask was begun, and not ended") : CE_OK;
}

ce_result ce_pass_record_parallel(ce_pass *pass, size_t count, ce_record_function record,
                                  void *data) {
    CE_TRY(cei_pass_check(pass, __func__));
    if (!record)
        return cei_pass_latch(pass, __func__, ce_fail(CE_ERROR_ARGUMENT, "record is NULL"));
    if (count == 0) return CE_OK;
    return cei_recorder_latch(pass->recorder, pass->is_part
                                                  ? record_within_part(pass, count, record, data)
                                                  : record_in_parts(pass, count, record, data));
}
