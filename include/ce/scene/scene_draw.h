/** @file
 * Drawing a scene. Part of ce::scene. Simulation, and frame.h says when. */
#ifndef CE_SCENE_DRAW_H
#define CE_SCENE_DRAW_H

#include <ce/frame.h>
#include <ce/scene/scene_node.h>

CE_EXTERN_C_BEGIN

#define CE_SCENE_VIEWER_LIMIT 4

/** The work of one drawing. */
typedef struct ce_scene_counts {
    size_t placed;   /**< Nodes whose bounds had changed. */
    size_t tested;   /**< Against the camera. */
    size_t drawn;    /**< Not culled. */
    size_t parallel; /**< Of those, how many were shared with the workers. */
} ce_scene_counts;

typedef struct ce_scene_draw_desc {
    /** Below CE_SCENE_VIEWER_LIMIT. Each remembers its own levels of detail, so give a minimap or
     * a second player another one. */
    int viewer;
    bool no_culling; /**< For shaders that move vertices beyond a node's bounds. */
    /** From this many nodes on, workers share the recording. By default they do from 4,096 on, if
     * that has been faster when the scene timed both ways. */
    size_t parallel_from;
    ce_scene_counts *counts; /**< Set, unless NULL. */
} ce_scene_draw_desc;

/** Copies what the pass's camera sees into the pass, in order. `desc` may be NULL.
 *
 * The pass need not sort. If it does, the game's own draws sort among the nodes. It is left at
 * layer 0 with no sorting y. The frame keeps only the errors of draws, so return the result. */
ce_result ce_draw_scene(ce_pass *pass, ce_scene *scene, const ce_scene_draw_desc *desc);

CE_EXTERN_C_END

#endif
