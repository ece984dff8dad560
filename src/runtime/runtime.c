#include "runtime/runtime.h"

#include "base/check.h"

static ce_result keep_path(const char **path, const char *name, ce_path *kept) {
    if (!*path) return CE_OK;
    if (!(*path)[0]) return ce_fail(CE_ERROR_ARGUMENT, "%s is empty", name);
    CE_TRY(ce_path_absolute(*path, kept));
    *path = kept->text;
    return CE_OK;
}

static ce_result configure(ce_runtime *runtime) {
    ce_runtime_desc *desc = &runtime->desc;
    if ((unsigned)desc->mode > CE_RUN_CONCURRENT)
        return ce_fail(CE_ERROR_ARGUMENT, "the run mode %d is unknown", (int)desc->mode);
    CE_TRY(cei_timing_resolve(&desc->timing));
    cei_replay_configure(runtime);
    CE_TRY(keep_path(&desc->screenshot_path, "screenshot_path", &runtime->screenshot_path));
    CE_TRY(keep_path(&desc->stats_path, "stats_path", &runtime->stats_path));
    CE_TRY(keep_path(&desc->trace_path, "trace_path", &runtime->trace_path));
    if (desc->screenshot_path && !runtime->context->adapters.renderer.vtable->begin_read)
        return ce_fail(CE_ERROR_ARGUMENT, "this context's renderer cannot take a screenshot");
    runtime->concurrent = desc->mode == CE_RUN_CONCURRENT;
    runtime->manual = runtime->context->desc.clock.advance != NULL;
    return CE_OK;
}

static void init(ce_runtime *runtime) {
    ce_context *context = runtime->context;
    ce_mutex_init(&runtime->mutex);
    ce_condition_init(&runtime->platform_wakes);
    ce_condition_init(&runtime->worker_wakes);
    cei_profiler_init(&runtime->profiler, runtime->concurrent);
    runtime->overlay_shown = runtime->desc.overlay;
    runtime->shared.slots.count = runtime->concurrent ? CEI_SLOT_COUNT : 1;
    const int width = context->desc.width;
    const int height = context->desc.height;
    runtime->shared.view = (ce_view){{(float)width, (float)height}, width, height, 1, false};
    runtime->shared.replayed_view = runtime->shared.view;
    for (size_t i = 0; i < CEI_SLOT_COUNT; i++)
        cei_frame_init(&runtime->prepared[i].frame, &context->render);
}

static void destroy(ce_runtime *runtime) {
    for (size_t i = 0; i < CEI_SLOT_COUNT; i++) cei_frame_deinit(&runtime->prepared[i].frame);
    ce_free(&runtime->context->desc.allocator, runtime->shared.services.items);
    ce_condition_deinit(&runtime->worker_wakes);
    ce_condition_deinit(&runtime->platform_wakes);
    cei_profiler_deinit(&runtime->profiler);
    ce_mutex_deinit(&runtime->mutex);
    ce_free(&runtime->context->desc.allocator, runtime);
}

static ce_result borrow_context(ce_runtime *runtime) {
    if (runtime->context->spent)
        return ce_fail(CE_ERROR_STATE, "a context serves one run, and this one has had it");
    ce_runtime *none = NULL;
    if (!atomic_compare_exchange_strong(&runtime->context->runtime, &none, runtime))
        return ce_fail(CE_ERROR_STATE, "another runtime already borrows the context");
    return CE_OK;
}

ce_result ce_runtime_create(ce_context *context, const ce_runtime_desc *desc,
                            const ce_game_vtable *hooks, void *game, ce_runtime **runtime) {
    CEI_REQUIRE(runtime);
    *runtime = NULL;
    CEI_REQUIRE(context);
    CEI_REQUIRE(hooks);
    ce_runtime *created = ce_allocate(&context->desc.allocator, sizeof *created);
    if (!created) return CE_ERROR_MEMORY;
    created->context = context;
    created->hooks = *hooks;
    created->game = game;
    if (desc) created->desc = *desc;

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
    ce_mutex_lock(&runtime->mutex);
    const bool running =
        runtime->shared.stage != CE_STAGE_CREATED && runtime->shared.stage != CE_STAGE_STOPPED;
    ce_mutex_unlock(&runtime->mutex);
    if (running) return ce_fail(CE_ERROR_STATE, "a runtime cannot be destroyed while it runs");
    ce_context *context = runtime->context;
    destroy(runtime);
    context->runtime = NULL;
    return CE_OK;
}

void cei_runtime_wake_platform(ce_runtime *runtime) {
    runtime->shared.platform_woken = true;
    ce_condition_broadcast(&runtime->platform_wakes);
}

void ce_runtime_stop(ce_runtime *runtime) {
    if (!runtime) return;
    ce_mutex_lock(&runtime->mutex);
    runtime->stopping = true;
    cei_runtime_wake_platform(runtime);
    ce_condition_broadcast(&runtime->worker_wakes);
    ce_mutex_unlock(&runtime->mutex);
}

void ce_tick_stop(ce_tick *tick) {
    if (!tick) return;
    cei_replay_note_quit(&tick->context->replay);
    ce_runtime_stop(ce_context_get_runtime(tick->context));
}

void ce_runtime_request_close(ce_runtime *runtime) {
    if (!runtime) return;
    /* The handlers of a replay hear the recorded requests, and never the viewer's. */
    const bool from_viewer =
        runtime->context->replay.plays && ce_is_owner(runtime->context, CE_OWNER_PLATFORM);
    ce_mutex_lock(&runtime->mutex);
    const bool game_answers = !from_viewer && cei_services_any(runtime, CEI_SERVICE_CLOSE);
    runtime->shared.close_asked |= game_answers;
    ce_mutex_unlock(&runtime->mutex);
    if (!game_answers) ce_runtime_stop(runtime);
}

ce_result ce_runtime_resolve_close(ce_runtime *runtime, bool accept) {
    CEI_REQUIRE(runtime);
    ce_mutex_lock(&runtime->mutex);
    const bool deferred = runtime->shared.close_deferred;
    runtime->shared.close_deferred = false;
    ce_mutex_unlock(&runtime->mutex);
    if (!deferred) return ce_fail(CE_ERROR_STATE, "no request to close is deferred");
    if (accept) ce_runtime_stop(runtime);
    return CE_OK;
}

bool ce_runtime_is_running(ce_runtime *runtime) {
    const ce_status status = ce_runtime_get_status(runtime);
    return status.stage != CE_STAGE_CREATED && !status.stop_requested;
}

ce_status ce_runtime_get_status(ce_runtime *runtime) {
    if (!runtime) return (ce_status){0};
    const cei_shared *shared = &runtime->shared;
    ce_mutex_lock(&runtime->mutex);
    const bool stopping = runtime->stopping;
    const ce_status status = {.stage = shared->stage,
                              .stop_requested = stopping,
                              .close_pending =
                                  !stopping && (shared->close_asked || shared->close_deferred),
                              .result = shared->failures.failures[0].result,
                              .phase = shared->failures.failures[0].phase,
                              .updates = shared->stats.updates,
                              .view = *cei_runtime_told_view(runtime)};
    ce_mutex_unlock(&runtime->mutex);
    return status;
}

ce_stats ce_runtime_get_stats(ce_runtime *runtime) {
    if (!runtime) return (ce_stats){0};
    ce_mutex_lock(&runtime->mutex);
    ce_stats stats = runtime->shared.stats;
    ce_mutex_unlock(&runtime->mutex);
    stats.problems = runtime->context->problems.count;
    return stats;
}
