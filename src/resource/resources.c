#include "resource/resources.h"

#include "base/memory.h"
#include "os/thread_id.h"

void cei_resources_init(cei_resources *resources, const ce_allocator *allocator, uint32_t tag,
                        size_t upload_limit) {
    cei_table_init(&resources->table, allocator, tag);
    ce_mutex_init(&resources->mutex);
    resources->last = &resources->first;
    resources->upload_limit = upload_limit;
    resources->max_texture_side = CE_IMAGE_MAX_SIDE;
}

/* Empties the queue as it stands, so that a busy producer can't hold platform here. */
static void drain(cei_resources *resources, bool apply) {
    ce_mutex_lock(&resources->mutex);
    cei_upload *next = resources->first;
    resources->first = NULL;
    resources->last = &resources->first;
    ce_mutex_unlock(&resources->mutex);

    while (next) {
        cei_upload *upload = next;
        next = upload->next;
        if (apply && resources->failure.result == CE_OK) {
            cei_error_clear();
            const ce_result result = upload->apply(resources, upload);
            if (result != CE_OK) cei_error_capture(&resources->failure, result);
        }
        cei_upload_discard(resources, upload);
    }
}

void cei_resources_deinit(cei_resources *resources) {
    drain(resources, false);
    ce_mutex_deinit(&resources->mutex);
    cei_table_deinit(&resources->table);
}

void cei_resources_start(cei_resources *resources, const ce_provider_vtable *provider,
                         void *renderer, int max_texture_side) {
    resources->provider = provider;
    resources->renderer = renderer;
    if (max_texture_side > 0 && max_texture_side < CE_IMAGE_MAX_SIDE)
        resources->max_texture_side = max_texture_side;
    resources->platform_thread = cei_thread_id();
}

ce_result cei_resources_maintain(cei_resources *resources) {
    drain(resources, true);
    CE_TRY(cei_error_raise(&resources->failure));
    ce_gpu_progress progress = {0};
    CE_TRY(resources->provider->get_progress(resources->renderer, &progress));
    cei_table_collect(&resources->table, progress);
    return CE_OK;
}

void cei_resources_stop(cei_resources *resources) {
    resources->platform_thread = 0;
    cei_table_close(&resources->table);
    drain(resources, false);
}

static bool take_room(cei_resources *resources, size_t size) {
    ce_mutex_lock(&resources->mutex);
    const bool fits =
        resources->queued_bytes == 0 || resources->queued_bytes + size <= resources->upload_limit;
    if (fits) resources->queued_bytes += size;
    ce_mutex_unlock(&resources->mutex);
    return fits;
}

static void return_room(cei_resources *resources, size_t size) {
    ce_mutex_lock(&resources->mutex);
    resources->queued_bytes -= size;
    ce_mutex_unlock(&resources->mutex);
}

ce_result cei_upload_create(cei_resources *resources, size_t size, cei_upload **upload) {
    bool fits = take_room(resources, size);
    if (!fits && resources->platform_thread == cei_thread_id()) {
        drain(resources, true);
        fits = take_room(resources, size);
    }
    /* Waiting for platform instead would hang a game whose platform waits for this thread. */
    if (!fits)
        return ce_fail(CE_ERROR_LIMIT, "more than %zu bytes (upload_limit) wait for upload",
                       resources->upload_limit);

    *upload = cei_resize(resources->table.allocator, NULL, sizeof **upload + size);
    if (!*upload) {
        return_room(resources, size);
        return CE_ERROR_MEMORY;
    }
    **upload = (cei_upload){.size = size};
    return CE_OK;
}

void cei_upload_submit(cei_resources *resources, cei_upload *upload) {
    ce_mutex_lock(&resources->mutex);
    *resources->last = upload;
    resources->last = &upload->next;
    ce_mutex_unlock(&resources->mutex);
}

void cei_upload_discard(cei_resources *resources, cei_upload *upload) {
    if (upload->target) cei_table_unpin(&resources->table, upload->target);
    return_room(resources, upload->size);
    cei_free(resources->table.allocator, upload);
}
