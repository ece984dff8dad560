#include "runtime/runtime.h"

static void wait_for(ce_runtime *runtime, int64_t timeout_ns) {
    ce_condition_wait(&runtime->worker_wakes, &runtime->mutex, timeout_ns);
}

/* Tells platform of the stage, and stays until platform sets the next. */
static void pause_at(ce_runtime *runtime, cei_worker_stage stage) {
    ce_mutex_lock(&runtime->mutex);
    runtime->shared.worker_stage = stage;
    cei_runtime_wake_platform(runtime);
    while (runtime->shared.worker_stage == stage) wait_for(runtime, CE_FOREVER);
    ce_mutex_unlock(&runtime->mutex);
}

/* When the next batch is due. Following the display, a timer stands in for frames that platform
 * does not take. It starts half a period late, or it would race the display for every frame. */
static int64_t due_time(const ce_runtime *runtime, bool on_timer) {
    const cei_scheduler *scheduler = &runtime->simulation.scheduler;
    if (!cei_runtime_follows_display(runtime) || runtime->shared.frame_wanted)
        return cei_scheduler_due(scheduler);
    const int64_t period = runtime->shared.period_ns;
    return scheduler->batch_ns + (on_timer ? period : period + period / 2);
}

/* Sleeps until a batch is due, and gives its time. Returns false when the run stops. The clock is
 * the user's code, so it is read with the mutex released. */
static bool await_clock(ce_runtime *runtime, bool *on_timer, int64_t *now) {
    while (!runtime->stopping) {
        *now = cei_runtime_now(runtime);
        ce_mutex_lock(&runtime->mutex);
        const int64_t left = due_time(runtime, *on_timer) - *now;
        if (left <= 0) {
            *on_timer = !runtime->shared.frame_wanted;
            runtime->shared.frame_wanted = false;
        } else if (!runtime->stopping) {
            wait_for(runtime, left);
        }
        ce_mutex_unlock(&runtime->mutex);
        if (left <= 0) return true;
    }
    return false;
}

/* The same for the manual clock, on which platform asks for each batch. */
static bool await_request(ce_runtime *runtime, int64_t *now) {
    ce_mutex_lock(&runtime->mutex);
    while (!runtime->shared.batch_pending && !runtime->stopping) wait_for(runtime, CE_FOREVER);
    *now = runtime->shared.batch_ns;
    ce_mutex_unlock(&runtime->mutex);
    return !runtime->stopping;
}

static void run_batch(ce_runtime *runtime, int64_t now) {
    const bool updated = cei_simulation_advance(runtime, now);
    const bool worth_drawing = updated && !runtime->stopping && !runtime->simulation.view.minimized;
    const bool skipped = worth_drawing && !cei_simulation_prepare(runtime);

    ce_mutex_lock(&runtime->mutex);
    runtime->shared.stats.frames_skipped += skipped;
    if (runtime->manual) {
        runtime->shared.batch_pending = false;
        cei_runtime_wake_platform(runtime);
    }
    ce_mutex_unlock(&runtime->mutex);
}

/* The only time that the worker waits for a slot. Platform is recycling them by now. */
static void prepare_final_picture(ce_runtime *runtime) {
    if (!runtime->simulation.unprepared || !cei_simulation_owes_final_picture(runtime)) return;
    ce_mutex_lock(&runtime->mutex);
    while (cei_slots_find(&runtime->shared.slots, CEI_SLOT_FREE) == CEI_NO_SLOT)
        wait_for(runtime, CE_FOREVER);
    ce_mutex_unlock(&runtime->mutex);
    cei_simulation_prepare(runtime);
}

void cei_worker_main(void *self) {
    ce_runtime *runtime = self;
    cei_tracer_name_thread(&runtime->context->tracer, "simulation");
    cei_hub_enter_simulation(runtime->context->hub);
    cei_simulation_init(runtime);
    pause_at(runtime, CEI_WORKER_AT_GATE);

    bool on_timer = false;
    int64_t now = 0;
    while (runtime->manual ? await_request(runtime, &now) : await_clock(runtime, &on_timer, &now))
        run_batch(runtime, now);

    prepare_final_picture(runtime);
    pause_at(runtime, CEI_WORKER_HALTED);
    cei_simulation_deinit(runtime);
    cei_hub_leave_simulation(runtime->context->hub);

    ce_mutex_lock(&runtime->mutex);
    runtime->shared.worker_stage = CEI_WORKER_DONE;
    cei_runtime_wake_platform(runtime);
    ce_mutex_unlock(&runtime->mutex);
}
