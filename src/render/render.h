/* What a context's frames share, and the parts of this folder:
 *
 *   frame.c      the writer: opening, closing and recycling
 *   recorder.c   what one thread pins and keeps while it draws
 *   pass.c       opening a pass, and its clip, layer and sorting y
 *   batches.c    cutting a pass's draws into batches, in blocks.c's memory
 *   sort.c       passes that sort
 *   look.c       resolving a material and its parameters
 *   sprite.c, stretch.c, mesh.c, shape.c, polygon.c    the draws
 *   parallel.c   recording in parts
 *   plan.c       a frame's graph, which graph.c compiles
 *   play.c       describing a frame to the renderer, with targets in storage.c's textures
 *   painting.c, readback.c    what goes through the queue of uploads
 */
#ifndef CEI_RENDER_RENDER_H
#define CEI_RENDER_RENDER_H

#include "render/blocks.h"
#include "render/storage.h"
#include "task/hub.h"

typedef struct cei_render {
    const ce_allocator *allocator;
    cei_resources *resources;
    struct cei_text *text;
    cei_hub *hub;
    size_t threads; /* That may record at once. */
    cei_blocks blocks;
    /* The clock by which text's caches age. It stands still while a frame is written. */
    _Atomic uint64_t round;

    /* The frame writer's. */
    cei_graph graph, planned_graph;
    cei_plan plan;
    bool has_plan;

    ce_mutex mutex; /* Guards these, and the pixels of readbacks. */
    bool writing;   /* A frame. */
    size_t paintings_this_round;
    struct cei_painting *paintings, *idle_paintings;
    size_t idle_painting_count;

    /* Platform's. */
    ce_renderer renderer;
    /* Another thread paints by a real clock, so it must learn what its paintings cost. */
    bool awaits_paintings;
    bool redraws; /* A frame may be drawn again after the next update, as in concurrent mode. */
    bool maintaining;
    bool failed; /* The renderer has, and is left alone. */
    atomic_bool reclaim_asked;
    uint64_t shown_serial; /* That it was last maintained for. */
    cei_storages storages;
    struct cei_readback *readbacks; /* That are not ready. */
    ce_draw_cost painting_cost;
} cei_render;

/* `render` is zeroed. Set `text`, `hub` and `threads` afterwards. */
void cei_render_init(cei_render *render, cei_resources *resources);

/* After the resources', whose queue may hold paintings. */
void cei_render_deinit(cei_render *render);

/* Brackets the writing of a frame, which is a round of its own. */
void cei_render_set_writing(cei_render *render, bool writing);

/* The rest are platform's. */

/* Connects a renderer that has started, for a run with this many slots and frames in flight. */
void cei_render_start(cei_render *render, ce_renderer renderer, ce_renderer_limits limits,
                      int slots, int frames_in_flight);

/* Makes the uploads that may show in the frame `shown_serial`, finishes readbacks, and frees what
 * the GPU is past. */
ce_result cei_render_maintain(cei_render *render, uint64_t shown_serial, ce_gpu_progress progress);

/* Deletes every GPU object and refuses new resources. The GPU is idle, and every frame recycled. */
void cei_render_stop(cei_render *render);

#endif
