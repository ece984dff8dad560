/** @file
 * Drawing into textures, and reading pixels back. Any thread may call all of it.
 *
 * A target lives within one frame: passes write it, and other passes draw it. A canvas keeps its
 * content. Both are textures, released with ce_texture_release(). */
#ifndef CE_TARGET_H
#define CE_TARGET_H

#include <ce/frame.h>

CE_EXTERN_C_BEGIN

/** The most targets that one frame uses. */
#define CE_FRAME_TARGET_LIMIT 256

typedef struct ce_target_desc {
    const char *label; /**< Names it in errors. */
    /** In pixels. With both zero a target follows the window, and its cameras see the window's
     * logical size. A canvas needs a size. */
    int width, height;
    /** Of one that follows the window: its pixels to one of the window's, up to 4. Zero is 1. */
    float scale;
    bool high_range; /**< Holds 16-bit floats, so light may add up past white. */
    ce_filter filter;
    ce_wrap wrap;
} ce_target_desc;

/** A target starts transparent in every frame, and has memory only while it is in use. */
ce_result ce_target_create(ce_context *context, const ce_target_desc *desc, ce_texture *target);

/** A transparent texture to paint on. */
ce_result ce_canvas_create(ce_context *context, const ce_target_desc *desc, ce_texture *canvas);

/** Begins a pass that draws on a canvas, or on any texture made from an image. It belongs to the
 * calling thread until ce_paint_end(). It has no part in any frame, so begin it in update. */
ce_result ce_paint_begin(ce_context *context, ce_texture canvas, const ce_pass_desc *desc,
                         ce_pass **pass);

/** Ends the pass, and returns its first error. If there is none it is drawn exactly once, and shows
 * as ce_texture_update() does. */
ce_result ce_paint_end(ce_pass *pass);

/** Pixels on their way back from the GPU. */
typedef struct ce_readback {
    uint64_t id;
} ce_readback;

/** Asks for a texture's pixels as they are after all updates and painting so far. With the null
 * texture it asks for the next frame that is shown, uninterpolated and opaque. A `region` that is
 * all zero is everything. No frame waits for it. */
ce_result ce_readback_create(ce_context *context, ce_texture texture, ce_region region,
                             ce_readback *readback);

/** Never blocks. */
ce_result ce_readback_poll(ce_context *context, ce_readback readback, bool *ready);

/** Copies the pixels, with straight alpha. Free them with ce_image_free().
 *
 * If they are not ready, it waits for platform and stalls the GPU; the screen is then read as it is
 * shown now, and waiting updates show early. That works in deinit_simulation too, but for the
 * screen not in prepare_render_frame or before the first frame. */
ce_result ce_readback_get_image(ce_context *context, ce_readback readback, ce_image *image);

ce_result ce_readback_release(ce_context *context, ce_readback readback);

CE_EXTERN_C_END

#endif
