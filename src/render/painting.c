#include "render/painting.h"

#include "render/pass.h"

enum {
    /* So many small ones keep their capacity. */
    MOST_IDLE = 1024,
    SMALL_BYTES = 16 << 10,
    SMALL_BATCHES = 32,
    /* While no frames are written, as when minimised, so many paintings count as one. */
    PAINTINGS_IN_A_ROUND = 16,
    /* About what a painting holds beside its records. */
    OVERHEAD = 8 << 10
};

typedef struct cei_painting {
    cei_frame frame;
    cei_upload upload;
    struct cei_painting
        *next; /* Among all. They last as long as the context, so a stale pass is only an error. */
    struct cei_painting *next_idle;
} cei_painting;

static cei_painting *painting_of(cei_upload *upload) {
    return (cei_painting *)(void *)((char *)upload - offsetof(cei_painting, upload));
}

void cei_paintings_free(cei_render *render) {
    while (render->paintings) {
        cei_painting *painting = render->paintings;
        render->paintings = painting->next;
        cei_frame_deinit(&painting->frame);
        ce_free(render->allocator, painting);
    }
}

static bool is_small(const cei_frame *frame) {
    return frame->record_bytes <= SMALL_BYTES && frame->parts.count == 0 &&
           (frame->passes.count == 0 || frame->passes.items[0]->batches.count <= SMALL_BATCHES);
}

static void recycle(cei_upload *upload) {
    cei_painting *painting = painting_of(upload);
    cei_render *render = painting->frame.render;
    const bool small = is_small(&painting->frame);
    cei_frame_recycle(&painting->frame, 0);
    ce_mutex_lock(&render->mutex);
    if (!small || render->idle_painting_count >= MOST_IDLE) cei_frame_trim(&painting->frame);
    painting->next_idle = render->idle_paintings;
    render->idle_paintings = painting;
    render->idle_painting_count++;
    ce_mutex_unlock(&render->mutex);
}

static cei_painting *take(cei_render *render) {
    ce_mutex_lock(&render->mutex);
    if (!render->writing && ++render->paintings_this_round % PAINTINGS_IN_A_ROUND == 0)
        render->round++;
    cei_painting *painting = render->idle_paintings;
    if (painting) {
        render->idle_paintings = painting->next_idle;
        render->idle_painting_count--;
    }
    ce_mutex_unlock(&render->mutex);
    if (painting) return painting;

    painting = ce_allocate(render->allocator, sizeof *painting);
    if (!painting) return NULL;
    cei_frame_init(&painting->frame, render);
    painting->frame.is_painting = true;
    ce_mutex_lock(&render->mutex);
    painting->next = render->paintings;
    render->paintings = painting;
    ce_mutex_unlock(&render->mutex);
    return painting;
}

static ce_result apply(cei_resources *resources, cei_upload *upload) {
    cei_frame *frame = &painting_of(upload)->frame;
    cei_render *render = frame->render;
    ce_frame_view view;
    CE_TRY(cei_frame_play(frame, &frame->passes.items[0]->setup->view, 1, &view));
    return render->renderer.vtable->paint(resources->renderer, &view, &render->painting_cost);
}

ce_result cei_painting_begin(cei_render *render, ce_texture canvas, const ce_pass_desc *desc,
                             ce_pass **pass) {
    if (render->resources->table.closed)
        return ce_fail(CE_ERROR_STATE, "cannot paint: the run has ended");
    ce_pass_desc aimed = desc ? *desc : (ce_pass_desc){0};
    if (aimed.target.id)
        return ce_fail(CE_ERROR_ARGUMENT, "a painting writes its canvas, so it can have no target");
    aimed.target = canvas;
    cei_painting *painting = take(render);
    if (!painting) return CE_ERROR_MEMORY;
    cei_frame *frame = &painting->frame;
    ce_result result =
        cei_frame_begin(frame, UINT64_MAX, &(ce_view){{1, 1}, 1, 1, 1, false}, false);
    if (result == CE_OK) *pass = ce_frame_begin_pass(frame, &aimed);
    if (*pass) return CE_OK;
    if (result == CE_OK) result = cei_frame_end(frame);
    recycle(&painting->upload);
    return result;
}

ce_result ce_paint_end(ce_pass *pass) {
    CE_TRY(cei_pass_check(pass, __func__));
    if (!pass->frame->is_painting || pass->is_part)
        return cei_pass_latch(pass, __func__,
                              ce_fail(CE_ERROR_ARGUMENT, "the pass is not from ce_paint_begin()"));
    cei_painting *painting = (cei_painting *)pass->frame;
    cei_resources *resources = painting->frame.render->resources;
    ce_result result = cei_frame_end(&painting->frame);
    painting->upload = (cei_upload){.apply = apply,
                                    .recycle = recycle,
                                    .alters = true,
                                    .draws = true,
                                    .size = OVERHEAD + painting->frame.record_bytes};
    if (result == CE_OK) result = cei_upload_admit(resources, &painting->upload);
    if (result == CE_OK) {
        cei_upload_submit(resources, &painting->upload);
    } else {
        recycle(&painting->upload);
    }
    return result;
}
