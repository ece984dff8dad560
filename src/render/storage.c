#include "render/storage.h"

#include "resource/texture.h"

/* An effect that comes and goes keeps its memory for this many frames. */
enum {
    IDLE_ROUNDS = 60
};

void cei_storages_begin_round(cei_storages *storages, int window_width, int window_height) {
    storages->round++;
    if (window_width != storages->window_width || window_height != storages->window_height)
        storages->resized_round = storages->round;
    storages->window_width = window_width;
    storages->window_height = window_height;
}

static ce_result create(const cei_storages *storages, cei_target_shape shape,
                        cei_storage **created) {
    const cei_resources *resources = storages->resources;
    const ce_texture_view view = {"a target", shape.width, shape.height, shape.format,
                                  .owner = resources->renderer};
    CE_TRY(cei_texture_check_size(resources, &view));
    cei_storage *storage = ce_allocate(resources->table.allocator, sizeof *storage);
    if (!storage) return CE_ERROR_MEMORY;
    storage->view = view;
    cei_error_clear();
    const ce_result result = resources->provider->create_texture(
        resources->renderer, &storage->view, NULL, &storage->view.object);
    if (result != CE_OK) {
        ce_free(resources->table.allocator, storage);
        return result;
    }
    *created = storage;
    return CE_OK;
}

static bool suits(const cei_storage *storage, cei_target_shape shape) {
    const ce_texture_view *view = &storage->view;
    return view->width == shape.width && view->height == shape.height &&
           view->format == shape.format;
}

ce_result cei_storages_claim(cei_storages *storages, cei_target_shape shape,
                             const ce_texture_view **view) {
    cei_storage **link = &storages->first;
    while (*link && ((*link)->round == storages->round || !suits(*link, shape)))
        link = &(*link)->next;
    if (!*link) CE_TRY(create(storages, shape, link));
    if (!*link) return CE_ERROR_MEMORY;
    (*link)->round = storages->round;
    *view = &(*link)->view;
    return CE_OK;
}

static void destroy(const cei_storages *storages, cei_storage **link) {
    const cei_resources *resources = storages->resources;
    cei_storage *storage = *link;
    *link = storage->next;
    resources->provider->destroy_texture(resources->renderer, &storage->view);
    ce_free(resources->table.allocator, storage);
}

/* One that a resize left unused goes soon, or dragging a window's edge would pile them up.
 */
void cei_storages_collect(cei_storages *storages, ce_gpu_progress progress) {
    for (cei_storage **link = &storages->first; *link;) {
        cei_storage *storage = *link;
        if (storage->round == storages->round) storage->last_draw = progress.submitted;
        const bool unwanted = storage->round < storages->resized_round ||
                              storage->round + IDLE_ROUNDS < storages->round;
        if (unwanted && storage->last_draw <= progress.completed) {
            destroy(storages, link);
        } else {
            link = &storage->next;
        }
    }
}

void cei_storages_clear(cei_storages *storages) {
    while (storages->first) destroy(storages, &storages->first);
}
