/** @file
 * A follower, which is a camera that follows a node. Part of ce::scene. Call these on the
 * simulation thread. */
#ifndef CE_SCENE_CAMERA_H
#define CE_SCENE_CAMERA_H

#include <ce/camera.h>
#include <ce/scene/scene_node.h>

CE_EXTERN_C_BEGIN

typedef struct ce_follower ce_follower;

typedef struct ce_follower_desc {
    /** The node to follow. With null, the camera follows `camera.position`. If the node is
     * destroyed, the camera stays on that spot. */
    ce_node target;
    ce_vec2 offset; /**< From the target to the point that the camera looks at, in world space. */
    /** The size of a box around the anchor, within which the target can move without moving the
     * camera. */
    ce_vec2 dead_zone;
    /** How far the camera trails behind a target that moves at a steady speed. Zero means no
     * lag. */
    float lag_seconds;
    /** The camera shows nothing outside these bounds, and centres on them if they are smaller than
     * the view. A width or height of zero means no bound on that axis. */
    ce_rect bounds;
    /** The zoom, rotation, anchor and resolution. A zoom of zero means 1, and in that case an
     * anchor of zero means the centre. */
    ce_camera camera;
} ce_follower_desc;

/** Creates a follower, which starts on its target. The scene owns it. `desc` may be NULL. */
ce_result ce_follower_create(ce_scene *scene, const ce_follower_desc *desc, ce_follower **follower);

/** Destroys a follower. NULL does nothing. */
void ce_follower_destroy(ce_follower *follower);

/** Replaces all of a follower's settings. It moves smoothly to a new target, unless it has no
 * lag. */
ce_result ce_follower_set(ce_follower *follower, const ce_follower_desc *desc);

/** Makes a follower jump to its target in this step, as it does when the target teleports. */
void ce_follower_cut(ce_follower *follower);

/** Shakes a follower by up to `distance` units of the world, fading out over `seconds` of the game
 * clock. A shake does not add to one that is under way: the stronger of the two goes on. */
ce_result ce_follower_shake(ce_follower *follower, float distance, float seconds);

/** Returns the camera for the scene's current state, including its previous pose. This changes
 * nothing, so you may call it in both `update` and `prepare_render_frame`. Returns
 * ce_camera_screen() for NULL. */
ce_camera ce_follower_get_camera(ce_follower *follower);

CE_EXTERN_C_END

#endif
