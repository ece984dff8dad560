/** @file
 * Describing a picture: a frame is a list of passes, and a pass is a camera and its draws.
 *
 * The writer and its passes belong to the thread in the prepare_render_frame hook, until that
 * returns. All that is drawn is copied. The writer keeps its first error and ends the run with it,
 * so a game need not check each draw. */
#ifndef CE_FRAME_H
#define CE_FRAME_H

#include <ce/camera.h>
#include <ce/result.h>

CE_EXTERN_C_BEGIN

typedef struct ce_frame_writer ce_frame_writer;
typedef struct ce_pass ce_pass;

typedef struct ce_pass_desc {
    const ce_camera *camera; /**< NULL is ce_camera_screen(). */
    bool clear;              /**< Fills the camera's viewport first. A frame starts black. */
    ce_color clear_color;    /**< Its alpha is not used. */
} ce_pass_desc;

/** Adds a pass, drawn over those before it. Earlier passes stay open to more draws. On failure it
 * returns NULL, which the draw calls accept and refuse. */
ce_pass *ce_frame_begin_pass(ce_frame_writer *frame, const ce_pass_desc *desc);

/** The view that the frame is prepared for, borrowed for the hook. */
const ce_view *ce_frame_get_view(const ce_frame_writer *frame);

CE_EXTERN_C_END

#endif
