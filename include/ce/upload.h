/** @file
 * GPU uploads that are spread over several frames, for code that loads in the background.
 * ce::assets does this for a game.
 *
 * While a batch is open, it collects the textures, geometry and pipelines that its thread creates.
 * You may put their handles in sheets and materials, and you may release them. You must not draw
 * them, change them or read them back until the batch is done. */
#ifndef CE_UPLOAD_H
#define CE_UPLOAD_H

#include <ce/result.h>

CE_EXTERN_C_BEGIN

/** A batch of pending uploads. Only one thread may use it at a time. */
typedef struct ce_upload_batch ce_upload_batch;

/** The time that uploads may take in one frame, measured by the context's clock. Set `left_ns`, and
 * zero the other members. */
typedef struct ce_upload_budget {
    int64_t left_ns;
    int64_t longest_step_ns;
    uint64_t steps;
} ce_upload_budget;

/** Opens a batch for the calling thread. If the thread has several open, the latest one collects
 * the uploads. Callable from any thread. */
ce_result ce_upload_batch_open(ce_context *context, ce_upload_batch **batch);

/** Stops collecting uploads. Call it on the thread that opened the batch. Does nothing for NULL. */
void ce_upload_batch_close(ce_upload_batch *batch);

/** Returns the number of bytes that are waiting in the batch. They do not count against the
 * context's `upload_limit`. */
size_t ce_upload_batch_get_size(const ce_upload_batch *batch);

/** Performs some of a closed batch's uploads, in steps of about 256 KiB, for as long as another
 * step fits in the budget. A NULL budget means no limit. The first step of a budget is always
 * taken. Work that cannot be split is done only as a first step: compiling a pipeline, uploading
 * large geometry and allocating a large texture.
 *
 * A failure, such as an error in a shader, is returned and does not end the run. In that case,
 * release the resources that the batch was to upload. Call this on the platform thread while the
 * renderer is running. */
ce_result ce_upload_batch_advance(ce_upload_batch *batch, ce_upload_budget *budget, bool *done);

/** Destroys a batch, dropping any uploads that are still waiting. This frees the batch's copies of
 * all the data, so it is best done in a job. Call it before the context is destroyed. Does nothing
 * for NULL. */
void ce_upload_batch_destroy(ce_upload_batch *batch);

CE_EXTERN_C_END

#endif
