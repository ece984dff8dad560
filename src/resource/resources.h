/* A context's resources: their table, and the ordered queue for all that must reach the renderer
 * exactly once. It travels beside the frames, never in them, because a frame may be superseded
 * unseen. */
#ifndef CEI_RESOURCE_RESOURCES_H
#define CEI_RESOURCE_RESOURCES_H

#include <ce/clock.h>
#include <ce/upload.h>

#include "base/problems.h"
#include "resource/sprite_atlas.h"
#include "resource/table.h"

typedef struct cei_resources cei_resources;

typedef struct cei_upload {
    struct cei_upload *next;
    /* Runs on platform: at most once, but in a batch again for as long as it sets `unfinished`. */
    ce_result (*apply)(cei_resources *resources, struct cei_upload *upload);
    /* Optional. Takes the place of freeing it. */
    void (*recycle)(struct cei_upload *upload);
    /* It changes what frames show, so it waits until platform is past those already published. */
    bool alters;
    bool draws;     /* It costs the GPU time that its size says nothing about. */
    bool batched;   /* It waits in a batch, and has no room in the queue. */
    bool long_step; /* The next `apply` may take much longer than a slice does. */
    bool unfinished;
    uint64_t serial;      /* Of the first frame that may show it. */
    cei_resource *target; /* Pinned until then. */
    ce_region region;
    size_t size;
    uint8_t *bytes;
} cei_upload;

/* About how many bytes one step of a batch uploads. */
#define CEI_SLICE_SIZE ((size_t)256 << 10)

struct cei_resources {
    cei_table table;
    cei_problems *problems; /* The context's, set before other threads come. */
    atomic_int max_texture_side;
    atomic_uintptr_t platform_thread; /* Zero unless the renderer runs. */
    atomic_bool copies_textures;      /* The renderer can. */
    cei_sprite_atlas sprite_atlas;

    ce_mutex mutex; /* Guards the queue. */
    cei_upload *first;
    cei_upload **last;
    size_t queued_bytes, upload_limit;
    uint64_t published_serial;
    ce_condition room_made;
    bool uploading;          /* Platform is at work on the queue. */
    int64_t behind_since_ns; /* When the first upload came in meanwhile, or zero. */
    bool overran;            /* The last such round went on for too long after that. */

    /* About how many bytes were created or released since platform last deleted anything. */
    atomic_size_t turnover;

    /* Optional, and set before other threads come. Asks platform to make every upload, without
     * waiting for it. Returns whether it could ask. */
    bool (*hurry)(void *self);
    void *hurry_self;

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

/* Called just before the frame `serial` is published. */
void cei_resources_note_frame(cei_resources *resources, uint64_t serial);

/* Whether one of the uploads that cei_resources_upload() would make `draws`. */
bool cei_resources_will_draw(cei_resources *resources, uint64_t shown_serial);

/* Brackets platform's work on the queue. If that takes long, threads that keep adding to the queue
 * are held until it ends, or each round would be longer than the last. */
void cei_resources_set_uploading(cei_resources *resources, bool uploading);

/* Makes the uploads queued so far, up to the first that would alter the frame `shown_serial`; with
 * UINT64_MAX, all. Platform. */
ce_result cei_resources_upload(cei_resources *resources, uint64_t shown_serial);

/* Deletes every GPU object and refuses new resources. The GPU must be idle. Platform. */
void cei_resources_stop(cei_resources *resources);

/* Takes room in the queue for `size` bytes. Fill the upload, then submit or discard it. Any
 * thread. */
ce_result cei_upload_create(cei_resources *resources, size_t size, cei_upload **upload);
/* The same for the creation of a resource, which goes to the thread's batch if it has one open. */
ce_result cei_upload_create_batchable(cei_resources *resources, size_t size, cei_upload **upload);
/* The same for an upload whose memory is the caller's, with its `size` and `recycle` set. */
ce_result cei_upload_admit(cei_resources *resources, const cei_upload *upload);

/* One with no bytes. It never waits for room, so a draw may make it. */
ce_result cei_upload_create_empty(const cei_resources *resources, cei_upload **upload);

/* Submits the upload that creates its target, and gives the handle, if `added` says that the target
 * was added to the table. Otherwise discards it and returns that. */
ce_result cei_upload_submit_creation(cei_resources *resources, cei_upload *upload, ce_result added,
                                     uint64_t *handle);

void cei_upload_submit(cei_resources *resources, cei_upload *upload);
/* The same for one that is not in a batch, with the queue's mutex held. */
void cei_upload_append(cei_resources *resources, cei_upload *upload);
void cei_upload_discard(cei_resources *resources, cei_upload *upload);

/* As ce_upload_batch_open(). It borrows `clock`. */
ce_result cei_batch_open(cei_resources *resources, const ce_clock *clock, ce_upload_batch **batch);

/* Both are about the calling thread's batch. */
bool cei_batch_is_open(const cei_resources *resources);
void cei_batch_add(cei_upload *upload);

#endif
