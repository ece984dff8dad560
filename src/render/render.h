/* All of a context's rendering. Each line of this folder calls only those below it:
 *
 *   reclaim.c, render.c                  platform's upkeep
 *   painting.c, readback.c               what goes through the queue of uploads
 *   frame.c, parallel.c, play.c          a frame: writing it, in parts too, and describing it
 *   plan.c, graph.c, storage.c           the order of passes, and the memory of targets
 *   stretch.c, shape.c, curves.c, polygon.c, fill.c, stroke.c, corners.c, ribbon.c, mesh.c,
 *   sprite.c                             the drawing calls
 *   pass.c                               ties the next three lines together
 *   source.c, shading.c                  from handles and parameters to a brush
 *   pen.c                                transforms, clips and masks
 *   sort.c, batcher.c                    from draws to batches
 *   setup.c, writing.c, recorder.c       what a pass was begun with, and what a thread pins
 *   frame_memory.c, blocks.c, rounds.c, camera.c, triangulate.c
 */
#ifndef CEI_RENDER_RENDER_H
#define CEI_RENDER_RENDER_H

#include "render/painting.h"
#include "render/readback.h"

typedef struct cei_render {
    cei_frame_tools tools;
    cei_paintings paintings;
    cei_readbacks readbacks;

    /* Platform's. */
    ce_renderer renderer;
    /* Another thread paints by a real clock, so it must learn what its paintings cost. */
    bool awaits_paintings;
    bool redraws; /* A frame may be drawn again after the next update, as in concurrent mode. */
    bool maintaining;
    bool failed; /* The renderer has, and is left alone. */
    atomic_bool reclaim_asked;
    uint64_t shown_serial; /* That it was last maintained for. */
} cei_render;

/* `render` is zeroed. Set the tools' `context`, `text`, `hub` and `threads` afterwards. */
void cei_render_init(cei_render *render, cei_resources *resources);

/* After the resources', whose queue may hold paintings. */
void cei_render_deinit(cei_render *render);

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
