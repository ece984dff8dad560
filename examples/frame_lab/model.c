#include "model.h"

static int64_t later(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static int64_t refresh_at_or_after(const model *m, int64_t ns) {
    return (ns + m->refresh_ns - 1) / m->refresh_ns * m->refresh_ns;
}

void model_schedule(const model *m, model_frame *frames, size_t count) {
    int64_t cpu_free = 0, gpu_free = 0, shown = 0;
    for (size_t i = 0; i < count; i++) {
        const int64_t room = i < m->in_flight ? 0 : frames[i - m->in_flight].shown_ns;
        const int64_t cpu_start = later(cpu_free, room);
        cpu_free = cpu_start + m->cpu_ns;
        const int64_t gpu_start = later(gpu_free, cpu_free);
        gpu_free = gpu_start + m->gpu_ns;
        shown = m->vsync ? refresh_at_or_after(m, later(gpu_free, shown + 1)) : gpu_free;
        frames[i] = (model_frame){cpu_start, gpu_start, shown};
    }
}

/* Frames are not always evenly spaced, so each lane's idle time is taken over its own span. */
model_summary model_summarize(const model *m, const model_frame *frames, size_t count) {
    const model_frame *first = frames, *last = frames + count - 1;
    const double n = (double)(count - 1);
    int64_t latency = 0;
    for (size_t i = 1; i < count; i++) latency += frames[i].shown_ns - frames[i].cpu_start_ns;
    return (model_summary){
        .frames_a_second = 1e9 * n / (double)(last->shown_ns - first->shown_ns),
        .cpu_idle = 1 - n * (double)m->cpu_ns / (double)(last->cpu_start_ns - first->cpu_start_ns),
        .gpu_idle = 1 - n * (double)m->gpu_ns / (double)(last->gpu_start_ns - first->gpu_start_ns),
        .latency_ns = (double)latency / n};
}
