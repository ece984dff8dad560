#include "runtime/runtime.h"

ce_result cei_renderer_start(ce_runtime *runtime) {
    ce_context *context = runtime->context;
    const ce_surface *surface = &context->adapters.surface;
    const ce_renderer *renderer = &context->adapters.renderer;
    runtime->platform.surface_attempted = true;
    if (surface->vtable->attach) CE_TRY(surface->vtable->attach(surface->self));
    runtime->platform.renderer_attempted = true;
    ce_renderer_limits limits = {0};
    CE_TRY(renderer->vtable->start(renderer->self, surface, &limits));
    runtime->platform.renderer_started = true;
    limits.lends_blocks &= renderer->vtable->lend_block != NULL;
    cei_render_start(&context->render, *renderer, limits, runtime->shared.slots.count,
                     context->desc.frames_in_flight);
    context->render.redraws = runtime->concurrent;
    context->render.awaits_paintings = runtime->concurrent && !runtime->manual;
    return CE_OK;
}

void cei_renderer_stop(ce_runtime *runtime) {
    const ce_surface *surface = &runtime->context->adapters.surface;
    const ce_renderer *renderer = &runtime->context->adapters.renderer;
    if (runtime->platform.renderer_attempted) renderer->vtable->stop(renderer->self);
    if (runtime->platform.surface_attempted && surface->vtable->detach)
        surface->vtable->detach(surface->self);
}

void cei_renderer_recycle_frames(ce_runtime *runtime) {
    runtime->platform.shown = NULL;
    for (size_t i = 0; i < CEI_SLOT_COUNT; i++)
        cei_frame_recycle(&runtime->prepared[i].frame, UINT64_MAX);
}

void cei_renderer_stop_resources(ce_runtime *runtime) {
    const ce_renderer *renderer = &runtime->context->adapters.renderer;
    cei_error_clear();
    if (runtime->platform.renderer_started)
        cei_runtime_check(runtime, CE_PHASE_RENDERER_STOP,
                          renderer->vtable->finish(renderer->self));
    cei_render_stop(&runtime->context->render);
}
