/* Takes the run's times to the profiler and the trace, and gives the profile out. */
#include "runtime/runtime.h"

#include "base/check.h"

ce_span cei_measure_end(ce_runtime *runtime, const char *name, int64_t start_ns) {
    const int64_t now = ce_time_now();
    cei_tracer_add(&runtime->context->tracer, name, start_ns, now);
    return (ce_span){start_ns, now - start_ns};
}

void cei_measure_take_gpu_times(ce_runtime *runtime) {
    const ce_renderer *renderer = &runtime->context->adapters.renderer;
    cei_tracer *tracer = &runtime->context->tracer;
    ce_gpu_time time;
    while (renderer->vtable->take_time && renderer->vtable->take_time(renderer->self, &time)) {
        cei_profiler_add_gpu(&runtime->profiler, &time);
        /* The start is an estimate, and spans that overlap on one track are no valid trace. */
        int64_t *end = &runtime->platform.gpu_traced_ns;
        if (*end < time.start_ns) *end = time.start_ns;
        for (size_t i = 0; i < time.pass_count; *end += time.passes[i++].ns)
            cei_tracer_add_for_gpu(tracer, time.passes[i].label, *end, *end + time.passes[i].ns);
    }
}

ce_result ce_runtime_get_profile(ce_runtime *runtime, ce_profile *profile) {
    CEI_REQUIRE(runtime);
    CEI_REQUIRE(profile);
    cei_profiler_get(&runtime->profiler, profile);
    return CE_OK;
}

size_t ce_runtime_get_timeline(ce_runtime *runtime, ce_frame_times *frames, size_t capacity) {
    return runtime && frames ? cei_profiler_get_timeline(&runtime->profiler, frames, capacity) : 0;
}

void ce_runtime_set_overlay(ce_runtime *runtime, bool shown) {
    if (runtime) runtime->overlay_shown = shown;
}

bool ce_runtime_has_overlay(ce_runtime *runtime) {
    return runtime && runtime->overlay_shown;
}
