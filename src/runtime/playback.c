#include "runtime/runtime.h"

/* Returns with the mutex held, so that the caller's news reaches the worker with the free slots. */
static void recycle_and_lock(ce_runtime *runtime) {
    cei_slots *slots = &runtime->shared.slots;
    ce_mutex_lock(&runtime->mutex);
    /* The bound keeps a worker that publishes without rest from holding platform here. */
    for (int i = 0; i < CEI_SLOT_COUNT; i++) {
        const int slot = cei_slots_begin_recycling(slots);
        if (slot == CEI_NO_SLOT) break;
        ce_mutex_unlock(&runtime->mutex);
        cei_frame_recycle(&runtime->prepared[slot].frame);
        ce_mutex_lock(&runtime->mutex);
        cei_slots_end_recycling(slots, slot);
        if (runtime->stopping) ce_condition_broadcast(&runtime->worker_wakes);
    }
}

/* A renderer that failed once is not called again until it is stopped. */
static bool check_renderer(ce_runtime *runtime, ce_phase phase, ce_result result) {
    runtime->platform.renderer_failed |= !cei_runtime_check(runtime, phase, result);
    return result == CE_OK;
}

bool cei_playback_maintain(ce_runtime *runtime) {
    cei_resources *resources = &runtime->context->resources;
    recycle_and_lock(runtime);
    if (!runtime->stopping) runtime->shared.stats.live_resources = resources->table.live;
    ce_mutex_unlock(&runtime->mutex);
    cei_error_clear();
    return runtime->platform.renderer_started && !runtime->platform.renderer_failed &&
           check_renderer(runtime, CE_PHASE_RESOURCES, cei_resources_maintain(resources));
}

/* Sequential mode's one slot is let go, and written again. */
static void prepare_here(ce_runtime *runtime) {
    runtime->platform.shown = NULL;
    ce_mutex_lock(&runtime->mutex);
    cei_slots_drop(&runtime->shared.slots);
    ce_mutex_unlock(&runtime->mutex);
    recycle_and_lock(runtime);
    ce_mutex_unlock(&runtime->mutex);
    cei_simulation_prepare(runtime);
}

static void take_newest_frame(ce_runtime *runtime) {
    ce_mutex_lock(&runtime->mutex);
    const int slot = cei_slots_take(&runtime->shared.slots);
    ce_mutex_unlock(&runtime->mutex);
    if (slot == CEI_NO_SLOT) return;
    cei_prepared *taken = &runtime->prepared[slot];
    runtime->platform.shown = taken;
    /* Otherwise platform draws for the very time that the batch ran for, and there is no delay. */
    if (!runtime->concurrent || runtime->manual) return;

    cei_pacer_measure_delay(&runtime->platform.pacer, taken->published_ns - taken->state_ns,
                            runtime->desc.timing.step_ns);
    if (!cei_runtime_follows_display(runtime)) return;
    recycle_and_lock(runtime);
    runtime->shared.frame_wanted = true;
    ce_condition_broadcast(&runtime->worker_wakes);
    ce_mutex_unlock(&runtime->mutex);
}

static ce_frame_view play(ce_runtime *runtime, float fraction) {
    const ce_view *view = &runtime->shared.view;
    cei_prepared *shown = runtime->platform.shown;
    if (shown) return cei_frame_play(&shown->frame, view, fraction);
    return (ce_frame_view){
        .pixel_width = view->pixel_width, .pixel_height = view->pixel_height, .fraction = 1};
}

static bool present(ce_runtime *runtime, const ce_frame_view *frame) {
    const ce_adapters *adapters = &runtime->context->adapters;
    ce_draw_cost cost = {0};
    cei_error_clear();
    if (!check_renderer(runtime, CE_PHASE_DRAW,
                        adapters->renderer.vtable->draw(adapters->renderer.self, frame, &cost)) ||
        !check_renderer(runtime, CE_PHASE_PRESENT,
                        adapters->surface.vtable->present(adapters->surface.self)))
        return false;

    const bool is_new = frame->serial != runtime->platform.drawn_serial;
    runtime->platform.drawn_serial = frame->serial;
    ce_mutex_lock(&runtime->mutex);
    ce_stats *stats = &runtime->shared.stats;
    stats->frames_presented += is_new;
    stats->frames_redrawn += !is_new && frame->serial != 0;
    stats->draw_calls += cost.draw_calls;
    stats->bytes_uploaded += cost.bytes_uploaded;
    ce_mutex_unlock(&runtime->mutex);
    return true;
}

void cei_playback_draw(ce_runtime *runtime, int64_t now) {
    cei_platform *platform = &runtime->platform;
    if (!runtime->concurrent && cei_playback_has_news(runtime)) prepare_here(runtime);
    if (runtime->stopping) return;
    take_newest_frame(runtime);
    /* After the taking, so that every upload that the frame needs is already queued. */
    if (!cei_playback_maintain(runtime)) return;

    float fraction = 1;
    if (platform->shown && platform->shown->frame.moves)
        fraction = cei_pacer_fraction(&platform->pacer, now, platform->shown->state_ns,
                                      runtime->desc.timing.step_ns);
    const ce_frame_view frame = play(runtime, fraction);
    present(runtime, &frame);
    platform->outdated = fraction < 1;
    cei_pacer_drew(&platform->pacer, now, cei_runtime_now(runtime), runtime->shared.period_ns);
}

bool cei_playback_has_news(ce_runtime *runtime) {
    if (!runtime->concurrent)
        return runtime->simulation.updates > 0 && runtime->simulation.unprepared;
    ce_mutex_lock(&runtime->mutex);
    const bool ready = cei_slots_find(&runtime->shared.slots, CEI_SLOT_READY) != CEI_NO_SLOT;
    ce_mutex_unlock(&runtime->mutex);
    return ready;
}

void cei_playback_draw_final_picture(ce_runtime *runtime) {
    if (!cei_simulation_owes_final_picture(runtime)) return;
    if (!runtime->concurrent && runtime->simulation.unprepared) prepare_here(runtime);
    take_newest_frame(runtime);
    if (cei_runtime_has_failed(runtime) || !cei_playback_maintain(runtime)) return;

    const ce_frame_view frame = play(runtime, 1);
    if (!runtime->shared.view.minimized && !present(runtime, &frame)) return;
    if (runtime->desc.screenshot_path)
        cei_runtime_check(runtime, CE_PHASE_SCREENSHOT, cei_save_screenshot(runtime, &frame));
}
