#include <ce/renderer.h>

static ce_result check_batch(const ce_sprite_batch *batch, const void *renderer) {
    for (uint32_t i = 0; i < batch->texture_count; i++) {
        if (batch->textures[i]->owner != renderer)
            return ce_fail(CE_ERROR_FOREIGN_HANDLE, "the texture '%s' is not from this renderer",
                           batch->textures[i]->label);
    }
    return CE_OK;
}

ce_result ce_frame_view_check(const ce_frame_view *frame, const void *renderer) {
    for (size_t i = 0; i < frame->pass_count; i++) {
        const ce_pass_view *pass = &frame->passes[i];
        for (size_t j = 0; j < pass->batch_count; j++)
            CE_TRY(check_batch(&pass->batches[j], renderer));
    }
    return CE_OK;
}
