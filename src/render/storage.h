/* The textures that hold targets while a frame is drawn. Platform only. */
#ifndef CEI_RENDER_STORAGE_H
#define CEI_RENDER_STORAGE_H

#include "render/graph.h"
#include "resource/resources.h"

typedef struct cei_storage {
    ce_texture_view view;
    uint64_t round;     /* The last that claimed it. */
    uint64_t last_draw; /* Counts the draws that may use it. */
    struct cei_storage *next;
} cei_storage;

/* Set `resources` in a zeroed one. */
typedef struct cei_storages {
    const cei_resources *resources;
    cei_storage *first;
    uint64_t round;
    int window_width, window_height;
    uint64_t resized_round; /* The first at that size. */
} cei_storages;

/* Ends all claims. */
void cei_storages_begin_round(cei_storages *storages, int window_width, int window_height);

/* Finds or creates one that this round has not claimed. */
ce_result cei_storages_claim(cei_storages *storages, cei_target_shape shape,
                             const ce_texture_view **view);

/* Destroys those that have gone out of use. Call it between each draw and the next round. */
void cei_storages_collect(cei_storages *storages, ce_gpu_progress progress);

/* Destroys them all. The GPU is idle. */
void cei_storages_clear(cei_storages *storages);

#endif
