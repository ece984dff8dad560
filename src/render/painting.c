#include "render/painting.h"

enum {
    /* So many small ones keep their capacity. */
    MOST_IDLE = 1024,
    SMALL_BYTES = 16 << 10,
    SMALL_BATCHES = 32,
    /* About what a painting holds beside its records and rows. */
    OVERHEAD = 8 << 10,
    /* With so many open at once, the game has probably forgotten to end them. */
    SUSPICIOUSLY_MANY = 100
};

typedef struct cei_painting {
    cei_frame frame;
    cei_upload upload;
    cei_paintings *owner;
    /* Among all. They last as long as the context, so a stale pass is only an error. */
    struct cei_painting *next;
    struct cei_painting *next_idle;
} cei_painting;

static cei_painting *painting_of(cei_upload *upload) {
    return (cei_painting *)(void *)((char *)upload - offsetof(cei_painting, upload));
}

void cei_paintings_init(cei_paintings *paintings, cei_frame_tools *tools,
                        const ce_renderer *renderer) {
    paintings->tools = tools;
    paintings->renderer = renderer;
    ce_mutex_init(&paintings->mutex);
}

void cei_paintings_deinit(cei_paintings *paintings) {
    while (paintings->all) {
        cei_painting *painting = paintings->all;
        const ce_allocator *allocator = painting->frame.writing.memory.allocator;
        paintings->all = painting->next;
        cei_frame_deinit(&painting->frame);
        ce_free(allocator, painting);
    }
    ce_mutex_deinit(&paintings->mutex);
}

ce_draw_cost cei_paintings_take_cost(cei_paintings *paintings) {
    const ce_draw_cost cost = paintings->cost;
    paintings->cost = (ce_draw_cost){0};
    return cost;
}

static size_t bytes_of(const cei_frame *frame) {
    const cei_frame_memory *memory = &frame->writing.memory;
    return memory->record_bytes + memory->row_end * sizeof(ce_row);
}

static bool is_small(const cei_frame *frame) {
    return bytes_of(frame) <= SMALL_BYTES && frame->parts.count == 0 &&
           (frame->passes.count == 0 ||
            frame->passes.items[0]->batcher.batches.count <= SMALL_BATCHES);
}

static void recycle(cei_upload *upload) {
    cei_painting *painting = painting_of(upload);
    cei_paintings *paintings = painting->owner;
    const bool small = is_small(&painting->frame);
    cei_frame_recycle(&painting->frame, 0);
    ce_mutex_lock(&paintings->mutex);
    if (!small || paintings->idle_count >= MOST_IDLE) cei_frame_trim(&painting->frame);
    painting->next_idle = paintings->idle;
    paintings->idle = painting;
    paintings->idle_count++;
    ce_mutex_unlock(&paintings->mutex);
}

static cei_painting *take(cei_paintings *paintings) {
    cei_rounds_note_painting(&paintings->tools->rounds);
    ce_mutex_lock(&paintings->mutex);
    cei_painting *painting = paintings->idle;
    if (painting) {
        paintings->idle = painting->next_idle;
        paintings->idle_count--;
    }
    ce_mutex_unlock(&paintings->mutex);
    if (painting) return painting;

    painting = ce_allocate(paintings->tools->resources->table.allocator, sizeof *painting);
    if (!painting) return NULL;
    cei_frame_init(&painting->frame, paintings->tools, true);
    painting->owner = paintings;
    ce_mutex_lock(&paintings->mutex);
    painting->next = paintings->all;
    paintings->all = painting;
    ce_mutex_unlock(&paintings->mutex);
    return painting;
}

static ce_result apply(cei_resources *resources, cei_upload *upload) {
    cei_painting *painting = painting_of(upload);
    const cei_pass_setup *setup = painting->frame.passes.items[0]->setup;
    ce_frame_view view;
    CE_TRY(cei_frame_play(&painting->frame, &setup->view, 1, &view));
    CE_TRY(painting->owner->renderer->vtable->paint(resources->renderer, &view,
                                                    &painting->owner->cost));
    return cei_texture_refresh_copy(setup->target);
}

ce_result cei_painting_begin(cei_paintings *paintings, ce_texture canvas, const ce_pass_desc *desc,
                             ce_pass **pass) {
    if (paintings->tools->resources->table.closed)
        return ce_fail(CE_ERROR_STATE, "cannot paint: the run has ended");
    ce_pass_desc aimed = desc ? *desc : (ce_pass_desc){0};
    if (aimed.target.id)
        return ce_fail(CE_ERROR_ARGUMENT, "a painting writes its canvas, so it can have no target");
    aimed.target = canvas;
    cei_painting *painting = take(paintings);
    if (!painting) return CE_ERROR_MEMORY;
    cei_frame *frame = &painting->frame;
    ce_result result =
        cei_frame_begin(frame, UINT64_MAX, &(ce_view){{1, 1}, 1, 1, 1, false}, false);
    if (result == CE_OK) *pass = ce_frame_begin_pass(frame, &aimed);
    if (*pass && ++paintings->open_count == SUSPICIOUSLY_MANY)
        cei_pass_warn(*pass, "many paint passes are open: each shows only after ce_paint_end()");
    if (*pass) return CE_OK;
    if (result == CE_OK) result = cei_frame_end(frame);
    recycle(&painting->upload);
    return result;
}

ce_result ce_paint_end(ce_pass *pass) {
    CE_TRY(cei_pass_check(pass, __func__));
    if (!pass->writing->is_painting || pass->is_part)
        return cei_pass_latch(pass, __func__,
                              ce_fail(CE_ERROR_ARGUMENT, "the pass is not from ce_paint_begin()"));
    cei_painting *painting = (cei_painting *)cei_frame_of(pass);
    cei_resources *resources = pass->writing->resources;
    painting->owner->open_count--;
    ce_result result = cei_frame_end(&painting->frame);
    painting->upload = (cei_upload){.apply = apply,
                                    .recycle = recycle,
                                    .alters = true,
                                    .draws = true,
                                    .size = OVERHEAD + bytes_of(&painting->frame)};
    if (result == CE_OK) result = cei_upload_admit(resources, &painting->upload);
    if (result == CE_OK) {
        cei_upload_submit(resources, &painting->upload);
    } else {
        recycle(&painting->upload);
    }
    return result;
}
