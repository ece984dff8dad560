#include "resource/resources.h"

#include "base/memory.h"
#include "os/thread_id.h"

/* Platform may itself be waiting for the thread that wants room, in a way that nothing here sees.
 * So that thread gives up after this many waits in which no room was made. They are counted, and
 * not read off a clock, which would also count the time that the process was suspended. */
#define PATIENCE 100
#define WAIT_NS (50 * CE_MILLISECOND)

/* For how long others may add to the queue while platform is still at work on it. After a round
 * that took longer, they may not at all. */
#define LEAD_NS (50 * CE_MILLISECOND)

void cei_resources_init(cei_resources *resources, const ce_allocator *allocator, uint32_t tag,
                        size_t upload_limit) {
    cei_table_init(&resources->table, allocator, tag);
    ce_mutex_init(&resources->mutex);
    ce_condition_init(&resources->room_made);
    cei_sprite_atlas_init(&resources->sprite_atlas);
    resources->last = &resources->first;
    resources->upload_limit = upload_limit;
    resources->max_texture_side = CE_IMAGE_MAX_SIDE;
}

/* Takes the queue as it stands, so that a busy producer can't hold platform here. */
static cei_upload *take_due(cei_resources *resources, uint64_t shown_serial) {
    cei_upload *due = NULL;
    cei_upload **end = &due;
    ce_mutex_lock(&resources->mutex);
    while (resources->first && resources->first->serial <= shown_serial) {
        *end = resources->first;
        end = &resources->first->next;
        resources->first = *end;
    }
    *end = NULL;
    if (!resources->first) resources->last = &resources->first;
    ce_mutex_unlock(&resources->mutex);
    return due;
}

static void drain(cei_resources *resources, uint64_t shown_serial, bool apply) {
    cei_upload *next = take_due(resources, shown_serial);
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
    drain(resources, UINT64_MAX, false);
    ce_condition_deinit(&resources->room_made);
    ce_mutex_deinit(&resources->mutex);
    cei_table_deinit(&resources->table);
    cei_sprite_atlas_deinit(&resources->sprite_atlas);
}

void cei_resources_start(cei_resources *resources, const ce_provider_vtable *provider,
                         void *renderer, int max_texture_side) {
    resources->provider = provider;
    resources->renderer = renderer;
    if (max_texture_side > 0 && max_texture_side < CE_IMAGE_MAX_SIDE)
        resources->max_texture_side = max_texture_side;
    resources->copies_textures =
        provider->copy_texture && resources->max_texture_side >= CEI_SPRITE_PAGE_SIDE;
    resources->platform_thread = cei_thread_id();
}

void cei_resources_note_frame(cei_resources *resources, uint64_t serial) {
    ce_mutex_lock(&resources->mutex);
    resources->published_serial = serial;
    ce_mutex_unlock(&resources->mutex);
}

bool cei_resources_will_draw(cei_resources *resources, uint64_t shown_serial) {
    bool draws = false;
    ce_mutex_lock(&resources->mutex);
    for (const cei_upload *at = resources->first; at && at->serial <= shown_serial && !draws;
         at = at->next)
        draws = at->draws;
    ce_mutex_unlock(&resources->mutex);
    return draws;
}

void cei_resources_set_uploading(cei_resources *resources, bool uploading) {
    ce_mutex_lock(&resources->mutex);
    resources->uploading = uploading;
    if (resources->behind_since_ns) {
        resources->overran = ce_time_now() - resources->behind_since_ns > LEAD_NS;
        ce_condition_broadcast(&resources->room_made);
    }
    resources->behind_since_ns = 0;
    ce_mutex_unlock(&resources->mutex);
}

ce_result cei_resources_upload(cei_resources *resources, uint64_t shown_serial) {
    drain(resources, shown_serial, true);
    return cei_error_raise(&resources->failure);
}

void cei_resources_stop(cei_resources *resources) {
    resources->platform_thread = 0;
    cei_table_close(&resources->table);
    drain(resources, UINT64_MAX, false);
}

static bool has_room(const cei_resources *resources, size_t size) {
    return resources->queued_bytes == 0 ||
           resources->queued_bytes + size <= resources->upload_limit;
}

/* Given `idle_waits`, it waits at most once, and counts a wait in which nothing happened. */
static bool take_room(cei_resources *resources, size_t size, int *idle_waits) {
    ce_mutex_lock(&resources->mutex);
    if (idle_waits && !has_room(resources, size))
        *idle_waits += !ce_condition_wait(&resources->room_made, &resources->mutex, WAIT_NS);
    const bool fits = has_room(resources, size);
    if (fits) resources->queued_bytes += size;
    ce_mutex_unlock(&resources->mutex);
    return fits;
}

static void return_room(cei_resources *resources, size_t size) {
    ce_mutex_lock(&resources->mutex);
    resources->queued_bytes -= size;
    ce_condition_broadcast(&resources->room_made);
    ce_mutex_unlock(&resources->mutex);
}

/* Returns whether the uploads are made, or will be. */
static bool have_uploads_made(cei_resources *resources) {
    const uintptr_t platform = resources->platform_thread;
    if (platform != cei_thread_id())
        return platform && resources->hurry && resources->hurry(resources->hurry_self);
    drain(resources, UINT64_MAX, true);
    return true;
}

/* Platform waits for no other thread while it uploads, so this wait ends. */
static void keep_pace(cei_resources *resources) {
    if (resources->platform_thread == cei_thread_id()) return;
    ce_mutex_lock(&resources->mutex);
    if (resources->uploading && !resources->behind_since_ns)
        resources->behind_since_ns = ce_time_now();
    while (resources->behind_since_ns &&
           (resources->overran || ce_time_now() - resources->behind_since_ns > LEAD_NS))
        ce_condition_wait(&resources->room_made, &resources->mutex, CE_FOREVER);
    ce_mutex_unlock(&resources->mutex);
}

ce_result cei_upload_admit(cei_resources *resources, const cei_upload *upload) {
    if (resources->table.closed) return ce_fail(CE_ERROR_STATE, "the run has ended");
    keep_pace(resources);
    if (take_room(resources, upload->size, NULL)) return CE_OK;
    for (int idle_waits = 0; idle_waits < PATIENCE && have_uploads_made(resources);) {
        if (take_room(resources, upload->size, &idle_waits)) return CE_OK;
    }
    return ce_fail(CE_ERROR_LIMIT, "more than %zu bytes (upload_limit) wait for upload",
                   resources->upload_limit);
}

static ce_result allocate(const cei_resources *resources, cei_upload model, cei_upload **upload) {
    *upload = ce_resize(resources->table.allocator, NULL, sizeof model + model.size);
    if (!*upload) return CE_ERROR_MEMORY;
    model.bytes = (uint8_t *)(*upload + 1);
    **upload = model;
    return CE_OK;
}

ce_result cei_upload_create(cei_resources *resources, size_t size, cei_upload **upload) {
    const cei_upload model = {.size = size};
    CE_TRY(cei_upload_admit(resources, &model));
    const ce_result result = allocate(resources, model, upload);
    if (result != CE_OK) return_room(resources, size);
    return result;
}

ce_result cei_upload_create_empty(const cei_resources *resources, cei_upload **upload) {
    return allocate(resources, (cei_upload){0}, upload);
}

ce_result cei_upload_create_batchable(cei_resources *resources, size_t size, cei_upload **upload) {
    if (!cei_batch_is_open(resources)) return cei_upload_create(resources, size, upload);
    const cei_upload model = {.batched = true, .long_step = size > CEI_SLICE_SIZE, .size = size};
    return allocate(resources, model, upload);
}

void cei_upload_append(cei_resources *resources, cei_upload *upload) {
    const uint64_t published = resources->published_serial;
    upload->serial = upload->alters && published > 0 ? published + 1 : 0;
    upload->next = NULL;
    *resources->last = upload;
    resources->last = &upload->next;
}

void cei_upload_submit(cei_resources *resources, cei_upload *upload) {
    if (upload->batched) {
        cei_batch_add(upload);
        return;
    }
    ce_mutex_lock(&resources->mutex);
    cei_upload_append(resources, upload);
    ce_mutex_unlock(&resources->mutex);
}

ce_result cei_upload_submit_creation(cei_resources *resources, cei_upload *upload, ce_result added,
                                     uint64_t *handle) {
    if (added == CE_OK) {
        resources->turnover += upload->size;
        *handle = cei_table_handle(&resources->table, upload->target);
        cei_upload_submit(resources, upload);
    } else {
        cei_upload_discard(resources, upload);
    }
    return added;
}

void cei_upload_discard(cei_resources *resources, cei_upload *upload) {
    if (upload->target) cei_table_unpin(&resources->table, upload->target);
    if (!upload->batched) return_room(resources, upload->size);
    if (upload->recycle) {
        upload->recycle(upload);
    } else {
        ce_free(resources->table.allocator, upload);
    }
}
