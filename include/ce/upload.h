/** @file
 * Uploads that are spread over frames, for code that loads in the background. ce::assets does this
 * for a game.
 *
 * While a batch is open, the textures, geometry and pipelines that its thread creates wait in it.
 * Their handles may be put in sheets and materials and may be released. They must not be drawn,
 * changed or read back until the batch is done. */
#ifndef CE_UPLOAD_H
#define CE_UPLOAD_H

#include <ce/result.h>

CE_EXTERN_C_BEGIN

/** One thread at a time may use it. */
typedef struct ce_upload_batch ce_upload_batch;

/** The time for uploads in one frame, by the context's clock. Set `left_ns`, and zero the rest. */
typedef struct ce_upload_budget {
    int64_t left_ns;
    int64_t longest_step_ns;
    uint64_t steps;
} ce_upload_budget;

/** Opens a batch for the calling thread. Of several that are open, the latest collects. Any thread.
 */
ce_result ce_upload_batch_open(ce_context *context, ce_upload_batch **batch);

/** Ends the collecting, on the thread that opened it. NULL does nothing. */
void ce_upload_batch_close(ce_upload_batch *batch);

/** The bytes that wait in it. They do not count against the context's `upload_limit`. */
size_t ce_upload_batch_get_size(const ce_upload_batch *batch);

/** Makes uploads of a closed batch, in steps of about 256 KiB, for as long as another step fits in
 * the budget. NULL is no limit. A budget's first step is always taken. What cannot be cut is only
 * ever a first step: compiling a pipeline, large geometry and reserving a large texture.
 *
 * A failure, such as a mistake in a shader, is returned and does not end the run: release what the
 * batch was to upload. Platform, while the renderer runs. */
ce_result ce_upload_batch_advance(ce_upload_batch *batch, ce_upload_budget *budget, bool *done);

/** Drops what still waits, and frees its copies of all the data, which is best left to a job.
 * Call it before the context is destroyed. NULL does nothing. */
void ce_upload_batch_destroy(ce_upload_batch *batch);

CE_EXTERN_C_END

#endif
