/* A context's resources: their table, and the ordered queue that takes pixels to the renderer.
 * Uploads travel beside the frames, never in them, because a frame may be superseded unseen. */
#ifndef CEI_RESOURCE_RESOURCES_H
#define CEI_RESOURCE_RESOURCES_H

#include "base/error.h"
#include "resource/table.h"

typedef struct cei_resources cei_resources;

typedef struct cei_upload {
    struct cei_upload *next;
    /* Runs on platform, at most once. */
    ce_result (*apply)(cei_resources *resources, const struct cei_upload *upload);
    cei_resource *target; /* Pinned until then. */
    ce_region region;
    size_t size;
    uint8_t bytes[];
} cei_upload;

struct cei_resources {
    cei_table table;
    atomic_int max_texture_side;
    atomic_uintptr_t platform_thread; /* Zero unless the renderer runs. */

    ce_mutex mutex; /* Guards the queue. */
    cei_upload *first;
    cei_upload **last;
    size_t queued_bytes, upload_limit;

    /* Platform only. */
    const ce_provider_vtable *provider;
    void *renderer;
    cei_error failure; /* Of an upload. None is made after it. */
};

/* `resources` is zeroed, and borrows `allocator`. */
void cei_resources_init(cei_resources *resources, const ce_allocator *allocator, uint32_t tag,
                        size_t upload_limit);
void cei_resources_deinit(cei_resources *resources);

/* Connects a renderer that has started. The calling thread is platform from here on. */
void cei_resources_start(cei_resources *resources, const ce_provider_vtable *provider,
                         void *renderer, int max_texture_side);

/* Makes the uploads queued so far, and deletes what the GPU is past. Platform. */
ce_result cei_resources_maintain(cei_resources *resources);

/* Deletes every GPU object and refuses new resources. The GPU must be idle. Platform. */
void cei_resources_stop(cei_resources *resources);

/* Takes room in the queue for `size` bytes. Fill the upload, then submit or discard it. Any
 * thread. */
ce_result cei_upload_create(cei_resources *resources, size_t size, cei_upload **upload);
void cei_upload_submit(cei_resources *resources, cei_upload *upload);
void cei_upload_discard(cei_resources *resources, cei_upload *upload);

#endif
