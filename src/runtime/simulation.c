#include "runtime/runtime.h"

#include "platform/view.h"

/* In sequential mode, platform's thread acts for simulation only between these two. */
static void enter(const ce_runtime *runtime) {
    if (!runtime->concurrent) cei_hub_enter_simulation(runtime->context->hub);
}

static void leave(const ce_runtime *runtime) {
    if (!runtime->concurrent) cei_hub_leave_simulation(runtime->context->hub);
}

/* Returns whether it changed. */
static bool copy_view(ce_runtime *runtime) {
    ce_mutex_lock(&runtime->mutex);
    const ce_view *view = cei_runtime_told_view(runtime);
    const bool changed = !cei_view_equal(&runtime->simulation.view, view);
    runtime->simulation.view = *view;
    ce_mutex_unlock(&runtime->mutex);
    return changed;
}

void cei_simulation_init(ce_runtime *runtime) {
    cei_simulation *simulation = &runtime->simulation;
    if (runtime->stopping) return;
    copy_view(runtime);
    simulation->attempted = true;
    simulation->unprepared = true;
    enter(runtime);
    simulation->initialized =
        cei_runtime_call(runtime, CE_PHASE_INIT_SIMULATION, runtime->hooks.init_simulation);
    leave(runtime);
}

void cei_simulation_deinit(ce_runtime *runtime) {
    if (!runtime->simulation.attempted) return;
    enter(runtime);
    cei_runtime_call(runtime, CE_PHASE_DEINIT_SIMULATION, runtime->hooks.deinit_simulation);
    leave(runtime);
}

/* The request counts as deferred while the handlers run, so that a thread which one of them tells
 * of it may resolve it at once. */
static void take_request_to_close(ce_runtime *runtime, cei_moment *moment) {
    ce_mutex_lock(&runtime->mutex);
    if (!runtime->context->replay.plays) moment->close_asked = runtime->shared.close_asked;
    runtime->shared.close_asked = false;
    runtime->shared.close_deferred |= moment->close_asked;
    ce_mutex_unlock(&runtime->mutex);
}

static bool answer_close(ce_runtime *runtime) {
    ce_close_answer answer = CE_CLOSE_ACCEPT;
    if (!cei_services_answer_close(runtime, &answer)) return false;
    if (answer == CE_CLOSE_ACCEPT) ce_runtime_stop(runtime);
    ce_mutex_lock(&runtime->mutex);
    runtime->shared.close_deferred &= answer == CE_CLOSE_DEFER;
    ce_mutex_unlock(&runtime->mutex);
    return true;
}

/* Once input is taken, only a failure keeps it from the update: a stop does not. */
void cei_simulation_update(ce_runtime *runtime, cei_moment moment) {
    cei_simulation *simulation = &runtime->simulation;
    const bool view_changed = copy_view(runtime);
    take_request_to_close(runtime, &moment);
    if (view_changed) cei_replay_note_view(runtime);
    cei_replay_note_tick(runtime, &moment);
    if (!cei_simulation_play_input(runtime)) return;
    if (view_changed && !cei_services_tell_view(runtime)) return;
    if (moment.close_asked && !answer_close(runtime)) return;
    simulation->time_ns += moment.delta_ns;
    cei_game_clock *clock = &runtime->context->game_clock;
    const int64_t delta_ns = cei_game_clock_advance(clock, moment.delta_ns);
    ce_tick tick = {.delta_seconds = (float)((double)delta_ns / CE_SECOND),
                    .delta_ns = delta_ns,
                    .index = simulation->updates++,
                    .time_ns = clock->time_ns,
                    .wall_ns = moment.wall_ns,
                    .dropped_ns = moment.dropped_ns,
                    .input = &simulation->input,
                    .view = simulation->view,
                    .context = runtime->context,
                    .real_delta_seconds = (float)((double)moment.delta_ns / CE_SECOND),
                    .real_delta_ns = moment.delta_ns,
                    .real_time_ns = simulation->time_ns};
    simulation->unprepared = true;
    if (!cei_services_step(runtime, &tick, false)) return;
    cei_replay_commit(runtime);
    if (!runtime->hooks.update ||
        cei_runtime_check(runtime, CE_PHASE_UPDATE, runtime->hooks.update(runtime->game, &tick)))
        cei_services_step(runtime, &tick, true);
    cei_replay_end_tick(runtime);
    cei_runtime_check_problems(runtime);

    ce_mutex_lock(&runtime->mutex);
    runtime->shared.stats.updates++;
    runtime->shared.stats.dropped_ns += (uint64_t)moment.dropped_ns;
    ce_mutex_unlock(&runtime->mutex);
    if (simulation->updates == runtime->desc.tick_limit) ce_runtime_stop(runtime);
}

static bool advance_live(ce_runtime *runtime, int64_t now) {
    const cei_batch batch = cei_scheduler_advance(&runtime->simulation.scheduler, now);
    const int count = cei_batch_updates(&batch);
    for (int i = 0; i < count && !runtime->stopping; i++) {
        cei_replay_serve_live(runtime);
        runtime->simulation.times.input_ns = runtime->polled_ns;
        if (runtime->stopping || !cei_runtime_check(runtime, CE_PHASE_POLL,
                                                    cei_backlog_take(&runtime->context->backlog)))
            break;
        const cei_moment moment = {.delta_ns = i < batch.fixed_steps ? runtime->desc.timing.step_ns
                                                                     : batch.variable_ns,
                                   .wall_ns = i == 0 ? batch.wall_ns : 0,
                                   .dropped_ns = i == count - 1 ? batch.dropped_ns : 0};
        cei_simulation_update(runtime, moment);
    }
    return count > 0;
}

bool cei_simulation_advance(ce_runtime *runtime, int64_t now) {
    const bool replays = runtime->context->replay.plays;
    if (!replays && now < cei_scheduler_due(&runtime->simulation.scheduler)) return false;
    const int64_t start = ce_time_now();
    enter(runtime);
    const bool updated = replays ? cei_replay_advance(runtime, now) : advance_live(runtime, now);
    leave(runtime);
    if (!updated) return false;
    runtime->simulation.times.update = cei_measure_end(runtime, "update", start);
    cei_profiler_add(&runtime->profiler, CE_MEASURE_UPDATE,
                     runtime->simulation.times.update.length_ns);
    return true;
}

static bool write_frame(ce_runtime *runtime, cei_frame *frame) {
    cei_simulation *simulation = &runtime->simulation;
    const bool interpolates =
        runtime->desc.timing.mode == CE_TIMING_FIXED && !runtime->context->game_clock.stood_still;
    ce_result result =
        cei_frame_begin(frame, ++simulation->serial, &simulation->view, interpolates);
    if (result == CE_OK) {
        cei_error_clear();
        if (runtime->hooks.prepare_render_frame)
            result = runtime->hooks.prepare_render_frame(runtime->game, frame);
        if (result == CE_OK && runtime->overlay_shown)
            cei_overlay_draw(&simulation->overlay, &runtime->profiler,
                             ce_runtime_get_stats(runtime), frame);
        /* The writer's error came first, and is likely why the hook failed too. */
        const ce_result latched = cei_frame_end(frame);
        if (latched != CE_OK) result = latched;
    }
    return cei_runtime_check(runtime, CE_PHASE_PREPARE, result);
}

/* Playback of a frame that glides is smooth only if it gets the newest step. While platform waits
 * for vsync it recycles nothing, so with more than two steps to a refresh the newest would find no
 * slot. The writer therefore takes back a frame that it supersedes, which the GPU has never seen.
 */
static void publish(ce_runtime *runtime, int slot) {
    cei_shared *shared = &runtime->shared;
    const cei_frame *frame = &runtime->prepared[slot].frame;
    cei_resources_note_frame(&runtime->context->resources, frame->serial);
    ce_mutex_lock(&runtime->mutex);
    shared->stats.frames_published++;
    shared->stats.graphs_compiled += frame->replanned;
    shared->stats.sprites += frame->sprites;
    shared->stats.draws_skipped += frame->skipped;
    const int reclaimed = frame->moves ? cei_slots_reclaim(&shared->slots) : CEI_NO_SLOT;
    shared->stats.frames_superseded +=
        cei_slots_publish(&shared->slots, slot) || reclaimed != CEI_NO_SLOT;
    if (runtime->concurrent) cei_runtime_wake_platform(runtime);
    ce_mutex_unlock(&runtime->mutex);
    if (reclaimed == CEI_NO_SLOT) return;
    cei_frame_recycle(&runtime->prepared[reclaimed].frame, 0);
    ce_mutex_lock(&runtime->mutex);
    cei_slots_end_recycling(&shared->slots, reclaimed);
    ce_mutex_unlock(&runtime->mutex);
}

bool cei_simulation_prepare(ce_runtime *runtime) {
    ce_mutex_lock(&runtime->mutex);
    const int slot = cei_slots_acquire(&runtime->shared.slots);
    ce_mutex_unlock(&runtime->mutex);
    if (slot == CEI_NO_SLOT) return false;

    cei_prepared *prepared = &runtime->prepared[slot];
    const int64_t start = ce_time_now();
    enter(runtime);
    const bool written = write_frame(runtime, &prepared->frame);
    leave(runtime);
    prepared->times = runtime->simulation.times;
    prepared->times.serial = prepared->frame.serial;
    prepared->times.prepare = cei_measure_end(runtime, "prepare", start);
    cei_profiler_add(&runtime->profiler, CE_MEASURE_PREPARE, prepared->times.prepare.length_ns);
    prepared->state_ns = runtime->simulation.scheduler.state_ns;
    prepared->published_ns = cei_runtime_now(runtime);
    runtime->simulation.unprepared = false;
    if (written) {
        publish(runtime, slot);
    } else {
        ce_mutex_lock(&runtime->mutex);
        cei_slots_abandon(&runtime->shared.slots, slot);
        ce_mutex_unlock(&runtime->mutex);
    }
    return true;
}

bool cei_simulation_owes_final_picture(ce_runtime *runtime) {
    const cei_simulation *simulation = &runtime->simulation;
    const uint64_t limit = runtime->desc.tick_limit;
    const bool asked = runtime->desc.screenshot_path || runtime->context->replay.ended ||
                       (limit && simulation->updates == limit);
    return asked && simulation->initialized && !cei_runtime_has_failed(runtime);
}
