/** @file
 * Drawing a scene. Part of ce::scene. Call this on the simulation thread. frame.h says when you may
 * draw. */
#ifndef CE_SCENE_DRAW_H
#define CE_SCENE_DRAW_H

#include <ce/frame.h>
#include <ce/scene/scene_node.h>

CE_EXTERN_C_BEGIN

#define CE_SCENE_VIEWER_LIMIT 4

/** Statistics of drawing a scene once. */
typedef struct ce_scene_counts {
    size_t placed;   /**< Nodes whose bounds had changed. */
    size_t tested;   /**< Nodes that were tested against the camera. */
    size_t drawn;    /**< Nodes that were not culled. */
    size_t parallel; /**< Drawn nodes whose recording was shared with worker threads. */
} ce_scene_counts;

typedef struct ce_scene_draw_desc {
    /** A number below CE_SCENE_VIEWER_LIMIT. Each viewer remembers its own levels of detail, so use
     * a different one for a minimap or a second player. */
    int viewer;
    bool no_culling; /**< For shaders that move vertices beyond a node's bounds. */
    /** Worker threads help to record the draws when there are at least this many nodes. By default
     * they help from 4,096 nodes, if the scene has timed both ways and found that faster. */
    size_t parallel_from;
    ce_scene_counts *counts; /**< Receives the statistics. May be NULL. */
} ce_scene_draw_desc;

/** Draws the nodes that the pass's camera sees, by copying them into the pass in order. `desc` may
 * be NULL.
 *
 * The pass need not be sorted. If it is, your own draws are sorted among the nodes. Afterwards the
 * pass is on layer 0 with no sort y. The frame remembers only the errors of individual draws, so
 * return this function's result from your hook. */
ce_result ce_draw_scene(ce_pass *pass, ce_scene *scene, const ce_scene_draw_desc *desc);

CE_EXTERN_C_END

#endif
