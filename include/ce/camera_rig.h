/** @file
 * A camera that follows a point and shakes, with no scene.
 *
 * A rig is a plain value. Keep it in your game's state, where a snapshot of those bytes covers it.
 * Call these on the simulation thread. A value that is negative or not finite is reported as by
 * ce_report_problem(), and the camera stays where it is. */
#ifndef CE_CAMERA_RIG_H
#define CE_CAMERA_RIG_H

#include <ce/runtime.h>

CE_EXTERN_C_BEGIN

/** A camera with the settings for following a target. A rig that is all zero stays centred on its
 * target. You may change the settings at any time. */
typedef struct ce_camera_rig {
    /** Give this to your passes. The rig sets its position and its previous pose, and you may set
     * its other members. A zoom of zero becomes 1, and an anchor of zero becomes the centre. */
    ce_camera camera;
    /** The width and height of a box around the anchor. The camera stays still while the target
     * moves inside that box. */
    ce_vec2 dead_zone;
    /** How long the camera trails a target that moves at a steady speed. With zero it does not
     * lag. */
    float lag_seconds;
    /** The camera shows nothing outside this area, except while it shakes. It centres on an area
     * that is too small for that. A width or height of zero leaves that axis unbounded. */
    ce_rect bounds;
    /** For pixel art: the camera's position is a multiple of this, which is usually 1. Draw the
     * target rounded to the same grid, and it does not jitter on the screen. Zero turns this
     * off. */
    float snap;

    float internal[20]; /**< The library's own state. It starts as zero. */
} ce_camera_rig;

/** Moves the camera towards `target`, by the time that has passed on the game clock. Call it once
 * in each update, after the target has moved. The first call jumps to the target. */
ce_result ce_camera_rig_follow(ce_camera_rig *rig, const ce_tick *tick, ce_vec2 target);

/** Makes the next ce_camera_rig_follow() jump to its target, as after a teleport. */
void ce_camera_rig_cut(ce_camera_rig *rig);

/** Shakes the camera by up to `distance` units of the world, fading out over `seconds` of the game
 * clock. Shakes do not add up: if one is already under way, the stronger of the two continues. */
void ce_camera_rig_shake(ce_camera_rig *rig, float distance, float seconds);

CE_EXTERN_C_END

#endif
