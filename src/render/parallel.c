/* Records a pass in parts. Each part is a pass with a recorder of its own, and they are joined in
 * order afterwards. They share only the taking of room, once in many draws. */
#include "render/pass.h"

#include <string.h>

/* More parts than threads, so that one slow part does not leave the others idle. */
enum {
    PARTS_FOR_A_THREAD = 2
};

typedef struct recording {
    cei_part **parts;
    size_t part_count, count;
    ce_record_function record;
    void *data;
} recording;

static size_t start_of(const recording *work, size_t part) {
    const size_t longer = work->count % work->part_count;
    return work->count / work->part_count * part + (part < longer ? part : longer);
}

static ce_result record_part(void *data, size_t index, size_t end) {
    const recording *work = data;
    ce_pass *part = &work->parts[index]->pass;
    cei_pass_set_owner(part, cei_thread_id());
    const ce_result result =
        work->record(work->data, part, start_of(work, index), start_of(work, end));
    cei_pass_set_owner(part, 0);
    cei_pass_end_batch(part);
    CE_TRY(cei_error_raise(&part->recorder->failure));
    return result;
}

static ce_result open_parts(const ce_pass *pass, size_t count) {
    cei_frame *frame = pass->frame;
    const ce_allocator *allocator = frame->render->allocator;
    CE_TRY(CE_RESERVE(allocator, &frame->parts, count));
    for (size_t i = 0; i < count; i++) {
        cei_part **part = &frame->parts.items[i];
        if (!*part) *part = ce_allocate(allocator, sizeof **part);
        if (!*part) return CE_ERROR_MEMORY;
        CE_TRY(cei_recorder_ready(&(*part)->recorder, pass->recorder->table));
        if (frame->parts.count <= i) frame->parts.count = i + 1;
        cei_pass_open_part(*part, pass);
    }
    return CE_OK;
}

#define APPEND(allocator, whole, part)                                        \
    do {                                                                      \
        CE_TRY(CE_RESERVE(allocator, whole, (whole)->count + (part)->count)); \
        if ((part)->count > 0)                                                \
            memcpy((whole)->items + (whole)->count, (part)->items,            \
                   (part)->count * sizeof *(part)->items);                    \
        (whole)->count += (part)->count;                                      \
    } while (0)

static ce_result join(ce_pass *pass, const ce_pass *part) {
    const ce_allocator *allocator = pass->frame->render->allocator;
    APPEND(allocator, &pass->batches, &part->batches);
    APPEND(allocator, &pass->sorted, &part->sorted);
    for (size_t i = 0; i < part->reads.count; i++)
        CE_TRY(cei_pass_read(pass, &part->reads.items[i]->view));
    if (part->clips) {
        *pass->clips_end = part->clips;
        pass->clips_end = part->clips_end;
    }
    for (cei_glide *glide = part->glides, *next = NULL; glide; glide = next) {
        next = glide->next;
        glide->next = pass->glides;
        pass->glides = glide;
    }
    return CE_OK;
}

/* Which parts the caller's thread gets is chance, so it may not draw anywhere else meanwhile
 * either. */
static void set_in_parts(cei_frame *frame, bool in_parts) {
    frame->in_parts = in_parts;
    for (size_t i = 0; i < frame->passes.count; i++)
        cei_pass_set_owner(frame->passes.items[i], in_parts ? 0 : cei_thread_id());
}

static ce_result record_in_parts(ce_pass *pass, size_t count, ce_record_function record,
                                 void *data) {
    cei_frame *frame = pass->frame;
    const size_t most = frame->render->threads * PARTS_FOR_A_THREAD;
    const size_t part_count = count < most ? count : most;
    CE_TRY(open_parts(pass, part_count));
    recording work = {frame->parts.items, part_count, count, record, data};
    cei_pass_end_batch(pass);
    set_in_parts(frame, true);
    const ce_result result =
        cei_parallel_for(frame->render->hub, (ce_group){0}, part_count, 1, record_part, &work);
    set_in_parts(frame, false);
    CE_TRY(result);
    for (size_t i = 0; i < part_count; i++) CE_TRY(join(pass, &work.parts[i]->pass));
    return CE_OK;
}

/* The threads are all at work already. */
static ce_result record_within_part(ce_pass *part, size_t count, ce_record_function record,
                                    void *data) {
    const cei_pen pen = part->pen;
    part->pen.floor = pen.clip;
    cei_error_clear();
    const ce_result result = record(data, part, 0, count);
    part->pen = pen;
    cei_pass_restamp(part);
    return result;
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
