/* The order of a run. A start step runs only if nothing has stopped the run so far; a cleanup step
 * runs if its start step was attempted, whatever failed. */
#include "runtime/runtime.h"

#include "base/check.h"
#include "os/signals.h"
#include "os/thread_id.h"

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

static void set_stage(ce_runtime *runtime, ce_stage stage) {
    ce_mutex_lock(&runtime->mutex);
    runtime->shared.stage = stage;
    ce_mutex_unlock(&runtime->mutex);
}

static void wake_platform(void *self) {
    ce_runtime *runtime = self;
    ce_mutex_lock(&runtime->mutex);
    cei_runtime_wake_platform(runtime);
    ce_mutex_unlock(&runtime->mutex);
}

static void fail_task(void *self, ce_result result) {
    cei_runtime_check(self, CE_PHASE_TASK, result);
}

static void release_worker(ce_runtime *runtime, cei_worker_stage stage) {
    ce_mutex_lock(&runtime->mutex);
    runtime->shared.worker_stage = stage;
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

    if (!runtime->stopping) cei_services_reach(runtime, CE_MILESTONE_READY);
    cei_replay_start(runtime);
    if (!runtime->stopping) set_stage(runtime, CE_STAGE_RUNNING);

    /* The clocks start here, with the worker held at the gate, so loading is in no delta. */
    const int64_t now = cei_runtime_now(runtime);
    runtime->simulation.scheduler = cei_scheduler_start(&runtime->desc.timing, now);
    cei_replay_start_clock(runtime);
    platform->pacer = cei_pacer_start(cei_settings_get(&runtime->context->settings).vsync, now);
    runtime->shared.frame_wanted = true;
    if (platform->worker_started) release_worker(runtime, CEI_WORKER_UPDATING);
}

static void stop_simulation(ce_runtime *runtime) {
    const bool on_worker = runtime->platform.worker_started;
    if (on_worker) cei_platform_await_worker(runtime, CEI_WORKER_HALTED);
    cei_playback_draw_final_picture(runtime);
    cei_hub_refuse_outsiders(runtime->context->hub);
    set_stage(runtime, CE_STAGE_STOPPING);
    cei_services_reach(runtime, CE_MILESTONE_SHUTDOWN_STARTING);
    cei_hub_close_groups(runtime->context->hub);
    cei_hub_close_dispatcher(runtime->context->hub, CE_OWNER_SIMULATION);
    if (on_worker) {
        release_worker(runtime, CEI_WORKER_CLEANING_UP);
        cei_platform_await_worker(runtime, CEI_WORKER_DONE);
        ce_thread_join(&runtime->platform.worker);
    } else {
        cei_simulation_deinit(runtime);
    }
    cei_hub_serve(runtime->context->hub, CE_OWNER_PLATFORM);
}

static void finish_jobs(ce_runtime *runtime) {
    cei_platform_await_jobs(runtime);
    cei_hub_serve(runtime->context->hub, CE_OWNER_PLATFORM);
    cei_hub_close_dispatcher(runtime->context->hub, CE_OWNER_PLATFORM);
    cei_hub_stop_workers(runtime->context->hub);
}

static void start(ce_runtime *runtime) {
    runtime->context->spent = true;
    if (runtime->desc.trace_path) cei_tracer_start(&runtime->context->tracer);
    cei_tracer_name_thread(&runtime->context->tracer, "platform");
    if (runtime->desc.stop_on_signal) cei_signals_watch();
    cei_hub_open(runtime->context->hub, (cei_hub_listener){wake_platform, fail_task, runtime});
    cei_error_clear();
    if (runtime->stopping) return;
    cei_runtime_check(runtime, CE_PHASE_RENDERER_START, cei_renderer_start(runtime));
    if (runtime->stopping) return;
    cei_runtime_check(runtime, CE_PHASE_INPUT_START, start_input(runtime));
    if (runtime->stopping) return;
    runtime->platform.game_attempted = true;
    cei_runtime_call(runtime, CE_PHASE_INIT_PLATFORM, runtime->hooks.init_platform);
    if (runtime->stopping) return;
    cei_replay_take_first_view(runtime);
    cei_display_poll(runtime);
    if (runtime->stopping) return;
    start_simulation(runtime);
}

static void shut_down(ce_runtime *runtime) {
    const bool game_attempted = runtime->platform.game_attempted;
    stop_simulation(runtime);
    set_stage(runtime, CE_STAGE_QUIESCING);
    cei_services_reach(runtime, CE_MILESTONE_QUIESCING);
    if (game_attempted) cei_runtime_call(runtime, CE_PHASE_QUIESCE, runtime->hooks.quiesce);
    finish_jobs(runtime);
    cei_renderer_recycle_frames(runtime);
    if (game_attempted)
        cei_runtime_call(runtime, CE_PHASE_DEINIT_PLATFORM, runtime->hooks.deinit_platform);
    cei_renderer_stop_resources(runtime);
    stop_input(runtime);
    cei_renderer_stop(runtime);
    cei_replay_stop(runtime);
    if (runtime->desc.stats_path)
        cei_runtime_check(runtime, CE_PHASE_STATS, cei_save_stats(runtime));
    if (runtime->desc.trace_path)
        cei_runtime_check(runtime, CE_PHASE_TRACE,
                          cei_tracer_save(&runtime->context->tracer, runtime->desc.trace_path));
    cei_services_reach(runtime, CE_MILESTONE_STOPPED);
    cei_hub_end(runtime->context->hub);
    if (runtime->desc.stop_on_signal) cei_signals_unwatch();
}

/* Once the stage is set, another thread may destroy the runtime. */
static ce_result finish(ce_runtime *runtime) {
    ce_runtime_stop(runtime);
    shut_down(runtime);
    cei_runtime_check_problems(runtime);
    cei_runtime_log_secondary_failures(runtime);
    const ce_result result = cei_runtime_raise(runtime);
    set_stage(runtime, CE_STAGE_STOPPED);
    return result;
}

static ce_result check_call(const cei_shared *shared, bool begins, const char *call) {
    if (begins && shared->stage == CE_STAGE_CREATED) return CE_OK;
    if (begins) return ce_fail(CE_ERROR_STATE, "%s: a runtime runs only once", call);
    if (shared->stage == CE_STAGE_CREATED || shared->stage == CE_STAGE_STOPPED)
        return ce_fail(CE_ERROR_STATE, "%s: the run has %s", call,
                       shared->stage == CE_STAGE_CREATED ? "not begun" : "ended");
    if (shared->platform_thread != cei_thread_id())
        return ce_fail(CE_ERROR_THREAD, "%s: only the thread that began the run may drive it",
                       call);
    if (shared->in_call)
        return ce_fail(CE_ERROR_STATE, "%s: a run cannot be driven from within itself", call);
    return CE_OK;
}

static ce_result enter(ce_runtime *runtime, bool begins, const char *call) {
    cei_shared *shared = &runtime->shared;
    ce_mutex_lock(&runtime->mutex);
    const ce_result result = check_call(shared, begins, call);
    if (result == CE_OK) {
        shared->in_call = true;
        shared->platform_thread = cei_thread_id();
        if (begins) shared->stage = CE_STAGE_STARTING;
    }
    ce_mutex_unlock(&runtime->mutex);
    return result;
}

static ce_result leave(ce_runtime *runtime) {
    ce_mutex_lock(&runtime->mutex);
    runtime->shared.in_call = false;
    ce_mutex_unlock(&runtime->mutex);
    return cei_runtime_raise(runtime);
}

ce_result ce_runtime_run(ce_runtime *runtime) {
    CEI_REQUIRE(runtime);
    CE_TRY(enter(runtime, true, __func__));
    start(runtime);
    while (!runtime->stopping) cei_platform_turn(runtime);
    return finish(runtime);
}

ce_result ce_runtime_begin(ce_runtime *runtime) {
    CEI_REQUIRE(runtime);
    CE_TRY(enter(runtime, true, __func__));
    start(runtime);
    return leave(runtime);
}

ce_result ce_runtime_step(ce_runtime *runtime) {
    CEI_REQUIRE(runtime);
    CE_TRY(enter(runtime, false, __func__));
    if (!runtime->stopping) cei_platform_turn_for_host(runtime);
    return leave(runtime);
}

ce_result ce_runtime_end(ce_runtime *runtime) {
    CEI_REQUIRE(runtime);
    CE_TRY(enter(runtime, false, __func__));
    return finish(runtime);
}
