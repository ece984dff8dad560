/** @file
 * The 2D camera. A camera is a plain value, and these functions are callable from any thread. */
#ifndef CE_CAMERA_H
#define CE_CAMERA_H

#include <ce/view.h>

CE_EXTERN_C_BEGIN

/** How a camera's resolution is fitted to a window with a different aspect ratio. Neither mode
 * stretches the picture. */
typedef enum ce_fit {
    CE_FIT_LETTERBOX, /**< Shows exactly the resolution, between black bars. */
    CE_FIT_EXPAND     /**< Shows more of the world instead of bars. */
} ce_fit;

typedef struct ce_camera_pose {
    ce_vec2 position;
    float rotation;
    float zoom;
} ce_camera_pose;

/** A 2D camera. Start from ce_camera_at() or ce_camera_screen(). */
typedef struct ce_camera {
    ce_vec2 position; /**< The world point that appears at the anchor. */
    float rotation; /**< Turns the camera clockwise, so the world appears to turn the other way. */
    float zoom;     /**< Must be above zero. At 2, things look twice as large. */
    /** A point in the picture, from (0, 0) at the top left to (1, 1) at the bottom right. */
    ce_vec2 anchor;

    /** The size of the picture in world units at a zoom of 1, whatever the window's size. A side
     * that is zero follows the window. If both are zero, one unit is one logical pixel. */
    ce_vec2 resolution;
    ce_fit fit;
    /** Scales the resolution by whole numbers only, so that the pixels of pixel art stay the same
     * size. A window that is smaller than the resolution still shows the whole picture. */
    bool whole_scale;

    /** If set, fixed timing interpolates the camera from `previous`, its pose one step ago. */
    bool has_previous;
    ce_camera_pose previous;

    /** The part of the window or target that the camera draws in, as fractions of its size: {0, 0,
     * 0.5f, 1} is the left half. What the other members say about the window then applies to this
     * part. All zero means the whole window or target. Any part outside the window is cut off. */
    ce_rect viewport;
} ce_camera;

/** Returns a camera with `position` at the centre of the picture. */
ce_camera ce_camera_at(ce_vec2 position);

/** Returns the default camera, whose world coordinates are the window's logical pixels, measured
 * from the top left. */
ce_camera ce_camera_screen(void);

/** Stores the current pose as the previous pose. Call it in each update before you move the camera.
 * Call it again after a cut, so that the jump is not interpolated. */
void ce_camera_remember(ce_camera *camera);

/** Converts a point in the window, such as the pointer's position, to world coordinates. */
ce_vec2 ce_camera_screen_to_world(const ce_camera *camera, const ce_view *view, ce_vec2 point);

/** Converts a world point to the window's logical pixels. */
ce_vec2 ce_camera_world_to_screen(const ce_camera *camera, const ce_view *view, ce_vec2 point);

/** Sets the zoom, and moves the camera so that what is at `point` in the window stays there. Use it
 * to zoom towards the pointer, or towards the middle of a pinch. */
void ce_camera_zoom_at(ce_camera *camera, const ce_view *view, ce_vec2 point, float zoom);

/** Returns the part of the window that the camera draws in, in logical pixels. */
ce_rect ce_camera_viewport(const ce_camera *camera, const ce_view *view);

/** Returns an axis-aligned world rectangle that contains everything that the camera shows, both in
 * its current pose and while it is interpolated from its previous pose. You can cull draws that lie
 * outside it. It is the smallest such rectangle, unless the camera rotates or zooms between the two
 * poses. */
ce_rect ce_camera_bounds(const ce_camera *camera, const ce_view *view);

CE_EXTERN_C_END

#endif
