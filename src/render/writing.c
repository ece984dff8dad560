#include "render/writing.h"

#include <math.h>

static ce_result fail_misuse(ce_result result, const char *call) {
    return ce_fail(
        result, "%s: %s", call,
        result == CE_ERROR_THREAD
            ? "only the thread that began a frame or a painting may draw into it"
            : "while a pass is recorded in parallel, each call may draw only into its part");
}

ce_result cei_writing_raise(cei_writing *writing) {
    CE_TRY(cei_error_raise(&writing->recorder.failure));
    if (writing->misuse == CE_OK) return CE_OK;
    return fail_misuse((ce_result)writing->misuse, "a draw was refused");
}

ce_result cei_writing_refuse(cei_writing *writing, const char *call) {
    if (!writing) return ce_fail(CE_ERROR_ARGUMENT, "%s: the frame or pass is NULL", call);
    CE_TRY(cei_origin_check(&writing->resources->table.origin));
    const uintptr_t owner = writing->owner;
    if (owner == 0)
        return ce_fail(CE_ERROR_STATE, "%s: %s", call,
                       writing->is_painting ? "the painting has ended"
                                            : "prepare_render_frame has already returned");
    const bool in_parts = writing->in_parts;
    if (owner == cei_thread_id() && !in_parts)
        return cei_recorder_latch(
            &writing->recorder,
            ce_fail(CE_ERROR_STATE,
                    "%s: the pass is from an earlier frame, or a part that has ended", call));
    const ce_result result = in_parts ? CE_ERROR_STATE : CE_ERROR_THREAD;
    writing->misuse = result;
    return fail_misuse(result, call);
}

static int scaled_side(int side, float scale) {
    return (int)fmaxf(roundf((float)side * scale), 1);
}

ce_view cei_writing_view_of(const cei_writing *writing, const cei_texture *texture) {
    const ce_sheet_info *info = &texture->grid.info;
    if (texture->scale == 0)
        return (ce_view){{(float)info->cell_width, (float)info->cell_height},
                         info->cell_width,
                         info->cell_height,
                         1,
                         false};
    const ce_view *window = &writing->view;
    const int longer =
        window->pixel_width > window->pixel_height ? window->pixel_width : window->pixel_height;
    const float scale =
        fminf(texture->scale, (float)writing->resources->max_texture_side / (float)longer);
    return (ce_view){window->size, scaled_side(window->pixel_width, scale),
                     scaled_side(window->pixel_height, scale), window->scale * scale, false};
}
