/** @file
 * Describing what to draw. A frame is a list of passes, and a pass is a camera and its draws.
 *
 * Use the frame writer and its passes only on the thread that runs the prepare_render_frame hook,
 * and only until that hook returns. Everything that you draw is copied.
 *
 * A game does not need to check the result of each draw. A draw is skipped, and reported as by
 * ce_report_problem(), if it has a value that cannot be drawn or the null handle that a failed load
 * leaves. The writer remembers the first misuse, such as a stale handle, and ends the run with that
 * error. */
#ifndef CE_FRAME_H
#define CE_FRAME_H

#include <ce/adapter/playback.h>
#include <ce/camera.h>
#include <ce/material.h>

CE_EXTERN_C_BEGIN

typedef struct ce_frame_writer ce_frame_writer;
typedef struct ce_pass ce_pass;

/** The maximum number of passes in a frame. A frame with more is reported as a problem and stays
 * black. */
#define CE_PASS_LIMIT 4096

/** The order of the draws in a pass. Draws that compare equal stay in the order in which they were
 * added. */
typedef enum ce_sort {
    CE_SORT_NONE,
    CE_SORT_LAYER, /**< Lower layers are drawn first. */
    CE_SORT_Y /**< By layer, and within a layer from top to bottom, using a sprite's position. */
} ce_sort;

/** Requirements for the pipelines that are drawn in a pass. All zero requires nothing. */
typedef struct ce_pass_constraints {
    unsigned blends; /**< A bit for each allowed blend mode, such as 1u << CE_BLEND_ADD. */
    /** A bit for each allowed ce_topology. Sprites and shapes are triangles. */
    unsigned topologies;
    bool depth_tested;
} ce_pass_constraints;

typedef struct ce_pass_desc {
    const char *label;       /**< The name of the pass in error messages and traces. */
    const ce_camera *camera; /**< NULL means ce_camera_screen(). */
    bool clear; /**< Fills the camera's viewport with `clear_color` first. A frame starts black. */
    ce_color clear_color; /**< Its alpha is ignored when drawing to the screen. */
    ce_sort sort;

    /** Where the pass draws: a target from ce_target_create(), or null for the screen. If its draws
     * use other targets as textures, the pass runs after every pass that draws into those
     * targets. */
    ce_texture target;

    /** For 3D: matrices that replace those of the camera. A NULL `view` is the identity. */
    const ce_mat4 *projection, *view;
    /** The view matrix that fixed timing interpolates from. May be NULL. */
    const ce_mat4 *previous_view;
    bool depth; /**< Gives the pass a depth buffer, which starts cleared. */

    /** Values for every pipeline in the pass that has a parameter of the same name. Materials and
     * draws override them. */
    const ce_parameter *parameters;
    size_t parameter_count;
    ce_pass_constraints constraints;
} ce_pass_desc;

/** Adds a pass to the frame. It is drawn over earlier passes that have the same target. You can
 * still add draws to earlier passes. If the camera or a matrix is unusable, that is reported as a
 * problem and the pass only clears. Returns NULL on failure. It is safe to give a NULL pass to the
 * draw functions, which refuse it. */
ce_pass *ce_frame_begin_pass(ce_frame_writer *frame, const ce_pass_desc *desc);

/** Return the context that a frame or a pass belongs to, or NULL if they are given NULL. */
ce_context *ce_frame_get_context(const ce_frame_writer *frame);
ce_context *ce_pass_get_context(const ce_pass *pass);

/** Returns the view that the frame is being prepared for. The pointer is valid until the hook
 * returns. */
const ce_view *ce_frame_get_view(const ce_frame_writer *frame);

/** Returns the camera that the pass began with, which is never NULL and is valid for as long as the
 * pass is. While a transform is pushed, the camera is given in that transform's local space, so
 * ce_camera_bounds() still tells you what can be culled. In that case the pointer is only valid
 * until the next push or pop of a transform. */
const ce_camera *ce_pass_get_camera(const ce_pass *pass);

/** Returns the size of what the pass draws on. The pointer is never NULL, and is valid for as long
 * as the pass is. */
const ce_view *ce_pass_get_view(const ce_pass *pass);

/** Pushes a transform, so that later draws and clips are in the local space of `pose`. It is nested
 * within any earlier transform. Fixed timing interpolates from `previous`, the pose one step ago,
 * which may be NULL. A pose that is not finite is reported as a problem, and hides everything that
 * is drawn under it. */
ce_result ce_pass_push_transform(ce_pass *pass, ce_pose pose, const ce_pose *previous);

/** Removes the transform that was pushed last. */
ce_result ce_pass_pop_transform(ce_pass *pass);

/** Clips later draws to `area`, within any earlier clip. Under a rotated camera or transform, the
 * clip is the area's axis-aligned bounding box on the screen. An area that is not finite is
 * reported as a problem, and clips nothing. */
ce_result ce_pass_push_clip(ce_pass *pass, ce_rect area);

/** Removes the clip that was pushed last. */
ce_result ce_pass_pop_clip(ce_pass *pass);

typedef enum ce_mask_side {
    CE_MASK_INSIDE, /**< Later draws show where the mask is opaque. */
    CE_MASK_OUTSIDE /**< Later draws show where the mask is transparent. */
} ce_mask_side;

/** Begins a mask. The draws from here until ce_pass_end_mask() are not shown. Their alpha forms the
 * mask instead. A mask that is nested inside CE_MASK_LIMIT others is reported as a problem, and
 * masks nothing. */
ce_result ce_pass_begin_mask(ce_pass *pass);

/** Finishes the mask and applies it to later draws, within any earlier mask, until
 * ce_pass_pop_mask(). */
ce_result ce_pass_end_mask(ce_pass *pass, ce_mask_side side);

/** Removes the mask that was applied last. */
ce_result ce_pass_pop_mask(ce_pass *pass);

/** Sets the layer of later draws, in a pass that sorts. The layer starts at 0. */
ce_result ce_pass_set_layer(ce_pass *pass, int layer);

/** Makes later draws sort at this y instead of their own, so that the parts of one object stay
 * together. Pass NAN to return to normal sorting. */
ce_result ce_pass_set_sort_y(ce_pass *pass, float y);

/** Counts a draw as skipped, and reports `result` as ce_report_problem() does. Use it in your own
 * drawing code when you leave out a draw because of bad content or values. */
ce_result ce_pass_skip_draw(ce_pass *pass, ce_result result);

/** A callback that draws the items from `begin` up to, but not including, `end`. It must draw them
 * into `part` and no other pass. */
typedef ce_result (*ce_record_function)(void *data, ce_pass *part, size_t begin, size_t end);

/** Records the draws of `count` items in parallel, on the calling thread and the workers, and
 * returns when all are recorded. The picture is the same as if `record` were called once for all
 * the items. Each part starts with the pass's current transform, clip, mask, layer and sort y.
 * Changes that a part makes to those end with that part. */
ce_result ce_pass_record_parallel(ce_pass *pass, size_t count, ce_record_function record,
                                  void *data);

CE_EXTERN_C_END

#endif
