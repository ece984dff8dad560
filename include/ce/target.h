/** @file
 * Drawing into textures, and reading pixels back. These functions are callable from any thread.
 *
 * The content of a render target lasts for one frame: some passes draw into it, and other passes
 * use it as a texture. A canvas keeps its content between frames. Both are textures, which you
 * release with ce_texture_release(). */
#ifndef CE_TARGET_H
#define CE_TARGET_H

#include <ce/frame.h>

CE_EXTERN_C_BEGIN

/** The maximum number of targets that one frame can use. */
#define CE_FRAME_TARGET_LIMIT 256

typedef struct ce_target_desc {
    const char *label; /**< The texture's name in error messages. */
    /** The size in pixels. If both are zero, a target follows the size of the window, and its
     * cameras see the window's logical size. A canvas must have a size. */
    int width, height;
    /** For a target that follows the window, the target's pixels per window pixel, up to 4. Zero
     * means 1. */
    float scale;
    /** Stores 16-bit floats (HDR), so that light can add up to more than white. */
    bool high_range;
    ce_filter filter;
    ce_wrap wrap;
} ce_target_desc;

/** Creates a render target. It starts transparent in every frame, and takes memory only while it is
 * in use. */
ce_result ce_target_create(ce_context *context, const ce_target_desc *desc, ce_texture *target);

/** Creates a canvas, which is a transparent texture that you can paint on. */
ce_result ce_canvas_create(ce_context *context, const ce_target_desc *desc, ce_texture *canvas);

/** Begins a pass that paints on a canvas, or on any texture that was made from an image. Only the
 * calling thread may use the pass, until ce_paint_end(). The pass is not part of any frame, so
 * begin it in the update hook. */
ce_result ce_paint_begin(ce_context *context, ce_texture canvas, const ce_pass_desc *desc,
                         ce_pass **pass);

/** Ends a painting pass, and returns the first error in it. If there was no error, the pass is
 * drawn exactly once, and becomes visible in the same way as with ce_texture_update(). */
ce_result ce_paint_end(ce_pass *pass);

/** A request for pixels from the GPU. */
typedef struct ce_readback {
    uint64_t id;
} ce_readback;

/** Starts reading a texture's pixels, as they are after all the updates and painting so far. With
 * the null texture, it reads the next frame that is shown, opaque and without interpolation. A
 * `region` that is all zero means the whole picture. The read never delays a frame. */
ce_result ce_readback_create(ce_context *context, ce_texture texture, ce_region region,
                             ce_readback *readback);

/** Sets `ready` to true if the pixels have arrived. Never blocks. */
ce_result ce_readback_poll(ce_context *context, ce_readback readback, bool *ready);

/** Copies the pixels to a new image, with straight alpha. Free it with ce_image_free().
 *
 * If the pixels are not ready, this waits for the platform thread and stalls the GPU. The screen is
 * then read as it is currently shown, and pending texture updates become visible early. Waiting
 * also works in deinit_simulation. You cannot wait for the screen in prepare_render_frame or before
 * the first frame. */
ce_result ce_readback_get_image(ce_context *context, ce_readback readback, ce_image *image);

/** Releases a readback. Does nothing for the null handle. */
ce_result ce_readback_release(ce_context *context, ce_readback readback);

/** Saves a texture or a canvas as a PNG file. With the null texture, it takes a screenshot of what
 * is currently shown. It waits for the pixels as ce_readback_get_image() does, and writes the file
 * as ce_image_save_png() does. */
ce_result ce_texture_save_png(ce_context *context, ce_texture texture, const char *path);

CE_EXTERN_C_END

#endif
