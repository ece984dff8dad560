#include "runtime/playback.h"

#include "render/readback.h"
#include "resource/texture.h"

void cei_playback_init(cei_playback *playback, cei_simulation *simulation, cei_worker *worker) {
    *playback = (cei_playback){simulation->run, simulation->display, simulation->frames, simulation,
                               .worker = worker};
}

ce_result cei_playback_start_renderer(cei_playback *playback) {
    ce_context *context = playback->run->context;
    const ce_surface *surface = &context->adapters.surface;
    const ce_renderer *renderer = &context->adapters.renderer;
    playback->surface_attempted = true;
    if (surface->vtable->attach) CE_TRY(surface->vtable->attach(surface->self));
    playback->renderer_attempted = true;
    ce_renderer_limits limits = {0};
    CE_TRY(renderer->vtable->start(renderer->self, surface, &limits));
    playback->renderer_started = true;
    limits.lends_blocks &= renderer->vtable->lend_block != NULL;
    cei_render_start(&context->render, *renderer, limits, playback->frames->slots.count,
                     context->desc.frames_in_flight);
    cei_textures_crop_to_limit(&context->resources);
    context->render.redraws = playback->run->concurrent;
    context->render.awaits_paintings = playback->run->concurrent && !playback->run->manual;
    return CE_OK;
}

void cei_playback_stop_renderer(cei_playback *playback) {
    const ce_surface *surface = &playback->run->context->adapters.surface;
    const ce_renderer *renderer = &playback->run->context->adapters.renderer;
    if (playback->renderer_attempted) renderer->vtable->stop(renderer->self);
    if (playback->surface_attempted && surface->vtable->detach)
        surface->vtable->detach(surface->self);
}

void cei_playback_recycle_frames(cei_playback *playback) {
    playback->shown = NULL;
    cei_frames_recycle_all(playback->frames);
}

void cei_playback_stop_resources(cei_playback *playback) {
    const ce_renderer *renderer = &playback->run->context->adapters.renderer;
    cei_error_clear();
    if (playback->renderer_started)
        cei_run_check(playback->run, CE_PHASE_RENDERER_STOP,
                      renderer->vtable->finish(renderer->self));
    cei_render_stop(&playback->run->context->render);
}

void cei_playback_start_clock(cei_playback *playback, int64_t now) {
    playback->pacer = cei_pacer_start(playback->display->vsync, now);
}

/* A renderer that failed once is not called again until it is stopped. */
static bool check_renderer(cei_playback *playback, ce_phase phase, ce_result result) {
    playback->run->context->render.failed |= !cei_run_check(playback->run, phase, result);
    cei_error_clear();
    return result == CE_OK;
}

static bool renderer_works(const cei_playback *playback) {
    return playback->renderer_started && !playback->run->context->render.failed;
}

static void take_progress(cei_playback *playback) {
    const ce_renderer *renderer = &playback->run->context->adapters.renderer;
    cei_error_clear();
    if (renderer_works(playback))
        check_renderer(
            playback, CE_PHASE_RESOURCES,
            renderer->vtable->provider.get_progress(renderer->self, &playback->progress));
}

static void recycle(cei_playback *playback) {
    take_progress(playback);
    cei_frames_recycle(playback->frames,
                       renderer_works(playback) ? playback->progress.submitted : UINT64_MAX,
                       playback->progress);
}

bool cei_playback_maintain(cei_playback *playback) {
    cei_run *run = playback->run;
    const ce_renderer *renderer = &run->context->adapters.renderer;
    recycle(playback);
    if (!run->stopping)
        cei_profiler_set_live_resources(&run->profiler, run->context->resources.table.live);
    if (!renderer_works(playback)) return false;
    ce_gpu_time time;
    while (renderer->vtable->take_time && renderer->vtable->take_time(renderer->self, &time))
        cei_profiler_add_gpu(&run->profiler, &time);
    /* While it is minimised no frame comes for updates to wait for, and none shows. */
    const uint64_t shown_serial =
        playback->display->view.minimized ? UINT64_MAX : playback->taken_serial;
    return check_renderer(
        playback, CE_PHASE_RESOURCES,
        cei_render_maintain(&run->context->render, shown_serial, playback->progress));
}

/* Whether the next draw would show a later state than the last. */
static bool has_news(const cei_playback *playback) {
    if (playback->run->concurrent) return cei_frames_has(playback->frames, CEI_SLOT_READY);
    return playback->simulation->updates > 0 && playback->simulation->unprepared;
}

static cei_pacer *pacer_of(cei_playback *playback) {
    playback->pacer.capped = playback->display->vsync;
    return &playback->pacer;
}

int64_t cei_playback_get_earliest_time(cei_playback *playback) {
    return cei_pacer_due(pacer_of(playback), true);
}

int64_t cei_playback_get_due_time(cei_playback *playback) {
    if (playback->display->view.minimized) return CE_FOREVER;
    const bool outdated =
        playback->in_motion || playback->drawn_changes != playback->display->changes;
    return cei_pacer_due(pacer_of(playback), outdated || has_news(playback));
}

/* Sequential mode's one slot is let go, and written again. */
static void prepare_here(cei_playback *playback) {
    playback->shown = NULL;
    cei_frames_drop(playback->frames);
    recycle(playback);
    if (renderer_works(playback)) cei_simulation_prepare(playback->simulation);
}

static void take_newest_frame(cei_playback *playback) {
    const cei_run *run = playback->run;
    cei_prepared *taken = cei_frames_take(playback->frames);
    if (!taken) return;
    playback->shown = taken;
    playback->taken_serial = taken->frame.serial;
    /* Otherwise platform draws for the very time that the batch ran for, and there is no delay. */
    if (!run->concurrent || run->manual) return;

    cei_pacer_measure_delay(&playback->pacer, taken->published_ns - taken->state_ns,
                            run->desc.timing.step_ns);
    if (!cei_run_follows_display(run)) return;
    recycle(playback); /* First, so that the worker finds a slot for that frame. */
    cei_worker_want_frame(playback->worker);
}

static bool play(cei_playback *playback, const ce_view *view, float fraction,
                 ce_frame_view *frame) {
    cei_prepared *shown = playback->shown;
    if (shown)
        return check_renderer(playback, CE_PHASE_DRAW,
                              cei_frame_play(&shown->frame, view, fraction, frame));
    *frame = (ce_frame_view){
        .pixel_width = view->pixel_width, .pixel_height = view->pixel_height, .fraction = 1};
    return true;
}

/* A recorded run's pictures have the size that the game knew, which its replay knows too. */
static bool play_to_capture(cei_playback *playback, ce_frame_view *frame) {
    const cei_replay *replay = &playback->run->context->replay;
    const cei_prepared *shown = playback->shown;
    const bool recorded = shown && (replay->plays || replay->writer);
    return play(playback, recorded ? &shown->frame.writing.view : &playback->display->view, 1,
                frame);
}

static bool read_screen(cei_playback *playback) {
    cei_render *render = &playback->run->context->render;
    ce_frame_view frame;
    if (!cei_readbacks_want_screen(&render->readbacks,
                                   playback->shown ? playback->taken_serial : 0))
        return true;
    return play_to_capture(playback, &frame) &&
           check_renderer(
               playback, CE_PHASE_DRAW,
               cei_readbacks_read_screen(&render->readbacks, playback->shown ? &frame : NULL));
}

static void count_presented(cei_playback *playback, const ce_frame_view *frame, ce_draw_cost cost,
                            ce_span submit, ce_span present) {
    cei_render *render = &playback->run->context->render;
    const bool is_new = frame->serial != playback->drawn_serial;
    playback->drawn_serial = frame->serial;
    ce_stats counts = {.frames_presented = is_new,
                       .frames_redrawn = !is_new && frame->serial != 0,
                       .draw_calls = cost.draw_calls +
                                     cei_paintings_take_cost(&render->paintings).draw_calls};
    for (const ce_block *block = frame->blocks; is_new && block; block = block->next)
        counts.bytes_uploaded += block->size;
    for (const ce_row_span *span = frame->rows; is_new && span; span = span->next)
        counts.bytes_uploaded += span->count * sizeof(ce_row);
    cei_profiler_count(&playback->run->profiler, &counts);
    if (!is_new) cei_profiler_add_redraw(&playback->run->profiler);
    if (!is_new || !playback->shown) return;
    ce_frame_times times = playback->shown->times;
    times.submit = submit;
    times.fence_wait = (ce_span){cost.wait_start_ns, cost.wait_ns};
    times.present = present;
    const bool held = playback->display->vsync && !playback->run->manual;
    cei_profiler_add_frame(&playback->run->profiler, times,
                           held ? playback->display->period_ns : 0);
}

static bool submit(cei_playback *playback, float fraction, ce_frame_view *frame,
                   ce_draw_cost *cost) {
    const ce_renderer *renderer = &playback->run->context->adapters.renderer;
    if ((playback->shown && !read_screen(playback)) ||
        !play(playback, &playback->display->view, fraction, frame))
        return false;
    if (!check_renderer(playback, CE_PHASE_DRAW,
                        renderer->vtable->draw(renderer->self, frame, cost)))
        return false;
    if (cost->wait_ns > 0)
        cei_tracer_add(&playback->run->context->tracer, "fence wait", cost->wait_start_ns,
                       cost->wait_start_ns + cost->wait_ns);
    return cei_services_draw_over(playback->display->services, frame) && renderer_works(playback);
}

/* `start_ns` is from before the uploads, by the system's clock. */
static bool present(cei_playback *playback, float fraction, int64_t start_ns) {
    const ce_surface *surface = &playback->run->context->adapters.surface;
    ce_frame_view frame;
    ce_draw_cost cost = {0};
    if (!submit(playback, fraction, &frame, &cost)) return false;
    const ce_span submitting = cei_profiler_end_span(&playback->run->profiler, "submit", start_ns);
    if (!check_renderer(playback, CE_PHASE_PRESENT, surface->vtable->present(surface->self)))
        return false;
    count_presented(playback, &frame, cost, submitting,
                    cei_profiler_end_span(&playback->run->profiler, "present",
                                          start_ns + submitting.length_ns));
    return true;
}

void cei_playback_draw(cei_playback *playback, int64_t now) {
    if (!playback->run->concurrent && has_news(playback)) prepare_here(playback);
    if (playback->run->stopping) return;
    const int64_t start = ce_time_now();
    take_newest_frame(playback);
    /* After the taking, so that every upload that the frame needs is already queued. */
    if (!cei_playback_maintain(playback)) return;

    float fraction = 1;
    if (playback->shown && playback->shown->frame.moves)
        fraction = cei_pacer_fraction(&playback->pacer, now, playback->shown->state_ns,
                                      playback->run->desc.timing.step_ns);
    present(playback, fraction, start);
    playback->in_motion = fraction < 1;
    playback->drawn_changes = playback->display->changes;
    cei_pacer_drew(pacer_of(playback), now, cei_run_now(playback->run),
                   playback->display->period_ns);
}

void cei_playback_flush(cei_playback *playback) {
    const ce_renderer *renderer = &playback->run->context->adapters.renderer;
    cei_render *render = &playback->run->context->render;
    if (!renderer_works(playback) || render->tools.resources->table.closed) return;
    if (check_renderer(playback, CE_PHASE_RESOURCES,
                       cei_resources_upload(render->tools.resources, UINT64_MAX)) &&
        read_screen(playback) &&
        check_renderer(playback, CE_PHASE_RESOURCES, renderer->vtable->finish(renderer->self)))
        check_renderer(playback, CE_PHASE_RESOURCES, cei_readbacks_poll(&render->readbacks));
}

static ce_result save_screenshot(const cei_run *run, const ce_frame_view *frame) {
    ce_image image;
    CE_TRY(cei_readbacks_capture(&run->context->render.readbacks, frame, &image));
    const ce_result result = ce_image_save_png(&image, run->desc.screenshot_path);
    ce_image_free(&image);
    return result;
}

void cei_playback_draw_final_picture(cei_playback *playback) {
    if (!cei_simulation_owes_final_picture(playback->simulation)) return;
    if (!playback->run->concurrent && playback->simulation->unprepared) prepare_here(playback);
    const int64_t start = ce_time_now();
    take_newest_frame(playback);
    if (cei_run_has_failed(playback->run) || !cei_playback_maintain(playback)) return;
    if (!playback->display->view.minimized && !present(playback, 1, start)) return;
    ce_frame_view frame;
    if (playback->run->desc.screenshot_path && play_to_capture(playback, &frame))
        cei_run_check(playback->run, CE_PHASE_SCREENSHOT, save_screenshot(playback->run, &frame));
}
