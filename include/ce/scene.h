/** @file
 * Includes all of ce::scene: a tree of nodes that Cadence animates, interpolates, culls and draws.
 *
 * Use a scene and everything in it on the simulation thread, unless a function says otherwise. */
#ifndef CE_SCENE_H
#define CE_SCENE_H

#include <ce/scene/scene_animation.h>
#include <ce/scene/scene_camera.h>
#include <ce/scene/scene_clip.h>
#include <ce/scene/scene_content.h>
#include <ce/scene/scene_draw.h>
#include <ce/scene/scene_drive.h>
#include <ce/scene/scene_map.h>
#include <ce/scene/scene_node.h>
#include <ce/snapshot.h>

CE_EXTERN_C_BEGIN

/** The order of a scene's step services, which run after the update. Another service runs before
 * the update, at INT_MIN, and saves the current poses as the previous ones. */
enum {
    CE_SCENE_ORDER_TRAVEL = 100, /**< Animations advance, and deliver their root motion. */
    CE_SCENE_ORDER_POSE = 300,   /**< Animations pose their nodes. Physics runs earlier, at 200. */
    CE_SCENE_ORDER_RESOLVE = 400 /**< World poses are computed. */
};

typedef struct ce_scene_desc {
    /** For pixel art. Snaps the drawn positions of nodes and followers to a grid of this many
     * units, usually 1. The poses that the game reads are not rounded. Zero turns snapping off. */
    float snap;
    bool by_hand; /**< Animations and maps advance only when you call ce_scene_advance(). */
} ce_scene_desc;

/** Creates a scene and attaches its services. Call it in init_simulation or later. `desc` may be
 * NULL. */
ce_result ce_scene_create(ce_context *context, const ce_scene_desc *desc, ce_scene **scene);

/** Destroys a scene with its nodes, animations and followers. Call it at any time except from one
 * of the scene's own callbacks. Once the simulation has ended, it is callable from any thread. The
 * context destroys any scene that you leave. NULL does nothing. */
ce_result ce_scene_destroy(ce_scene *scene);

/** Advances the scene's animations and maps now, and replaces its events with those that occur in
 * that time. */
ce_result ce_scene_advance(ce_scene *scene, int64_t delta_ns);

/** Returns the scene's stored error, or CE_OK, and clears it. Use this to handle the error
 * yourself.
 *
 * You need not check the calls that set, move, play or stop something. A call with a bad value
 * changes nothing, and reports a problem as ce_report_problem() does. The scene stores the first
 * error of any other kind, such as a stale handle, and ends the run with that error after the
 * update. */
ce_result ce_scene_take_error(ce_scene *scene);

/** Pauses or resumes a scene. While it is paused, its animations and maps stand still and it
 * produces no events. You can still change and draw it, and its followers keep following. */
ce_result ce_scene_set_paused(ce_scene *scene, bool paused);

/** Returns the number of nodes in the scene, or zero for NULL. */
size_t ce_scene_count_nodes(const ce_scene *scene);

/** Writes up to `capacity` of the scene's nodes, parents before children, and sets `count` to the
 * total number. */
ce_result ce_scene_get_nodes(const ce_scene *scene, ce_node *nodes, size_t capacity, size_t *count);

/** Returns the snapshot part for a scene. It covers the nodes, their content and animations, the
 * events, the followers and the map instances, but not whether the scene is paused. Restoring
 * brings back followers and animations that you have destroyed or released since, and does not
 * affect those that you have created since. */
ce_snapshot_part ce_snapshot_of_scene(ce_scene *scene);

CE_EXTERN_C_END

#endif
