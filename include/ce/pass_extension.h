/** @file
 * These calls are for libraries that build their own drawing on top of passes, as ce::fx does. A
 * game does not need them, and ce.h does not include this header.
 *
 * Call these on the thread that is preparing the frame. */
#ifndef CE_PASS_EXTENSION_H
#define CE_PASS_EXTENSION_H

#include <ce/frame.h>

CE_EXTERN_C_BEGIN

/** Completes a pass after prepare_render_frame has returned. It may draw into any pass and begin
 * new ones. A failure is handled as by ce_pass_fail(). */
typedef ce_result (*ce_pass_finisher)(void *data, ce_pass *pass);

/** Attaches a copy of `data` to the pass, which can have one such extension. Unless this fails,
 * `finish` is called with the copy exactly once, even if the frame has failed. Passes are finished
 * in the order that they were begun. `copy` receives the copy's address, which is valid until
 * then. */
ce_result ce_pass_extend(ce_pass *pass, ce_pass_finisher finish, const void *data, size_t size,
                         void **copy);

/** Sets `data` to the pass's extension if it was made with `finish`, and otherwise to NULL. It
 * fails as a draw does if the calling thread may not draw into the pass. The parts of a parallel
 * recording share their pass's extension, so several threads may use it at once. */
ce_result ce_pass_get_extension(const ce_pass *pass, ce_pass_finisher finish, void **data);

/** Handles the `result` of a draw call of your own, as the built-in draws handle theirs.
 * CE_ERROR_LIMIT, CE_ERROR_FORMAT and CE_ERROR_NULL_HANDLE are reported as problems. Any other
 * failure is remembered, and ends the run. `what` goes before the message. */
ce_result ce_pass_fail(ce_pass *pass, const char *what, ce_result result);

/** Returns the frame that a pass belongs to. Returns NULL for a paint pass and for a part of a
 * parallel recording. */
ce_frame_writer *ce_pass_get_frame(const ce_pass *pass);

/** Returns the pass that was begun last, or NULL if there is none. */
ce_pass *ce_frame_get_last_pass(const ce_frame_writer *frame);

/** Returns the `target` that the pass was begun with. */
ce_texture ce_pass_get_target(const ce_pass *pass);

/** Gets the combination of the transforms that have been pushed, as it is now and as it was one
 * step ago. */
void ce_pass_get_transform(const ce_pass *pass, ce_mat4 *now, ce_mat4 *previous);

/** Redirects the passes so far that draw within the viewport of `pass`, so that they draw into
 * `target`. This applies to the passes that draw where `pass` was begun to draw, which is the
 * screen or a target. `target` must have the same size as that.
 *
 * If one of them also draws outside that viewport, every pass so far with that destination is
 * redirected, and `all` is set to true. */
ce_result ce_pass_capture(ce_pass *pass, ce_texture target, bool *all);

CE_EXTERN_C_END

#endif
