#include "runtime/runtime.h"

#include "os/loop.h"
#include "os/signals.h"
#include "platform/view.h"

/* The window system can't wake platform, so sleeps are short: shorter still while a worker may be
 * about to take input. */
#define POLL_INTERVAL_NS (25 * CE_MILLISECOND)
#define CONCURRENT_POLL_INTERVAL_NS (4 * CE_MILLISECOND)

/* What jobs get of each turn where there are no workers. */
#define JOB_SLICE_NS (5 * CE_MILLISECOND)

static int64_t earlier(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static void draw_or_maintain(ce_runtime *runtime, int64_t now, bool due) {
    if (runtime->run.stopping) return;
    if (due && !runtime->display.view.minimized) {
        cei_playback_draw(&runtime->playback, now);
    } else {
        cei_playback_maintain(&runtime->playback);
    }
}

/* Of sequential mode. */
static int64_t next_batch_time(ce_runtime *runtime) {
    const cei_scheduler *scheduler = &runtime->simulation.scheduler;
    const int64_t due = cei_scheduler_due(scheduler);
    if (!cei_run_follows_display(&runtime->run)) return due;
    const int64_t wanted = runtime->display.view.minimized
                               ? scheduler->batch_ns + runtime->display.period_ns
                               : cei_playback_get_earliest_time(&runtime->playback);
    return wanted > due ? wanted : due;
}

/* Runs the updates and the draw that are due, without polling or sleeping. */
static void keep_up(ce_runtime *runtime) {
    const int64_t now = cei_run_now(&runtime->run);
    if (!runtime->run.concurrent && now >= next_batch_time(runtime))
        cei_simulation_advance(&runtime->simulation, now);
    draw_or_maintain(runtime, now, now >= cei_playback_get_due_time(&runtime->playback));
}

static void serve(ce_runtime *runtime) {
    cei_hub_work(runtime->run.context->hub, JOB_SLICE_NS);
    cei_hub_serve(runtime->run.context->hub, CE_OWNER_PLATFORM);
    if (!runtime->run.stopping) cei_services_maintain(&runtime->services);
}

static void notice_signals(cei_run *run) {
    if (run->desc.stop_on_signal && !run->stopping && cei_signals_received()) cei_run_stop(run);
}

/* A turn of the loop, but for what would call the display. */
static bool refresh(void *self, const ce_display_state *state) {
    ce_runtime *runtime = self;
    if (!ce_is_owner(runtime->run.context, CE_OWNER_PLATFORM)) return !runtime->run.stopping;
    notice_signals(&runtime->run);
    if (!runtime->may_refresh || runtime->run.stopping || !state) {
        cei_display_refresh(&runtime->display, NULL);
        return !runtime->run.stopping;
    }
    runtime->may_refresh = false;
    cei_display_refresh(&runtime->display, state);
    serve(runtime);
    if (!runtime->run.stopping) keep_up(runtime);
    runtime->may_refresh = true;
    return !runtime->run.stopping;
}

void cei_platform_poll(ce_runtime *runtime) {
    notice_signals(&runtime->run);
    if (runtime->playback.renderer_started)
        cei_display_poll(&runtime->display, (ce_refresh_sink){refresh, runtime});
}

/* What platform does while it waits for other threads. On the manual clock it polls once a step and
 * never here, so that input does not depend on how long they take. */
static void serve_and_sleep(ce_runtime *runtime) {
    cei_run *run = &runtime->run;
    if (run->manual) {
        notice_signals(run);
    } else {
        cei_platform_poll(runtime);
    }
    cei_hub_serve(run->context->hub, CE_OWNER_PLATFORM);
    cei_playback_maintain(&runtime->playback);
    if (!cei_hub_work(run->context->hub, JOB_SLICE_NS))
        cei_run_sleep(run, CE_OWNER_PLATFORM, CONCURRENT_POLL_INTERVAL_NS);
}

void cei_platform_await_worker(ce_runtime *runtime, cei_worker_stage stage) {
    while (runtime->worker.stage < stage) serve_and_sleep(runtime);
}

void cei_platform_await_jobs(ce_runtime *runtime) {
    while (cei_hub_has_jobs(runtime->run.context->hub)) serve_and_sleep(runtime);
}

static void step_manually(ce_runtime *runtime) {
    cei_run *run = &runtime->run;
    const ce_clock *clock = &run->context->desc.clock;
    clock->advance(clock->self, run->desc.timing.step_ns);
    const int64_t now = cei_run_now(run);
    if (run->concurrent) {
        cei_worker_ask_for_batch(&runtime->worker, now);
        while (runtime->worker.batch_pending && !run->stopping) serve_and_sleep(runtime);
    } else {
        cei_simulation_advance(&runtime->simulation, now);
    }
    draw_or_maintain(runtime, now, true);
}

/* Returns whether the run goes on. */
static bool begin_turn(ce_runtime *runtime, bool may_refresh) {
    const int64_t start = ce_time_now();
    runtime->may_refresh = may_refresh;
    cei_platform_poll(runtime);
    runtime->may_refresh = false;
    serve(runtime);
    cei_profiler_add_platform_work(&runtime->run.profiler, ce_time_now() - start);
    return !runtime->run.stopping;
}

void cei_platform_turn(ce_runtime *runtime) {
    cei_run *run = &runtime->run;
    if (!begin_turn(runtime, !run->manual)) return;
    if (run->manual) {
        step_manually(runtime);
        return;
    }
    const bool eager = run->concurrent && !runtime->display.view.minimized;
    int64_t wake = cei_run_now(run) + (eager ? CONCURRENT_POLL_INTERVAL_NS : POLL_INTERVAL_NS);
    keep_up(runtime);
    wake = earlier(wake, cei_playback_get_due_time(&runtime->playback));
    if (!run->concurrent) wake = earlier(wake, next_batch_time(runtime));
    cei_run_sleep(run, CE_OWNER_PLATFORM, wake - cei_run_now(run));
}

/* Whether the next draw would show a frame that was made for another view than the display's. */
static bool lags_behind_display(ce_runtime *runtime) {
    const ce_view next = runtime->run.concurrent ? cei_frames_get_newest_view(&runtime->frames)
                                                 : runtime->simulation.view;
    return !cei_view_equal(&next, &runtime->display.view) ||
           (!runtime->run.concurrent && runtime->simulation.updates == 0);
}

/* The game learns of a view in its next update. It does not poll, so the view stays as it is, and
 * its deadline is by the system's clock, since the run's may stand still. Returns the run's time.
 */
static int64_t await_view(ce_runtime *runtime, int64_t now, int64_t patience_ns) {
    cei_run *run = &runtime->run;
    if (runtime->display.view.minimized || run->context->replay.plays || !cei_loop_may_sleep())
        return now;
    const int64_t deadline = ce_time_now() + patience_ns;
    while (!run->stopping && lags_behind_display(runtime) && ce_time_now() < deadline) {
        /* The worker may need platform for its work, or for a free slot. */
        cei_hub_serve(run->context->hub, CE_OWNER_PLATFORM);
        cei_playback_maintain(&runtime->playback);
        int64_t rest = earlier(deadline - ce_time_now(), CONCURRENT_POLL_INTERVAL_NS);
        if (!run->concurrent)
            rest = earlier(rest, cei_scheduler_due(&runtime->simulation.scheduler) - now);
        cei_run_sleep(run, CE_OWNER_PLATFORM, rest);
        now = cei_run_now(run);
        if (!run->concurrent) cei_simulation_advance(&runtime->simulation, now);
    }
    return now;
}

/* A host presents after every step, so every step must draw. */
bool cei_platform_turn_for_host(ce_runtime *runtime, int64_t patience_ns) {
    cei_run *run = &runtime->run;
    /* While input piles up the display is not polled, so its size is unknown. */
    const bool polls = !cei_backlog_is_full(&run->context->backlog);
    if (!begin_turn(runtime, false)) return false;
    if (run->manual) {
        step_manually(runtime);
    } else {
        int64_t now = cei_run_now(run);
        if (!run->concurrent) cei_simulation_advance(&runtime->simulation, now);
        if (patience_ns > 0) now = await_view(runtime, now, patience_ns);
        draw_or_maintain(runtime, now, true);
    }
    const cei_prepared *shown = runtime->playback.shown;
    return polls && shown && !run->stopping && !runtime->display.view.minimized &&
           cei_view_equal(&shown->frame.writing.view, &runtime->display.view);
}
