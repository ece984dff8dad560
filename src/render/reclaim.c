#include "render/reclaim.h"

#include "os/thread_id.h"

/* A release counts for so many bytes, so that a few thousand small ones reach the limit too. */
#define TURNOVER_LIMIT ((size_t)64 << 20)
#define RELEASE_WEIGHT ((size_t)16 << 10)

/* A failure is kept, and ends the run in platform's next turn. */
static ce_result reclaim(void *self, ce_context *context) {
    (void)context;
    cei_render *render = self;
    cei_resources *resources = render->tools.resources;
    render->reclaim_asked = false;
    /* The log may have called the game from within maintenance. */
    if (!resources->platform_thread || render->maintaining || render->failed ||
        resources->failure.result != CE_OK)
        return CE_OK;
    ce_gpu_progress progress = {0};
    cei_error_clear();
    ce_result result = resources->provider->get_progress(resources->renderer, &progress);
    if (result == CE_OK)
        result = cei_render_maintain(render, render->redraws ? render->shown_serial : UINT64_MAX,
                                     progress);
    if (result != CE_OK) cei_error_capture(&resources->failure, result);
    return CE_OK;
}

ce_result cei_render_note_release(cei_render *render, ce_result result) {
    cei_resources *resources = render->tools.resources;
    if (result != CE_OK) return result;
    if (atomic_fetch_add(&resources->turnover, RELEASE_WEIGHT) + RELEASE_WEIGHT <= TURNOVER_LIMIT)
        return result;
    /* Cleanup after a failure releases too, and then returns that failure with its message. */
    const cei_error latest = cei_error_latest();
    const uintptr_t platform = resources->platform_thread;
    if (platform == cei_thread_id()) {
        reclaim(render, NULL);
    } else if (platform && !atomic_exchange(&render->reclaim_asked, true)) {
        const ce_work work = {.run = reclaim, .data = render};
        if (cei_dispatch(render->tools.hub, CE_OWNER_PLATFORM, &work, NULL) != CE_OK)
            render->reclaim_asked = false;
    }
    cei_error_raise(&latest);
    return CE_OK;
}

ce_result cei_render_release(cei_render *render, const cei_resource_type *type, uint64_t handle) {
    return cei_render_note_release(
        render, cei_table_release(&render->tools.resources->table, type, handle));
}
