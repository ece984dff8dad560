/** @file
 * Moving nodes from an outside system, such as physics. Part of ce::scene. Call these on the
 * simulation thread. */
#ifndef CE_SCENE_DRIVE_H
#define CE_SCENE_DRIVE_H

#include <ce/runtime.h>
#include <ce/scene/scene_node.h>

CE_EXTERN_C_BEGIN

/** The world pose that a driver gives a node. */
typedef struct ce_drive {
    ce_vec2 position, previous_position; /**< Now, and one step of the driver ago. */
    float rotation, previous_rotation;
    /** If false, the driver steps with the game, and the two poses are interpolated. If true, the
     * node is shown at `fraction`, from 0 to 1, of the way between the two poses, and is
     * interpolated to there from where it was shown one step ago. In both cases the game reads the
     * current pose. */
    bool has_fraction;
    float fraction;
    bool teleported; /**< Skips interpolation, and makes followers jump to the node. */

    /** Optional. Called once when `self` stops driving the node: because the node was handed back,
     * was taken by a drive with another `self`, or was destroyed, alone or with its scene. A mover
     * with the same `self` is removed then. The callback must not use the scene. */
    void (*lost)(void *self);
    void *self;
} ce_drive;

/** Takes control of a node's position and rotation. They stay as last given, wherever the parent
 * moves. Setting them in another way then fails with CE_ERROR_STATE, and animations do not affect
 * them. The node keeps its own scale. A NULL `drive` hands the node back, and leaves it where it
 * is. */
ce_result ce_node_drive(ce_scene *scene, ce_node node, const ce_drive *drive);

/** Receives a node's root motion as a request to move. */
typedef struct ce_mover {
    /** Called at CE_SCENE_ORDER_TRAVEL in each step in which the node's animation has root motion.
     * `travel` is in world space. The callback may change the scene. If it fails, the run ends. */
    ce_result (*request)(void *self, ce_node node, ce_vec2 travel, const ce_tick *tick);
    void *self;
} ce_mover;

/** Sets a node's mover, or removes it if `mover` is NULL. Root motion then no longer moves the node
 * directly. The mover moves it as far as it chooses, at once or later in the step. A driven node
 * with no mover ignores root motion. */
ce_result ce_node_set_mover(ce_scene *scene, ce_node node, const ce_mover *mover);

CE_EXTERN_C_END

#endif
