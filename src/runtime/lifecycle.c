/* The order of a run. A start step runs only if nothing has stopped the run so far; a cleanup step
 * runs if its start step was attempted, whatever failed. */
#include "runtime/runtime.h"

#include "base/check.h"
#include "os/signals.h"

static ce_result start_renderer(ce_runtime *runtime) {
    ce_context *context = runtime->context;
    const ce_surface *surface = &context->adapters.surface;
    const ce_renderer *renderer = &context->adapters.renderer;
    runtime->platform.surface_attempted = true;
    if (surface->vtable->attach) CE_TRY(surface->vtable->attach(surface->self));
    runtime->platform.renderer_attempted = true;
    ce_renderer_limits limits = {0};
    CE_TRY(renderer->vtable->start(renderer->self, surface, &limits));
    runtime->platform.renderer_started = true;
    cei_resources_start(&context->resources, &renderer->vtable->provider, renderer->self,
                        limits.max_texture_side);
    return CE_OK;
}

static void stop_renderer(ce_runtime *runtime) {
    const ce_surface *surface = &runtime->context->adapters.surface;
    const ce_renderer *renderer = &runtime->context->adapters.renderer;
    if (runtime->platform.renderer_attempted) renderer->vtable->stop(renderer->self);
    if (runtime->platform.surface_attempted && surface->vtable->detach)
        surface->vtable->detach(surface->self);
}

static ce_result start_input(ce_runtime *runtime) {
    const ce_input_source *input = &runtime->context->adapters.input;
    runtime->platform.input_attempted = true;
    if (!input->vtable || !input->vtable->start) return CE_OK;
    return input->vtable->start(input->self, cei_backlog_sink(&runtime->context->backlog));
}

static void stop_input(ce_runtime *runtime) {
    const ce_input_source *input = &runtime->context->adapters.input;
    if (runtime->platform.input_attempted && input->vtable && input->vtable->stop)
        input->vtable->stop(input->self);
}

static void release_worker(ce_runtime *runtime, cei_worker_stage stage) {
    ce_mutex_lock(&runtime->mutex);
    runtime->shared.stage = stage;
    ce_condition_broadcast(&runtime->worker_wakes);
    ce_mutex_unlock(&runtime->mutex);
}

static void start_simulation(ce_runtime *runtime) {
    cei_platform *platform = &runtime->platform;
    if (runtime->concurrent) {
        platform->worker_started = cei_runtime_check(
            runtime, CE_PHASE_WORKER_START,
            ce_thread_start(&platform->worker, "ce simulation", cei_worker_main, runtime));
        if (!platform->worker_started) return;
        cei_platform_await_worker(runtime, CEI_WORKER_AT_GATE);
    } else {
        cei_simulation_init(runtime);
    }

    /* Ready. The clocks start here, with the worker held at the gate, so loading is in no delta. */
    const int64_t now = cei_runtime_now(runtime);
    runtime->simulation.scheduler = cei_scheduler_start(&runtime->desc.timing, now);
    platform->pacer = cei_pacer_start(!runtime->context->desc.no_vsync, now);
    runtime->shared.frame_wanted = true;
    if (platform->worker_started) release_worker(runtime, CEI_WORKER_UPDATING);
}

static void stop_simulation(ce_runtime *runtime) {
    const bool on_worker = runtime->platform.worker_started;
    if (on_worker) cei_platform_await_worker(runtime, CEI_WORKER_HALTED);
    cei_platform_draw_final_picture(runtime);
    if (on_worker) {
        release_worker(runtime, CEI_WORKER_CLEANING_UP);
        cei_platform_await_worker(runtime, CEI_WORKER_DONE);
        ce_thread_join(&runtime->platform.worker);
    } else {
        cei_simulation_deinit(runtime);
    }
}

static void stop_resources(ce_runtime *runtime) {
    const ce_renderer *renderer = &runtime->context->adapters.renderer;
    cei_error_clear();
    if (runtime->platform.renderer_started)
        cei_runtime_check(runtime, CE_PHASE_RENDERER_STOP,
                          renderer->vtable->finish(renderer->self));
    cei_resources_stop(&runtime->context->resources);
}

static void start(ce_runtime *runtime) {
    cei_error_clear();
    if (runtime->stopping) return;
    cei_runtime_check(runtime, CE_PHASE_RENDERER_START, start_renderer(runtime));
    if (runtime->stopping) return;
    cei_runtime_check(runtime, CE_PHASE_INPUT_START, start_input(runtime));
    if (runtime->stopping) return;
    runtime->platform.game_attempted = true;
    cei_runtime_call(runtime, CE_PHASE_INIT_PLATFORM, runtime->hooks.init_platform);
    if (runtime->stopping) return;
    cei_platform_poll(runtime);
    if (runtime->stopping) return;
    start_simulation(runtime);
}

static void shut_down(ce_runtime *runtime) {
    const bool game_attempted = runtime->platform.game_attempted;
    stop_simulation(runtime);
    if (game_attempted) cei_runtime_call(runtime, CE_PHASE_QUIESCE, runtime->hooks.quiesce);
    for (size_t i = 0; i < CEI_SLOT_COUNT; i++) cei_frame_recycle(&runtime->prepared[i].frame);
    if (game_attempted)
        cei_runtime_call(runtime, CE_PHASE_DEINIT_PLATFORM, runtime->hooks.deinit_platform);
    stop_resources(runtime);
    stop_input(runtime);
    stop_renderer(runtime);
    if (runtime->desc.stats_path)
        cei_runtime_check(runtime, CE_PHASE_STATS, cei_save_stats(runtime));
}

/* Logs the secondary failures, and returns the first. No other thread adds any by now. */
static ce_result report(const ce_runtime *runtime) {
    const ce_failure_report *all = &runtime->shared.failures;
    for (size_t i = 1; i < all->count; i++) {
        ce_log(&runtime->context->desc.logger, CE_LOG_ERROR, "after the first failure, %s: %s",
               ce_phase_name(all->failures[i].phase), all->failures[i].message);
    }
    if (all->count == 0) return CE_OK;
    const ce_failure *first = &all->failures[0];
    return ce_fail(first->result, "%s: %s", ce_phase_name(first->phase), first->message);
}

ce_result ce_runtime_run(ce_runtime *runtime) {
    CEI_REQUIRE(runtime);
    ce_mutex_lock(&runtime->mutex);
    const bool fresh = runtime->shared.state == CEI_CREATED;
    if (fresh) runtime->shared.state = CEI_RUNNING;
    ce_mutex_unlock(&runtime->mutex);
    if (!fresh) return ce_fail(CE_ERROR_STATE, "a runtime runs only once");
    runtime->context->spent = true;

    if (runtime->desc.stop_on_signal) cei_signals_watch();
    start(runtime);
    while (!runtime->stopping) cei_platform_step(runtime);
    shut_down(runtime);
    if (runtime->desc.stop_on_signal) cei_signals_unwatch();

    const ce_result result = report(runtime);
    ce_mutex_lock(&runtime->mutex);
    runtime->shared.state = CEI_ENDED;
    ce_mutex_unlock(&runtime->mutex);
    return result;
}
