#include "runtime/runtime.h"

#include "base/check.h"
#include "render/readback.h"

static ce_result keep_path(const char **path, const char *name, ce_path *kept) {
    if (!*path) return CE_OK;
    if (!(*path)[0]) return ce_fail(CE_ERROR_ARGUMENT, "%s is empty", name);
    CE_TRY(ce_path_absolute(*path, kept));
    *path = kept->text;
    return CE_OK;
}

static ce_result configure(ce_runtime *runtime) {
    ce_runtime_desc *desc = &runtime->run.desc;
    if ((unsigned)desc->mode > CE_RUN_CONCURRENT)
        return ce_fail(CE_ERROR_ARGUMENT, "the run mode %d is unknown", (int)desc->mode);
    const ce_context_desc *context = &runtime->run.context->desc;
    if (desc->mode == CE_RUN_CONCURRENT && context->no_threads) {
        ce_log(&context->logger, CE_LOG_INFO, "there are no threads, so the run is sequential");
        desc->mode = CE_RUN_SEQUENTIAL;
    }
    CE_TRY(cei_timing_resolve(&desc->timing));
    const cei_replay *replay = &runtime->run.context->replay;
    if (replay->plays) {
        desc->timing.mode = replay->reader.timing.fixed ? CE_TIMING_FIXED : CE_TIMING_VARIABLE;
        desc->timing.step_ns = replay->reader.timing.step_ns;
        desc->timing.pacing = CE_PACING_INTERVAL;
    }
    CE_TRY(keep_path(&desc->screenshot_path, "screenshot_path", &runtime->screenshot_path));
    CE_TRY(keep_path(&desc->stats_path, "stats_path", &runtime->stats_path));
    CE_TRY(keep_path(&desc->trace_path, "trace_path", &runtime->trace_path));
    if (desc->screenshot_path && !runtime->run.context->adapters.renderer.vtable->begin_read)
        return ce_fail(CE_ERROR_ARGUMENT, "this context's renderer cannot take a screenshot");
    return CE_OK;
}

static void init(ce_runtime *runtime) {
    cei_run_init(&runtime->run);
    cei_services_init(&runtime->services, &runtime->run);
    cei_frames_init(&runtime->frames, &runtime->run);
    cei_display_init(&runtime->display, &runtime->services);
    cei_simulation_init(&runtime->simulation, &runtime->display, &runtime->frames);
    cei_playback_init(&runtime->playback, &runtime->simulation, &runtime->worker);
}

static void destroy(ce_runtime *runtime) {
    cei_display_deinit(&runtime->display);
    cei_frames_deinit(&runtime->frames);
    cei_services_deinit(&runtime->services);
    cei_run_deinit(&runtime->run);
    ce_free(&runtime->run.context->desc.allocator, runtime);
}

static ce_result borrow_context(ce_runtime *runtime) {
    if (runtime->run.context->spent)
        return ce_fail(CE_ERROR_STATE, "a context serves one run, and this one has had it");
    ce_runtime *none = NULL;
    if (!atomic_compare_exchange_strong(&runtime->run.context->runtime, &none, runtime))
        return ce_fail(CE_ERROR_STATE, "another runtime already borrows the context");
    return CE_OK;
}

ce_result ce_runtime_create(ce_context *context, const ce_runtime_desc *desc,
                            const ce_game_vtable *hooks, void *game, ce_runtime **runtime) {
    CEI_REQUIRE(runtime);
    *runtime = NULL;
    CEI_REQUIRE(context);
    CEI_REQUIRE(hooks);
    CE_TRY(cei_context_check_origin(context));
    ce_runtime *created = ce_allocate(&context->desc.allocator, sizeof *created);
    if (!created) return CE_ERROR_MEMORY;
    created->run.context = context;
    created->run.hooks = *hooks;
    created->run.game = game;
    if (desc) created->run.desc = *desc;

    ce_result result = configure(created);
    init(created);
    if (result == CE_OK) result = borrow_context(created);
    if (result == CE_OK) {
        *runtime = created;
    } else {
        destroy(created);
    }
    return result;
}

ce_result ce_runtime_destroy(ce_runtime *runtime) {
    if (!runtime) return CE_OK;
    const ce_stage stage = cei_run_get_status(&runtime->run).stage;
    if (stage != CE_STAGE_CREATED && stage != CE_STAGE_STOPPED)
        return ce_fail(CE_ERROR_STATE, "a runtime cannot be destroyed while it runs");
    ce_context *context = runtime->run.context;
    destroy(runtime);
    context->runtime = NULL;
    return CE_OK;
}

void ce_runtime_stop(ce_runtime *runtime) {
    if (runtime) cei_run_stop(&runtime->run);
}

void ce_tick_stop(ce_tick *tick) {
    if (!tick) return;
    cei_replay_note_quit(&tick->context->replay);
    ce_runtime_stop(ce_context_get_runtime(tick->context));
}

void ce_runtime_request_close(ce_runtime *runtime) {
    if (runtime) cei_services_request_close(&runtime->services);
}

ce_result ce_runtime_resolve_close(ce_runtime *runtime, bool accept) {
    CEI_REQUIRE(runtime);
    return cei_services_resolve_close(&runtime->services, accept);
}

bool ce_runtime_is_running(ce_runtime *runtime) {
    const ce_status status = ce_runtime_get_status(runtime);
    return status.stage != CE_STAGE_CREATED && !status.stop_requested;
}

ce_status ce_runtime_get_status(ce_runtime *runtime) {
    if (!runtime) return (ce_status){0};
    ce_status status = cei_run_get_status(&runtime->run);
    status.close_pending =
        !status.stop_requested && cei_services_close_is_pending(&runtime->services);
    status.updates = ce_runtime_get_stats(runtime).updates;
    status.view = cei_display_get_told_view(&runtime->display);
    return status;
}

bool ce_context_has_simulation(ce_context *context) {
    ce_runtime *runtime = ce_context_get_runtime(context);
    return runtime && cei_run_get_status(&runtime->run).stage < CE_STAGE_QUIESCING;
}

ce_result ce_runtime_get_failures(ce_runtime *runtime, ce_failure_report *report) {
    CEI_REQUIRE(runtime);
    CEI_REQUIRE(report);
    cei_run_get_failures(&runtime->run, report);
    return CE_OK;
}

ce_stats ce_runtime_get_stats(ce_runtime *runtime) {
    return runtime ? cei_profiler_get_stats(&runtime->run.profiler) : (ce_stats){0};
}

ce_result ce_runtime_get_profile(ce_runtime *runtime, ce_profile *profile) {
    CEI_REQUIRE(runtime);
    CEI_REQUIRE(profile);
    cei_profiler_get(&runtime->run.profiler, profile);
    return CE_OK;
}

size_t ce_runtime_get_timeline(ce_runtime *runtime, ce_frame_times *frames, size_t capacity) {
    return runtime && frames ? cei_profiler_get_timeline(&runtime->run.profiler, frames, capacity)
                             : 0;
}

void ce_runtime_set_overlay(ce_runtime *runtime, bool shown) {
    if (runtime) runtime->simulation.overlay_shown = shown;
}

bool ce_runtime_has_overlay(ce_runtime *runtime) {
    return runtime && runtime->simulation.overlay_shown;
}

/* The calls that take a context, and need its run */

ce_result ce_service_attach(ce_context *context, const ce_service_desc *desc, ce_service *service) {
    if (service) service->id = 0;
    CEI_REQUIRE(context);
    CEI_REQUIRE(desc);
    ce_runtime *runtime = context->runtime;
    if (!runtime) return cei_services_attach(NULL, desc, NULL, service);
    return cei_services_attach(&runtime->services, desc, &runtime->simulation.view, service);
}

ce_result ce_service_detach(ce_context *context, ce_service service) {
    CEI_REQUIRE(context);
    if (service.id == 0) return CE_OK;
    if (cei_handle_tag(service.id) != context->service_tag)
        return ce_fail(CE_ERROR_FOREIGN_HANDLE, "the service is not from this context");
    ce_runtime *runtime = context->runtime;
    return cei_services_detach(runtime ? &runtime->services : NULL, service);
}

static ce_result flush(void *data, ce_context *context) {
    (void)data;
    cei_playback_flush(&context->runtime->playback);
    return CE_OK;
}

ce_result ce_readback_get_image(ce_context *context, ce_readback readback, ce_image *image) {
    CEI_REQUIRE(image);
    *image = (ce_image){0};
    bool ready = false;
    CEI_REQUIRE(context);
    CE_TRY(cei_readback_poll(&context->render.readbacks, readback, true, &ready));
    if (!ready)
        CE_TRY(ce_is_owner(context, CE_OWNER_PLATFORM)
                   ? flush(NULL, context)
                   : ce_dispatch_and_wait(context, CE_OWNER_PLATFORM, &(ce_work){.run = flush}));
    return cei_readback_get_image(&context->render.readbacks, readback, image);
}

ce_result ce_texture_save_png(ce_context *context, ce_texture texture, const char *path) {
    CEI_REQUIRE(context);
    CEI_REQUIRE(path);
    ce_readback readback;
    CE_TRY(ce_readback_create(context, texture, (ce_region){0}, &readback));
    ce_image image;
    ce_result result = ce_readback_get_image(context, readback, &image);
    ce_readback_release(context, readback);
    if (result == CE_OK) result = ce_image_save_png(&image, path);
    ce_image_free(&image);
    return result;
}
