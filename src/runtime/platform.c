#include "runtime/runtime.h"

#include "os/signals.h"
#include "platform/view.h"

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

static ce_result poll_adapters(ce_runtime *runtime) {
    const ce_adapters *adapters = &runtime->context->adapters;
    ce_display_state state = {0};
    cei_error_clear();
    CE_TRY(adapters->display.vtable->poll(adapters->display.self, &state));
    if (adapters->input.vtable && adapters->input.vtable->poll)
        CE_TRY(adapters->input.vtable->poll(adapters->input.self));

    const ce_view view = cei_view_from_display(&state, &runtime->shared.view);
    runtime->platform.outdated |= !cei_view_equal(&view, &runtime->shared.view);
    ce_mutex_lock(&runtime->mutex);
    runtime->shared.view = view;
    runtime->shared.period_ns = cei_display_period(&state);
    ce_mutex_unlock(&runtime->mutex);
    if (state.close_requested) ce_runtime_stop(runtime);
    return CE_OK;
}

static void notice_signals(ce_runtime *runtime) {
    if (runtime->desc.stop_on_signal && !runtime->stopping && cei_signals_received())
        ce_runtime_stop(runtime);
}

void cei_platform_poll(ce_runtime *runtime) {
    notice_signals(runtime);
    const bool first = runtime->shared.period_ns == 0;
    if (runtime->platform.polling_failed) return;
    if (!first && cei_backlog_is_full(&runtime->context->backlog)) return;
    runtime->platform.polling_failed =
        !cei_runtime_check(runtime, CE_PHASE_POLL, poll_adapters(runtime));
}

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

static bool maintain(ce_runtime *runtime) {
    cei_resources *resources = &runtime->context->resources;
    recycle_and_lock(runtime);
    if (!runtime->stopping) runtime->shared.stats.live_resources = resources->table.live;
    ce_mutex_unlock(&runtime->mutex);
    cei_error_clear();
    return !runtime->platform.renderer_failed &&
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

/* `now` is from the start of the turn, which follows the display's refresh. A later reading would
 * make the picture jitter with the time that the updates took. */
static void draw(ce_runtime *runtime, int64_t now) {
    cei_platform *platform = &runtime->platform;
    if (!runtime->concurrent && runtime->simulation.updates > 0 && runtime->simulation.unprepared)
        prepare_here(runtime);
    if (runtime->stopping) return;
    take_newest_frame(runtime);
    /* After the taking, so that every upload that the frame needs is already queued. */
    if (!maintain(runtime)) return;

    float fraction = 1;
    if (platform->shown && platform->shown->frame.moves)
        fraction = cei_pacer_fraction(&platform->pacer, now, platform->shown->state_ns,
                                      runtime->desc.timing.step_ns);
    const ce_frame_view frame = play(runtime, fraction);
    present(runtime, &frame);
    platform->outdated = fraction < 1;
    cei_pacer_drew(&platform->pacer, now, cei_runtime_now(runtime), runtime->shared.period_ns);
}

static bool has_new_state(ce_runtime *runtime) {
    if (!runtime->concurrent)
        return runtime->simulation.updates > 0 && runtime->simulation.unprepared;
    ce_mutex_lock(&runtime->mutex);
    const bool ready = cei_slots_find(&runtime->shared.slots, CEI_SLOT_READY) != CEI_NO_SLOT;
    ce_mutex_unlock(&runtime->mutex);
    return ready;
}

static int64_t next_draw_time(ce_runtime *runtime) {
    if (runtime->shared.view.minimized) return CE_FOREVER;
    const cei_platform *platform = &runtime->platform;
    return cei_pacer_due(&platform->pacer, platform->outdated || has_new_state(runtime));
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

/* What platform does while it waits for the worker. On the manual clock it polls once a step and
 * never here, so that input does not depend on how long the worker takes. */
static void serve(ce_runtime *runtime) {
    if (runtime->manual) {
        notice_signals(runtime);
    } else {
        cei_platform_poll(runtime);
    }
    maintain(runtime);
}

void cei_platform_await_worker(ce_runtime *runtime, cei_worker_stage stage) {
    for (;;) {
        ce_mutex_lock(&runtime->mutex);
        const bool reached = runtime->shared.stage >= stage;
        ce_mutex_unlock(&runtime->mutex);
        if (reached) return;
        serve(runtime);
        sleep_for(runtime, CONCURRENT_POLL_INTERVAL_NS);
    }
}

static void await_batch(ce_runtime *runtime, int64_t now) {
    ce_mutex_lock(&runtime->mutex);
    runtime->shared.batch_pending = true;
    runtime->shared.batch_ns = now;
    ce_condition_broadcast(&runtime->worker_wakes);
    while (runtime->shared.batch_pending && !runtime->stopping) {
        ce_mutex_unlock(&runtime->mutex);
        serve(runtime);
        sleep_for(runtime, CONCURRENT_POLL_INTERVAL_NS);
        ce_mutex_lock(&runtime->mutex);
    }
    ce_mutex_unlock(&runtime->mutex);
}

static void step_manually(ce_runtime *runtime) {
    const ce_clock *clock = &runtime->context->desc.clock;
    clock->advance(clock->user, runtime->desc.timing.step_ns);
    const int64_t now = cei_runtime_now(runtime);
    if (runtime->concurrent) {
        await_batch(runtime, now);
    } else {
        cei_simulation_advance(runtime, now);
    }
    if (runtime->stopping) return;
    if (runtime->shared.view.minimized) {
        maintain(runtime);
    } else {
        draw(runtime, now);
    }
}

static void step_freely(ce_runtime *runtime) {
    const int64_t now = cei_runtime_now(runtime);
    if (!runtime->concurrent && now >= next_batch_time(runtime))
        cei_simulation_advance(runtime, now);
    if (runtime->stopping) return;
    if (now >= next_draw_time(runtime)) {
        draw(runtime, now);
    } else {
        maintain(runtime);
    }

    const bool eager = runtime->concurrent && !runtime->shared.view.minimized;
    int64_t wake = now + (eager ? CONCURRENT_POLL_INTERVAL_NS : POLL_INTERVAL_NS);
    wake = earlier(wake, next_draw_time(runtime));
    if (!runtime->concurrent) wake = earlier(wake, next_batch_time(runtime));
    sleep_for(runtime, wake - cei_runtime_now(runtime));
}

void cei_platform_step(ce_runtime *runtime) {
    cei_platform_poll(runtime);
    if (runtime->stopping) return;
    if (runtime->manual) {
        step_manually(runtime);
    } else {
        step_freely(runtime);
    }
}

void cei_platform_draw_final_picture(ce_runtime *runtime) {
    if (!cei_simulation_owes_final_picture(runtime)) return;
    if (!runtime->concurrent && runtime->simulation.unprepared) prepare_here(runtime);
    take_newest_frame(runtime);
    if (cei_runtime_has_failed(runtime) || !maintain(runtime)) return;

    const ce_frame_view frame = play(runtime, 1);
    if (!runtime->shared.view.minimized && !present(runtime, &frame)) return;
    if (runtime->desc.screenshot_path)
        cei_runtime_check(runtime, CE_PHASE_SCREENSHOT, cei_save_screenshot(runtime, &frame));
}
