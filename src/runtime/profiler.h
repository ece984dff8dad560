/* Gathers a run's times. Any thread may call all of it. Its mutex is taken last of all. */
#ifndef CEI_RUNTIME_PROFILER_H
#define CEI_RUNTIME_PROFILER_H

#include <ce/thread.h>

#include "runtime/histogram.h"

typedef struct cei_profiler {
    ce_mutex mutex;
    bool concurrent;
    int64_t refresh_ns;
    cei_histogram run[CE_MEASURE_COUNT];
    struct {
        char label[64];
        cei_histogram time;
    } passes[CE_TIMED_PASS_LIMIT];
    size_t pass_count;
    ce_frame_times timeline[CE_TIMELINE_LENGTH]; /* A ring. */
    uint64_t frames;
    int64_t platform_ns; /* Since the last frame, as the next is. */
    uint64_t redraws;
} cei_profiler;

/* `profiler` is zeroed. */
void cei_profiler_init(cei_profiler *profiler, bool concurrent);
void cei_profiler_deinit(cei_profiler *profiler);

/* For updates and preparation, which count whether or not their frame is shown. */
void cei_profiler_add(cei_profiler *profiler, ce_measure measure, int64_t ns);

/* Both count towards the next frame. */
void cei_profiler_add_platform_work(cei_profiler *profiler, int64_t ns);
void cei_profiler_add_redraw(cei_profiler *profiler);

/* It fills those in, and the interval. `refresh_ns` is as for cei_verdict(). */
void cei_profiler_add_frame(cei_profiler *profiler, ce_frame_times times, int64_t refresh_ns);

void cei_profiler_add_gpu(cei_profiler *profiler, const ce_gpu_time *time);

void cei_profiler_get(cei_profiler *profiler, ce_profile *profile);
size_t cei_profiler_get_timeline(cei_profiler *profiler, ce_frame_times *frames, size_t capacity);

/* A frame's time for one measure, or -1 if it has none. */
int64_t cei_frame_time(const ce_frame_times *times, ce_measure measure);

#endif
