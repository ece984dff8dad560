/* Input's dealings with the world, apart from its events. What the calls of input tell a game
 * follows from the events, the game's own calls and the results of these four. */
#ifndef CEI_RUNTIME_INPUT_OUTSIDE_H
#define CEI_RUNTIME_INPUT_OUTSIDE_H

#include <ce/file.h>
#include <ce/task.h>

/* All four run on the thread of the public call, with no lock held. */

ce_result cei_outside_read_clipboard(ce_context *context, ce_bytes *text);
ce_result cei_outside_write_clipboard(ce_context *context, const char *text);

/* The file's bytes, or CE_ERROR_NOT_FOUND. */
ce_result cei_outside_read_bindings(ce_context *context, const char *path, ce_bytes *file);

/* The whole of a save, with its look at the old file. It changes nothing in the context. */
ce_result cei_outside_write_bindings(ce_context *context, const char *path);

/* Runs work that needs the display or the input source, there and then if the caller is platform.
 */
static inline ce_result cei_run_on_platform(ce_context *context, ce_work work) {
    if (ce_is_owner(context, CE_OWNER_PLATFORM)) return work.run(work.data, context);
    return ce_dispatch_and_wait(context, CE_OWNER_PLATFORM, &work);
}

#endif
