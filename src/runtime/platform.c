#include "runtime/runtime.h"

/* The window system can't wake platform, so sleeps are short: shorter still while a worker may be
 * about to take input. */
#define POLL_INTERVAL_NS (25 * CE_MILLISECOND)
#define CONCURRENT_POLL_INTERVAL_NS (4 * CE_MILLISECOND)

static int64_t earlier(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static void sleep_for(ce_runtime *runtime, int64_t timeout_ns) {
    ce_mutex_lock(&runtime->mutex);
    if (!runtime->shared.platform_woken)
        ce_condition_wait(&runtime->platform_wakes, &runtime->mutex, timeout_ns);
    runtime->shared.platform_woken = false;
    ce_mutex_unlock(&runtime->mutex);
}

static void poll_display(ce_runtime *runtime) {
    const int64_t start = ce_time_now();
    cei_display_poll(runtime);
    runtime->polled_ns = start;
    cei_measure_end(runtime, "poll", start);
}

static int64_t next_draw_time(ce_runtime *runtime) {
    if (runtime->shared.view.minimized) return CE_FOREVER;
    const cei_platform *platform = &runtime->platform;
    return cei_pacer_due(&platform->pacer, platform->outdated || cei_playback_has_news(runtime));
}

/* Of sequential mode. */
static int64_t next_batch_time(const ce_runtime *runtime) {
    const cei_scheduler *scheduler = &runtime->simulation.scheduler;
    const int64_t due = cei_scheduler_due(scheduler);
    if (!cei_runtime_follows_display(runtime)) return due;
    const int64_t wanted = runtime->shared.view.minimized
                               ? scheduler->batch_ns + runtime->shared.period_ns
                               : cei_pacer_due(&runtime->platform.pacer, true);
    return wanted > due ? wanted : due;
}

/* What platform does while it waits for other threads. On the manual clock it polls once a step and
 * never here, so that input does not depend on how long they take. */
static void serve_and_sleep(ce_runtime *runtime) {
    if (runtime->manual) {
        cei_display_notice_signals(runtime);
    } else {
        poll_display(runtime);
    }
    cei_hub_serve(runtime->context->hub, CE_OWNER_PLATFORM);
    cei_playback_maintain(runtime);
    sleep_for(runtime, CONCURRENT_POLL_INTERVAL_NS);
}

void cei_platform_await_worker(ce_runtime *runtime, cei_worker_stage stage) {
    ce_mutex_lock(&runtime->mutex);
    while (runtime->shared.worker_stage < stage) {
        ce_mutex_unlock(&runtime->mutex);
        serve_and_sleep(runtime);
        ce_mutex_lock(&runtime->mutex);
    }
    ce_mutex_unlock(&runtime->mutex);
}

void cei_platform_await_jobs(ce_runtime *runtime) {
    while (cei_hub_has_jobs(runtime->context->hub)) serve_and_sleep(runtime);
}

static void await_batch(ce_runtime *runtime, int64_t now) {
    ce_mutex_lock(&runtime->mutex);
    runtime->shared.batch_pending = true;
    runtime->shared.batch_ns = now;
    ce_condition_broadcast(&runtime->worker_wakes);
    while (runtime->shared.batch_pending && !runtime->stopping) {
        ce_mutex_unlock(&runtime->mutex);
        serve_and_sleep(runtime);
        ce_mutex_lock(&runtime->mutex);
    }
    ce_mutex_unlock(&runtime->mutex);
}

static void draw_or_maintain(ce_runtime *runtime, int64_t now, bool due) {
    if (runtime->stopping) return;
    if (due && !runtime->shared.view.minimized) {
        cei_playback_draw(runtime, now);
    } else {
        cei_playback_maintain(runtime);
    }
}

static void step_manually(ce_runtime *runtime) {
    const ce_clock *clock = &runtime->context->desc.clock;
    clock->advance(clock->self, runtime->desc.timing.step_ns);
    const int64_t now = cei_runtime_now(runtime);
    if (runtime->concurrent) {
        await_batch(runtime, now);
    } else {
        cei_simulation_advance(runtime, now);
    }
    draw_or_maintain(runtime, now, true);
}

void cei_platform_keep_up(ce_runtime *runtime) {
    const int64_t now = cei_runtime_now(runtime);
    if (!runtime->concurrent && now >= next_batch_time(runtime))
        cei_simulation_advance(runtime, now);
    draw_or_maintain(runtime, now, now >= next_draw_time(runtime));
}

/* Returns whether the run goes on. */
static bool begin_turn(ce_runtime *runtime, bool may_refresh) {
    const int64_t start = ce_time_now();
    runtime->platform.may_refresh = may_refresh;
    poll_display(runtime);
    runtime->platform.may_refresh = false;
    cei_hub_serve(runtime->context->hub, CE_OWNER_PLATFORM);
    if (!runtime->stopping) cei_services_maintain(runtime);
    cei_profiler_add_platform_work(&runtime->profiler, ce_time_now() - start);
    return !runtime->stopping;
}

void cei_platform_turn(ce_runtime *runtime) {
    if (!begin_turn(runtime, !runtime->manual)) return;
    if (runtime->manual) {
        step_manually(runtime);
        return;
    }
    const bool eager = runtime->concurrent && !runtime->shared.view.minimized;
    int64_t wake =
        cei_runtime_now(runtime) + (eager ? CONCURRENT_POLL_INTERVAL_NS : POLL_INTERVAL_NS);
    cei_platform_keep_up(runtime);
    wake = earlier(wake, next_draw_time(runtime));
    if (!runtime->concurrent) wake = earlier(wake, next_batch_time(runtime));
    sleep_for(runtime, wake - cei_runtime_now(runtime));
}

/* A host presents after every step, so every step must draw. */
void cei_platform_turn_for_host(ce_runtime *runtime) {
    if (!begin_turn(runtime, false)) return;
    if (runtime->manual) {
        step_manually(runtime);
        return;
    }
    const int64_t now = cei_runtime_now(runtime);
    if (!runtime->concurrent) cei_simulation_advance(runtime, now);
    draw_or_maintain(runtime, now, true);
}
