#include "runtime/worker.h"

static void reach(cei_worker *worker, cei_worker_stage stage) {
    worker->stage = stage;
    cei_run_wake(worker->simulation->run, CE_OWNER_PLATFORM);
}

/* Stays until platform sets the next stage. */
static void pause_at(cei_worker *worker, cei_worker_stage stage) {
    reach(worker, stage);
    while (worker->stage == stage)
        cei_run_sleep(worker->simulation->run, CE_OWNER_SIMULATION, CE_FOREVER);
}

/* When the next batch is due. Following the display, a timer stands in for frames that platform
 * does not take. It starts half a period late, or it would race the display for every frame. */
static int64_t due_time(const cei_worker *worker, bool on_timer) {
    const cei_simulation *simulation = worker->simulation;
    if (!cei_run_follows_display(simulation->run) || worker->frame_wanted)
        return cei_scheduler_due(&simulation->scheduler);
    const int64_t period = simulation->display->period_ns;
    return simulation->scheduler.batch_ns + (on_timer ? period : period + period / 2);
}

/* Sleeps until a batch is due, and gives its time. Returns false when the run stops. */
static bool await_clock(cei_worker *worker, bool *on_timer, int64_t *now) {
    cei_run *run = worker->simulation->run;
    while (!run->stopping) {
        *now = cei_run_now(run);
        const int64_t left = due_time(worker, *on_timer) - *now;
        if (left <= 0) {
            *on_timer = !atomic_exchange(&worker->frame_wanted, false);
            return true;
        }
        cei_run_sleep(run, CE_OWNER_SIMULATION, left);
    }
    return false;
}

/* The same for the manual clock, on which platform asks for each batch. */
static bool await_request(const cei_worker *worker, int64_t *now) {
    cei_run *run = worker->simulation->run;
    while (!worker->batch_pending && !run->stopping)
        cei_run_sleep(run, CE_OWNER_SIMULATION, CE_FOREVER);
    *now = worker->batch_ns;
    return !run->stopping;
}

static void run_batch(cei_worker *worker, int64_t now) {
    cei_simulation *simulation = worker->simulation;
    cei_run *run = simulation->run;
    const bool updated = cei_simulation_advance(simulation, now);
    const bool worth_drawing = updated && !run->stopping && !simulation->view.minimized;
    if (worth_drawing && !cei_simulation_prepare(simulation))
        cei_profiler_count(&run->profiler, &(ce_stats){.frames_skipped = 1});
    if (!run->manual) return;
    worker->batch_pending = false;
    cei_run_wake(run, CE_OWNER_PLATFORM);
}

/* The only time that the worker waits for a slot. Platform is recycling them by now. */
static void prepare_final_picture(cei_simulation *simulation) {
    if (!simulation->unprepared || !cei_simulation_owes_final_picture(simulation)) return;
    while (!cei_simulation_prepare(simulation))
        cei_run_sleep(simulation->run, CE_OWNER_SIMULATION, CE_FOREVER);
}

static void work(void *self) {
    cei_worker *worker = self;
    cei_simulation *simulation = worker->simulation;
    cei_run *run = simulation->run;
    cei_tracer_name_thread(&run->context->tracer, "simulation");
    cei_hub_enter_simulation(run->context->hub);
    cei_simulation_start_game(simulation);
    pause_at(worker, CEI_WORKER_AT_GATE);

    bool on_timer = false;
    int64_t now = 0;
    while (run->manual ? await_request(worker, &now) : await_clock(worker, &on_timer, &now))
        run_batch(worker, now);

    prepare_final_picture(simulation);
    pause_at(worker, CEI_WORKER_HALTED);
    cei_simulation_end_game(simulation);
    cei_hub_leave_simulation(run->context->hub);
    reach(worker, CEI_WORKER_DONE);
}

ce_result cei_worker_start(cei_worker *worker, cei_simulation *simulation) {
    worker->simulation = simulation;
    worker->frame_wanted = true;
    const ce_result result = ce_thread_start(&worker->thread, "ce simulation", work, worker);
    if (result != CE_OK) worker->simulation = NULL;
    return result;
}

void cei_worker_join(cei_worker *worker) {
    ce_thread_join(&worker->thread);
}

void cei_worker_release(cei_worker *worker, cei_worker_stage stage) {
    worker->stage = stage;
    cei_run_wake(worker->simulation->run, CE_OWNER_SIMULATION);
}

void cei_worker_want_frame(cei_worker *worker) {
    worker->frame_wanted = true;
    cei_run_wake(worker->simulation->run, CE_OWNER_SIMULATION);
}

void cei_worker_ask_for_batch(cei_worker *worker, int64_t now) {
    worker->batch_ns = now;
    worker->batch_pending = true;
    cei_run_wake(worker->simulation->run, CE_OWNER_SIMULATION);
}
