#include "runtime/runtime.h"

#include "render/readback.h"

/* A renderer that failed once is not called again until it is stopped. */
static bool check_renderer(ce_runtime *runtime, ce_phase phase, ce_result result) {
    runtime->context->render.failed |= !cei_runtime_check(runtime, phase, result);
    cei_error_clear();
    return result == CE_OK;
}

static bool renderer_works(const ce_runtime *runtime) {
    return runtime->platform.renderer_started && !runtime->context->render.failed;
}

static void take_progress(ce_runtime *runtime) {
    const ce_renderer *renderer = &runtime->context->adapters.renderer;
    cei_error_clear();
    if (renderer_works(runtime))
        check_renderer(
            runtime, CE_PHASE_RESOURCES,
            renderer->vtable->provider.get_progress(renderer->self, &runtime->platform.progress));
}

/* Returns with the mutex held, so that the caller's news reaches the worker with the free slots. */
static void recycle_and_lock(ce_runtime *runtime) {
    cei_slots *slots = &runtime->shared.slots;
    cei_blocks *blocks = &runtime->context->render.blocks;
    take_progress(runtime);
    const ce_gpu_progress progress = runtime->platform.progress;
    cei_blocks_collect(blocks, progress);
    ce_mutex_lock(&runtime->mutex);
    /* The bound keeps a worker that publishes without rest from holding platform here. */
    for (int i = 0; i < CEI_SLOT_COUNT; i++) {
        const int slot = cei_slots_begin_recycling(slots);
        if (slot == CEI_NO_SLOT) break;
        ce_mutex_unlock(&runtime->mutex);
        cei_frame_recycle(&runtime->prepared[slot].frame,
                          renderer_works(runtime) ? progress.submitted : UINT64_MAX);
        cei_blocks_collect(blocks, progress);
        ce_mutex_lock(&runtime->mutex);
        cei_slots_end_recycling(slots, slot);
        if (runtime->stopping) ce_condition_broadcast(&runtime->worker_wakes);
    }
}

static bool maintain(ce_runtime *runtime, uint64_t shown_serial) {
    recycle_and_lock(runtime);
    if (!runtime->stopping)
        runtime->shared.stats.live_resources = runtime->context->resources.table.live;
    ce_mutex_unlock(&runtime->mutex);
    if (renderer_works(runtime)) cei_measure_take_gpu_times(runtime);
    return renderer_works(runtime) &&
           check_renderer(runtime, CE_PHASE_RESOURCES,
                          cei_render_maintain(&runtime->context->render, shown_serial,
                                              runtime->platform.progress));
}

/* While it is minimised no frame comes for updates to wait for, and none shows. */
bool cei_playback_maintain(ce_runtime *runtime) {
    return maintain(runtime,
                    runtime->shared.view.minimized ? UINT64_MAX : runtime->platform.taken_serial);
}

/* Sequential mode's one slot is let go, and written again. */
static void prepare_here(ce_runtime *runtime) {
    runtime->platform.shown = NULL;
    ce_mutex_lock(&runtime->mutex);
    cei_slots_drop(&runtime->shared.slots);
    ce_mutex_unlock(&runtime->mutex);
    recycle_and_lock(runtime);
    ce_mutex_unlock(&runtime->mutex);
    if (renderer_works(runtime)) cei_simulation_prepare(runtime);
}

static void take_newest_frame(ce_runtime *runtime) {
    ce_mutex_lock(&runtime->mutex);
    const int slot = cei_slots_take(&runtime->shared.slots);
    ce_mutex_unlock(&runtime->mutex);
    if (slot == CEI_NO_SLOT) return;
    cei_prepared *taken = &runtime->prepared[slot];
    runtime->platform.shown = taken;
    runtime->platform.taken_serial = taken->frame.serial;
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

static bool play(ce_runtime *runtime, const ce_view *view, float fraction, ce_frame_view *frame) {
    cei_prepared *shown = runtime->platform.shown;
    if (shown)
        return check_renderer(runtime, CE_PHASE_DRAW,
                              cei_frame_play(&shown->frame, view, fraction, frame));
    *frame = (ce_frame_view){
        .pixel_width = view->pixel_width, .pixel_height = view->pixel_height, .fraction = 1};
    return true;
}

/* A recorded run's pictures have the size that the game knew, which its replay knows too. */
static bool play_to_capture(ce_runtime *runtime, ce_frame_view *frame) {
    const cei_replay *replay = &runtime->context->replay;
    const cei_prepared *shown = runtime->platform.shown;
    const bool recorded = shown && (replay->plays || replay->writer);
    return play(runtime, recorded ? &shown->frame.view : &runtime->shared.view, 1, frame);
}

static bool read_screen(ce_runtime *runtime) {
    cei_render *render = &runtime->context->render;
    ce_frame_view frame;
    if (!cei_readbacks_want_screen(render,
                                   runtime->platform.shown ? runtime->platform.taken_serial : 0))
        return true;
    return play_to_capture(runtime, &frame) &&
           check_renderer(
               runtime, CE_PHASE_DRAW,
               cei_readbacks_read_screen(render, runtime->platform.shown ? &frame : NULL));
}

static void count_presented(ce_runtime *runtime, const ce_frame_view *frame, ce_draw_cost cost,
                            ce_span submit, ce_span present) {
    cei_render *render = &runtime->context->render;
    const bool is_new = frame->serial != runtime->platform.drawn_serial;
    runtime->platform.drawn_serial = frame->serial;
    ce_mutex_lock(&runtime->mutex);
    ce_stats *stats = &runtime->shared.stats;
    stats->frames_presented += is_new;
    stats->frames_redrawn += !is_new && frame->serial != 0;
    stats->draw_calls += cost.draw_calls + render->painting_cost.draw_calls;
    for (const ce_block *block = frame->blocks; is_new && block; block = block->next)
        stats->bytes_uploaded += block->size;
    ce_mutex_unlock(&runtime->mutex);
    render->painting_cost = (ce_draw_cost){0};
    if (!is_new) cei_profiler_add_redraw(&runtime->profiler);
    if (!is_new || !runtime->platform.shown) return;
    ce_frame_times times = runtime->platform.shown->times;
    times.submit = submit;
    times.fence_wait = (ce_span){cost.wait_start_ns, cost.wait_ns};
    times.present = present;
    const bool held = runtime->platform.pacer.capped && !runtime->manual;
    cei_profiler_add_frame(&runtime->profiler, times, held ? runtime->shared.period_ns : 0);
}

static bool submit(ce_runtime *runtime, float fraction, ce_frame_view *frame, ce_draw_cost *cost) {
    const ce_renderer *renderer = &runtime->context->adapters.renderer;
    if ((runtime->platform.shown && !read_screen(runtime)) ||
        !play(runtime, &runtime->shared.view, fraction, frame))
        return false;
    if (!check_renderer(runtime, CE_PHASE_DRAW,
                        renderer->vtable->draw(renderer->self, frame, cost)))
        return false;
    if (cost->wait_ns > 0)
        cei_tracer_add(&runtime->context->tracer, "fence wait", cost->wait_start_ns,
                       cost->wait_start_ns + cost->wait_ns);
    return cei_services_draw_over(runtime, frame) && renderer_works(runtime);
}

/* `start_ns` is from before the uploads, by the system's clock. */
static bool present(ce_runtime *runtime, float fraction, int64_t start_ns) {
    const ce_surface *surface = &runtime->context->adapters.surface;
    ce_frame_view frame;
    ce_draw_cost cost = {0};
    if (!submit(runtime, fraction, &frame, &cost)) return false;
    const ce_span submitting = cei_measure_end(runtime, "submit", start_ns);
    if (!check_renderer(runtime, CE_PHASE_PRESENT, surface->vtable->present(surface->self)))
        return false;
    count_presented(runtime, &frame, cost, submitting,
                    cei_measure_end(runtime, "present", start_ns + submitting.length_ns));
    return true;
}

void cei_playback_draw(ce_runtime *runtime, int64_t now) {
    cei_platform *platform = &runtime->platform;
    if (!runtime->concurrent && cei_playback_has_news(runtime)) prepare_here(runtime);
    if (runtime->stopping) return;
    const int64_t start = ce_time_now();
    take_newest_frame(runtime);
    /* After the taking, so that every upload that the frame needs is already queued. */
    if (!cei_playback_maintain(runtime)) return;

    float fraction = 1;
    if (platform->shown && platform->shown->frame.moves)
        fraction = cei_pacer_fraction(&platform->pacer, now, platform->shown->state_ns,
                                      runtime->desc.timing.step_ns);
    present(runtime, fraction, start);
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

void cei_playback_flush(ce_runtime *runtime) {
    const ce_renderer *renderer = &runtime->context->adapters.renderer;
    cei_render *render = &runtime->context->render;
    if (!renderer_works(runtime) || render->resources->table.closed) return;
    if (check_renderer(runtime, CE_PHASE_RESOURCES,
                       cei_resources_upload(render->resources, UINT64_MAX)) &&
        read_screen(runtime) &&
        check_renderer(runtime, CE_PHASE_RESOURCES, renderer->vtable->finish(renderer->self)))
        check_renderer(runtime, CE_PHASE_RESOURCES, cei_readbacks_poll(render));
}

void cei_playback_draw_final_picture(ce_runtime *runtime) {
    if (!cei_simulation_owes_final_picture(runtime)) return;
    if (!runtime->concurrent && runtime->simulation.unprepared) prepare_here(runtime);
    const int64_t start = ce_time_now();
    take_newest_frame(runtime);
    if (cei_runtime_has_failed(runtime) || !cei_playback_maintain(runtime)) return;
    if (!runtime->shared.view.minimized && !present(runtime, 1, start)) return;
    ce_frame_view frame;
    if (runtime->desc.screenshot_path && play_to_capture(runtime, &frame))
        cei_runtime_check(runtime, CE_PHASE_SCREENSHOT, cei_save_screenshot(runtime, &frame));
}
