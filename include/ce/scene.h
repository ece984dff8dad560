/** @file
 * All of ce::scene: a tree of nodes that is animated, interpolated, culled and drawn for the game.
 *
 * A scene and all in it belong to the simulation owner, unless a call says otherwise. */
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

/** The orders of a scene's step services, which come after the update. Before it, one at INT_MIN
 * makes current poses previous. */
enum {
    CE_SCENE_ORDER_TRAVEL = 100, /**< Animations advance, and hand over their root motion. */
    CE_SCENE_ORDER_POSE = 300,   /**< Animations pose their nodes. Physics comes before, at 200. */
    CE_SCENE_ORDER_RESOLVE = 400 /**< World poses are worked out. */
};

typedef struct ce_scene_desc {
    /** For pixel art: nodes and followers show on a grid of this many units, which is usually 1.
     * The poses that the game reads are not rounded. Zero is no grid. */
    float snap;
    bool by_hand; /**< Its animations and maps move only when the game calls ce_scene_advance(). */
} ce_scene_desc;

/** Creates a scene and attaches its services, in init_simulation or later. `desc` may be NULL. */
ce_result ce_scene_create(ce_context *context, const ce_scene_desc *desc, ce_scene **scene);

/** Frees it with its nodes, animations and followers, at any time but from a callback of its own.
 * Once simulation has ended, any thread may. The context frees a scene that is left. NULL does
 * nothing. */
ce_result ce_scene_destroy(ce_scene *scene);

/** Moves its animations and maps on now, and replaces its events with those of that time. */
ce_result ce_scene_advance(ce_scene *scene, int64_t delta_ns);

/** The calls that set, move, play or stop something need no checks. One that is given a bad value
 * changes nothing, and reports a problem as ce_report_problem() does. The scene keeps the first of
 * their other failures, such as a stale handle, and ends the run with it after the update.
 *
 * This returns that failure, or CE_OK, and clears it, for a game that handles it. */
ce_result ce_scene_take_error(ce_scene *scene);

/** A paused scene's animations and maps stand still, and it gives no events. It can be changed and
 * drawn, and its followers go on following. */
ce_result ce_scene_set_paused(ce_scene *scene, bool paused);

/** Zero for NULL. */
size_t ce_scene_count_nodes(const ce_scene *scene);

/** Writes up to `capacity` of its nodes, each before its children, and sets `count` to how many
 * there are. */
ce_result ce_scene_get_nodes(const ce_scene *scene, ce_node *nodes, size_t capacity, size_t *count);

/** All of a scene but whether it is paused, for a snapshot: nodes, what they show and play, events,
 * followers, and the instances of its maps. A restore brings back the followers and animations that
 * you have ended since, and leaves alone those that you have made. */
ce_snapshot_part ce_snapshot_of_scene(ce_scene *scene);

CE_EXTERN_C_END

#endif
