#include "runtime/simulation.h"

#include "platform/view.h"

void cei_simulation_init(cei_simulation *simulation, cei_display *display, cei_frames *frames) {
    simulation->run = display->run;
    simulation->services = display->services;
    simulation->display = display;
    simulation->frames = frames;
    simulation->overlay_shown = display->run->desc.overlay;
}

void cei_simulation_enter(const cei_simulation *simulation) {
    if (!simulation->run->concurrent) cei_hub_enter_simulation(simulation->run->context->hub);
}

void cei_simulation_leave(const cei_simulation *simulation) {
    if (!simulation->run->concurrent) cei_hub_leave_simulation(simulation->run->context->hub);
}

void cei_simulation_start_game(cei_simulation *simulation) {
    cei_run *run = simulation->run;
    if (run->stopping) return;
    simulation->view = cei_display_get_told_view(simulation->display);
    simulation->attempted = true;
    simulation->unprepared = true;
    cei_simulation_enter(simulation);
    simulation->initialized =
        cei_run_call(run, CE_PHASE_INIT_SIMULATION, run->hooks.init_simulation);
    cei_simulation_leave(simulation);
}

void cei_simulation_end_game(cei_simulation *simulation) {
    if (!simulation->attempted) return;
    cei_prompts_follow(&simulation->run->context->prompts, simulation->run->context, NULL);
    cei_simulation_enter(simulation);
    cei_services_stop(simulation->services);
    cei_run_call(simulation->run, CE_PHASE_DEINIT_SIMULATION,
                 simulation->run->hooks.deinit_simulation);
    cei_simulation_leave(simulation);
}

static ce_result play_input(ce_context *context, ce_input *input, int64_t time_ns, ce_vec2 screen) {
    cei_backlog *backlog = &context->backlog;
    cei_actions *actions = &context->actions;
    cei_actions_copy_routes(actions, &input->routes);
    input->cursor_captured = cei_settings_get(&context->settings).cursor == CE_CURSOR_CAPTURED;
    CE_TRY(cei_input_advance(input, backlog->taken.items, backlog->taken.count, time_ns, screen,
                             &backlog->mail));
    cei_motors_follow(&context->motors, input);
    if (input->layout_changed) {
        ce_mutex_lock(&actions->mutex);
        actions->layout = input->layout;
        ce_mutex_unlock(&actions->mutex);
    }
    return CE_OK;
}

/* Takes in and records what has come from outside. Returns whether the update may follow. */
static bool begin_update(cei_simulation *simulation, cei_moment moment) {
    ce_context *context = simulation->run->context;
    const cei_events *events = &context->backlog.taken;
    const ce_view view = cei_display_get_told_view(simulation->display);
    const bool view_changed = !cei_view_equal(&simulation->view, &view);
    simulation->view = view;
    moment.close_asked = cei_services_take_close(simulation->services, moment.close_asked);
    if (view_changed)
        cei_replay_add(&context->replay, &(cei_record){CEI_RECORD_VIEW, .view = view});
    cei_replay_add(
        &context->replay,
        &(cei_record){CEI_RECORD_TICK, .tick = {moment, events->count, .events = events->items}});
    cei_replay_commit(&context->replay);
    return cei_run_check(simulation->run, CE_PHASE_POLL,
                         play_input(context, &simulation->input, simulation->time_ns, view.size)) &&
           (!view_changed || cei_services_tell_view(simulation->services, &simulation->view)) &&
           (!moment.close_asked || cei_services_answer_close(simulation->services));
}

/* Once input is taken, only a failure keeps it from the update: a stop does not. */
void cei_simulation_update(cei_simulation *simulation, cei_moment moment) {
    cei_run *run = simulation->run;
    ce_context *context = run->context;
    if (!begin_update(simulation, moment)) return;
    simulation->time_ns += moment.delta_ns;
    cei_game_clock *clock = &context->game_clock;
    const int64_t delta_ns = cei_game_clock_advance(clock, moment.delta_ns);
    ce_tick tick = {.delta_seconds = (float)((double)delta_ns / CE_SECOND),
                    .delta_ns = delta_ns,
                    .index = simulation->updates++,
                    .time_ns = clock->time.ns,
                    .wall_ns = moment.wall_ns,
                    .dropped_ns = moment.dropped_ns,
                    .input = &simulation->input,
                    .view = simulation->view,
                    .context = context,
                    .real_delta_seconds = (float)((double)moment.delta_ns / CE_SECOND),
                    .real_delta_ns = moment.delta_ns,
                    .real_time_ns = simulation->time_ns};
    simulation->unprepared = true;
    cei_text_set_time(context->text, tick.real_time_ns);
    if (!cei_run_check(run, CE_PHASE_UPDATE,
                       cei_prompts_follow(&context->prompts, context, tick.input)) ||
        !cei_services_step(simulation->services, &tick, false))
        return;
    cei_replay_commit(&context->replay);
    if (!run->hooks.update ||
        cei_run_check(run, CE_PHASE_UPDATE, run->hooks.update(run->game, &tick)))
        cei_services_step(simulation->services, &tick, true);
    /* Only as the pause begins, so that a pause menu can let the player try the rumble. */
    if (clock->paused && !simulation->was_paused)
        cei_motors_run(&context->motors, CE_PLAYER_ANY, 0, 0, 0);
    simulation->was_paused = clock->paused;
    const ce_result difference = cei_replay_end_tick(&context->replay);
    if (difference != CE_OK && !cei_run_has_failed(run))
        cei_run_check(run, CE_PHASE_REPLAY, difference);
    cei_run_check_problems(run);

    cei_profiler_count(&run->profiler,
                       &(ce_stats){.updates = 1, .dropped_ns = (uint64_t)moment.dropped_ns});
    if (simulation->updates == run->desc.tick_limit) cei_run_stop(run);
}

static ce_result write_frame(cei_simulation *simulation, cei_frame *frame) {
    cei_run *run = simulation->run;
    const bool interpolates =
        run->desc.timing.mode == CE_TIMING_FIXED && !run->context->game_clock.stood_still;
    CE_TRY(cei_frame_begin(frame, ++simulation->serial, &simulation->view, interpolates));
    cei_error_clear();
    const ce_result result =
        run->hooks.prepare_render_frame ? run->hooks.prepare_render_frame(run->game, frame) : CE_OK;
    if (result == CE_OK) cei_on_screen_draw(&simulation->input, frame);
    if (result == CE_OK && simulation->overlay_shown)
        cei_overlay_draw(&simulation->overlay, &run->profiler, frame);
    /* The writer's error came first, and is likely why the hook failed too. */
    CE_TRY(cei_frame_end(frame));
    return result;
}

bool cei_simulation_prepare(cei_simulation *simulation) {
    cei_run *run = simulation->run;
    cei_prepared *prepared = cei_frames_acquire(simulation->frames);
    if (!prepared) return false;

    const int64_t start = ce_time_now();
    cei_simulation_enter(simulation);
    const bool written =
        cei_run_check(run, CE_PHASE_PREPARE, write_frame(simulation, &prepared->frame));
    cei_simulation_leave(simulation);
    prepared->times = simulation->times;
    prepared->times.serial = prepared->frame.serial;
    prepared->times.prepare = cei_profiler_end_span(&run->profiler, "prepare", start);
    cei_profiler_add(&run->profiler, CE_MEASURE_PREPARE, prepared->times.prepare.length_ns);
    prepared->state_ns = simulation->scheduler.state_ns;
    prepared->published_ns = cei_run_now(run);
    simulation->unprepared = false;
    if (written) {
        cei_frames_publish(simulation->frames, prepared);
    } else {
        cei_frames_abandon(simulation->frames, prepared);
    }
    return true;
}

bool cei_simulation_owes_final_picture(const cei_simulation *simulation) {
    const ce_runtime_desc *desc = &simulation->run->desc;
    const bool asked = desc->screenshot_path || simulation->replay_ended ||
                       (desc->tick_limit && simulation->updates == desc->tick_limit);
    return asked && simulation->initialized && !cei_run_has_failed(simulation->run);
}
