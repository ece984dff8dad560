/* How the calls of input reach the display and the input source. */
#ifndef CEI_CONTEXT_INPUT_OUTSIDE_H
#define CEI_CONTEXT_INPUT_OUTSIDE_H

#include <ce/task.h>

/* Runs work that needs the display or the input source, there and then if the caller is platform.
 */
static inline ce_result cei_run_on_platform(ce_context *context, ce_work work) {
    if (ce_is_owner(context, CE_OWNER_PLATFORM)) return work.run(work.data, context);
    return ce_dispatch_and_wait(context, CE_OWNER_PLATFORM, &work);
}

#endif
