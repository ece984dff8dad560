/* The order of a run. A start step runs only if nothing has stopped the run so far; a cleanup step
 * runs if its start step was attempted, whatever failed. */
#include "runtime/runtime.h"

#include "base/check.h"
#include "os/loop.h"
#include "os/signals.h"

static void wake_platform(void *run) {
    cei_run_wake(run, CE_OWNER_PLATFORM);
}

static void fail_task(void *run, ce_result result) {
    cei_run_check(run, CE_PHASE_TASK, result);
}

static void start_simulation(ce_runtime *runtime) {
    cei_run *run = &runtime->run;
    if (run->concurrent) {
        if (!cei_run_check(run, CE_PHASE_WORKER_START,
                           cei_worker_start(&runtime->worker, &runtime->simulation)))
            return;
        cei_platform_await_worker(runtime, CEI_WORKER_AT_GATE);
    } else {
        cei_simulation_start_game(&runtime->simulation);
    }

    if (!run->stopping) cei_services_reach(&runtime->services, CE_MILESTONE_READY);
    if (!run->stopping) cei_simulation_start_recording(&runtime->simulation);
    if (!run->stopping) cei_run_set_stage(run, CE_STAGE_RUNNING);

    /* The clocks start here, with the worker held at the gate, so loading is in no delta. */
    const int64_t now = cei_run_now(run);
    cei_simulation_start_clock(&runtime->simulation, now);
    cei_playback_start_clock(&runtime->playback, now);
    if (run->concurrent) cei_worker_release(&runtime->worker, CEI_WORKER_UPDATING);
}

static void stop_simulation(ce_runtime *runtime) {
    cei_run *run = &runtime->run;
    const bool on_worker = runtime->worker.simulation != NULL;
    if (on_worker) cei_platform_await_worker(runtime, CEI_WORKER_HALTED);
    cei_playback_draw_final_picture(&runtime->playback);
    cei_hub_refuse_outsiders(run->context->hub);
    cei_run_set_stage(run, CE_STAGE_STOPPING);
    cei_services_reach(&runtime->services, CE_MILESTONE_SHUTDOWN_STARTING);
    cei_hub_close_groups(run->context->hub);
    cei_hub_close_dispatcher(run->context->hub, CE_OWNER_SIMULATION);
    if (on_worker) {
        cei_worker_release(&runtime->worker, CEI_WORKER_CLEANING_UP);
        cei_platform_await_worker(runtime, CEI_WORKER_DONE);
        cei_worker_join(&runtime->worker);
    } else {
        cei_simulation_end_game(&runtime->simulation);
    }
    cei_hub_serve(run->context->hub, CE_OWNER_PLATFORM);
}

static void finish_jobs(ce_runtime *runtime) {
    cei_platform_await_jobs(runtime);
    cei_hub_serve(runtime->run.context->hub, CE_OWNER_PLATFORM);
    cei_hub_close_dispatcher(runtime->run.context->hub, CE_OWNER_PLATFORM);
    cei_hub_stop_workers(runtime->run.context->hub);
}

static void start(ce_runtime *runtime) {
    cei_run *run = &runtime->run;
    run->context->spent = true;
    if (run->desc.trace_path) cei_tracer_start(&run->context->tracer);
    cei_tracer_name_thread(&run->context->tracer, "platform");
    if (run->desc.stop_on_signal) cei_signals_watch();
    cei_hub_open(run->context->hub, (cei_hub_listener){wake_platform, fail_task, run});
    cei_error_clear();
    if (run->stopping) return;
    cei_run_check(run, CE_PHASE_RENDERER_START, cei_playback_start_renderer(&runtime->playback));
    if (run->stopping) return;
    cei_run_check(run, CE_PHASE_INPUT_START, cei_display_start_input(&runtime->display));
    if (run->stopping) return;
    runtime->game_attempted = true;
    cei_run_call(run, CE_PHASE_INIT_PLATFORM, run->hooks.init_platform);
    if (run->stopping) return;
    const cei_replay *replay = &run->context->replay;
    if (replay->plays) cei_display_replay_view(&runtime->display, &replay->reader.first_view);
    cei_platform_poll(runtime);
    if (run->stopping) return;
    start_simulation(runtime);
}

static void shut_down(ce_runtime *runtime) {
    cei_run *run = &runtime->run;
    const bool game_attempted = runtime->game_attempted;
    stop_simulation(runtime);
    cei_run_set_stage(run, CE_STAGE_QUIESCING);
    cei_services_reach(&runtime->services, CE_MILESTONE_QUIESCING);
    if (game_attempted) cei_run_call(run, CE_PHASE_QUIESCE, run->hooks.quiesce);
    finish_jobs(runtime);
    cei_playback_recycle_frames(&runtime->playback);
    if (game_attempted) cei_run_call(run, CE_PHASE_DEINIT_PLATFORM, run->hooks.deinit_platform);
    cei_playback_stop_resources(&runtime->playback);
    cei_display_stop_input(&runtime->display);
    cei_playback_stop_renderer(&runtime->playback);
    cei_writer *writer = run->context->replay.writer;
    if (writer) cei_run_check(run, CE_PHASE_RECORDING, cei_writer_stop(writer));
    if (run->desc.stats_path)
        cei_run_check(
            run, CE_PHASE_STATS,
            cei_profiler_save(&run->profiler, &run->context->desc.allocator, run->desc.stats_path));
    if (run->desc.trace_path)
        cei_run_check(run, CE_PHASE_TRACE,
                      cei_tracer_save(&run->context->tracer, run->desc.trace_path));
    cei_services_reach(&runtime->services, CE_MILESTONE_STOPPED);
    cei_hub_end(run->context->hub);
    if (run->desc.stop_on_signal) cei_signals_unwatch();
}

/* Once the stage is set, another thread may destroy the runtime. */
static ce_result finish(ce_runtime *runtime) {
    cei_run *run = &runtime->run;
    cei_run_stop(run);
    shut_down(runtime);
    cei_run_check_problems(run);
    cei_run_log_secondary_failures(run);
    const ce_result result = cei_run_raise(run);
    run->context->ended = true;
    cei_run_set_stage(run, CE_STAGE_STOPPED);
    return result;
}

static ce_result leave(ce_runtime *runtime) {
    cei_run_leave(&runtime->run);
    return cei_run_raise(&runtime->run);
}

static bool turn_for_system(void *self) {
    ce_runtime *runtime = self;
    if (!runtime->run.stopping) cei_platform_turn_for_host(runtime, 0);
    /* Text may come before the next turn, and the field has to be there for it. */
    if (!runtime->run.stopping) cei_display_apply_text_input(&runtime->display);
    return !runtime->run.stopping;
}

/* The game's main() never gets to destroy them. */
static ce_result end_for_system(void *self) {
    ce_runtime *runtime = self;
    ce_context *context = runtime->run.context;
    cei_error error;
    cei_error_capture(&error, finish(runtime));
    ce_runtime_destroy(runtime);
    ce_context_destroy(context);
    return cei_error_raise(&error);
}

ce_result ce_runtime_run(ce_runtime *runtime) {
    CEI_REQUIRE(runtime);
    CE_TRY(cei_run_enter(&runtime->run, true, __func__));
    start(runtime);
    if (!runtime->run.stopping)
        cei_loop_hand_over((cei_loop){turn_for_system, end_for_system, runtime,
                                      .follows_display = !runtime->run.manual,
                                      .step_ns = runtime->run.desc.timing.step_ns});
    while (!runtime->run.stopping) cei_platform_turn(runtime);
    return finish(runtime);
}

ce_result ce_runtime_begin(ce_runtime *runtime) {
    CEI_REQUIRE(runtime);
    CE_TRY(cei_run_enter(&runtime->run, true, __func__));
    start(runtime);
    return leave(runtime);
}

ce_result ce_runtime_step(ce_runtime *runtime) {
    CEI_REQUIRE(runtime);
    CE_TRY(cei_run_enter(&runtime->run, false, __func__));
    if (!runtime->run.stopping) cei_platform_turn_for_host(runtime, 0);
    return leave(runtime);
}

ce_result ce_runtime_step_resized(ce_runtime *runtime, int64_t timeout_ns, bool *fits) {
    if (fits) *fits = false;
    CEI_REQUIRE(runtime);
    CE_TRY(cei_run_enter(&runtime->run, false, __func__));
    if (timeout_ns > CE_RESIZE_WAIT_LIMIT_NS) timeout_ns = CE_RESIZE_WAIT_LIMIT_NS;
    const bool drew = !runtime->run.stopping && cei_platform_turn_for_host(runtime, timeout_ns);
    if (fits) *fits = drew;
    return leave(runtime);
}

ce_result ce_runtime_end(ce_runtime *runtime) {
    CEI_REQUIRE(runtime);
    CE_TRY(cei_run_enter(&runtime->run, false, __func__));
    return finish(runtime);
}
