#include "stopwatch.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WARM_UP_FRAMES = 5
};

/* The real adapters do the work, through copies of their tables with three entries replaced. */
static struct {
    ce_adapters real;
    ce_renderer_vtable renderer;
    ce_surface_vtable surface;
    ce_runtime *runtime;
    uint64_t drawn_serial, counted_serial;
    int64_t shown, wanted;
    int64_t start_ns, end_ns;
    atomic_llong bytes; /* On the heap and in lent blocks. */
    long long end_bytes;
    stopwatch_counts counts;
} watch;

static ce_result draw(void *self, const ce_frame_view *frame, ce_draw_cost *cost) {
    watch.drawn_serial = frame->serial;
    watch.counts =
        (stopwatch_counts){(int)frame->pass_count, (int)ce_frame_view_count_batches(frame)};
    return watch.real.renderer.vtable->draw(self, frame, cost);
}

static ce_result lend_block(void *self, size_t size, ce_block *block) {
    watch.bytes += (long long)size;
    return watch.real.renderer.vtable->lend_block(self, size, block);
}

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *resize(void *self, void *block, size_t size) {
    (void)self;
    header *old = block ? (header *)block - 1 : NULL;
    const size_t old_size = old ? old->size : 0;
    header *resized = realloc(old, sizeof *old + size);
    if (!resized) return NULL;
    resized->size = size;
    watch.bytes += (long long)size - (long long)old_size;
    return resized + 1;
}

static void release(void *self, void *block) {
    (void)self;
    header *old = (header *)block - 1;
    watch.bytes -= (long long)old->size;
    free(old);
}

static ce_result drain(int64_t *time_ns) {
    CE_TRY(watch.real.renderer.vtable->finish(watch.real.renderer.self));
    *time_ns = ce_time_now();
    return CE_OK;
}

static ce_result present(void *self) {
    CE_TRY(watch.real.surface.vtable->present(self));
    if (watch.drawn_serial == watch.counted_serial) return CE_OK;
    watch.counted_serial = watch.drawn_serial;
    watch.shown++;
    if (watch.shown == WARM_UP_FRAMES) return drain(&watch.start_ns);
    if (watch.shown != WARM_UP_FRAMES + watch.wanted) return CE_OK;
    ce_runtime_stop(watch.runtime);
    watch.end_bytes = watch.bytes;
    return drain(&watch.end_ns);
}

static ce_result create_context(const ce_context_desc *desc, ce_context **context) {
    ce_adapters adapters = {0};
    ce_result result = desc->backend == CE_BACKEND_NULL ? ce_adapters_add_null(desc, &adapters)
                       : desc->backend == CE_BACKEND_HEADLESS
                           ? ce_adapters_add_headless(desc, &adapters)
                           : ce_adapters_add_glfw(desc, &adapters);
    if (result == CE_OK && !adapters.renderer.vtable)
        result = ce_adapters_add_opengl(desc, &adapters);
    if (result != CE_OK) {
        ce_adapters_destroy(&adapters);
        return result;
    }
    watch.real = adapters;
    watch.renderer = *adapters.renderer.vtable;
    watch.renderer.draw = draw;
    if (watch.renderer.lend_block) watch.renderer.lend_block = lend_block;
    watch.surface = *adapters.surface.vtable;
    watch.surface.present = present;
    adapters.renderer.vtable = &watch.renderer;
    adapters.surface.vtable = &watch.surface;
    return ce_context_create_with(desc, &adapters, context);
}

double stopwatch_get_ms_per_frame(void) {
    return (double)(watch.end_ns - watch.start_ns) / 1e6 / (double)watch.wanted;
}

stopwatch_counts stopwatch_get_counts(void) {
    return watch.counts;
}

ce_result stopwatch_run(ce_app_desc *app, const ce_game_vtable *hooks, void *game, int64_t frames) {
    app->context.no_vsync = true;
    app->context.allocator = (ce_allocator){resize, release, NULL};
    memset(&watch, 0, sizeof watch);
    watch.wanted = frames;
    ce_context *context = NULL;
    ce_result result = create_context(&app->context, &context);
    if (result == CE_OK)
        result = ce_runtime_create(context, &app->runtime, hooks, game, &watch.runtime);
    if (result == CE_OK) result = ce_runtime_run(watch.runtime);
    ce_profile profile = {0};
    if (result == CE_OK) result = ce_runtime_get_profile(watch.runtime, &profile);
    ce_runtime_destroy(watch.runtime);
    ce_context_destroy(context);
    CE_TRY(result);
    if (watch.end_ns == 0)
        return ce_fail(CE_ERROR_FAILED, "the run ended after %lld of %lld frames",
                       (long long)watch.shown, (long long)frames + WARM_UP_FRAMES);
    printf("ms_per_frame=%.3f\n", stopwatch_get_ms_per_frame());
    if (!getenv("DETAIL")) return CE_OK;
    for (ce_measure measure = CE_MEASURE_UPDATE; measure < CE_MEASURE_COUNT; measure++)
        printf("%s_ms=%.3f ", ce_measure_name(measure),
               (double)profile.run[measure].median_ns / 1e6);
    printf("bytes=%lld\n", watch.end_bytes);
    return CE_OK;
}
