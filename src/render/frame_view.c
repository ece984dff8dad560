#include <ce/adapter/playback.h>

static ce_result check_owner(const void *owner, const void *renderer, const char *noun,
                             const char *label) {
    if (owner == renderer) return CE_OK;
    return ce_fail(CE_ERROR_FOREIGN_HANDLE, "the %s '%s' is not from this renderer", noun, label);
}

static ce_result check_texture(const ce_texture_view *texture, const void *renderer) {
    return texture ? check_owner(texture->owner, renderer, "texture", texture->label) : CE_OK;
}

static ce_result check_batch(const ce_batch *batch, const void *renderer) {
    for (uint32_t i = 0; i < batch->texture_count; i++)
        CE_TRY(check_texture(batch->textures[i].texture, renderer));
    const ce_geometry_view *geometry = batch->state.geometry;
    if (geometry) CE_TRY(check_owner(geometry->owner, renderer, "geometry", geometry->label));
    const ce_pipeline_view *pipeline = batch->state.pipeline;
    if (!pipeline) return CE_OK;
    for (size_t i = 0; i < pipeline->desc.parameter_count; i++) {
        if (pipeline->desc.parameters[i].type == CE_PARAMETER_TEXTURE)
            CE_TRY(check_texture(batch->state.values[i].binding.texture, renderer));
    }
    return check_owner(pipeline->owner, renderer, "pipeline", pipeline->desc.label);
}

ce_result ce_frame_view_check(const ce_frame_view *frame, const void *renderer) {
    for (size_t i = 0; i < frame->pass_count; i++) {
        const ce_pass_view *pass = &frame->passes[i];
        CE_TRY(check_texture(pass->target, renderer));
        for (size_t j = 0; j < pass->batch_count; j++)
            CE_TRY(check_batch(&pass->batches[j], renderer));
        for (const ce_mask *mask = pass->masks; mask; mask = mask->next) {
            for (size_t j = 0; j < mask->batch_count; j++)
                CE_TRY(check_batch(&mask->batches[j], renderer));
        }
    }
    return CE_OK;
}

uint64_t ce_frame_view_count_batches(const ce_frame_view *frame) {
    uint64_t count = 0;
    for (size_t i = 0; i < frame->pass_count; i++) {
        count += frame->passes[i].batch_count;
        for (const ce_mask *mask = frame->passes[i].masks; mask; mask = mask->next)
            count += mask->batch_count;
    }
    return count;
}
