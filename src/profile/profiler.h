/* Gathers a run's counts and times. Any thread may call all of it. Its mutex is taken last of all.
 */
#ifndef CEI_PROFILE_PROFILER_H
#define CEI_PROFILE_PROFILER_H

#include <ce/thread.h>

#include "base/problems.h"
#include "profile/histogram.h"
#include "task/tracer.h"

typedef struct cei_profiler {
    cei_tracer *tracer;
    const cei_problems *problems;
    bool concurrent;
    int64_t gpu_traced_ns; /* Platform's. */

    ce_mutex mutex;
    ce_stats stats;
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

/* `profiler` is zeroed, and borrows the others. */
void cei_profiler_init(cei_profiler *profiler, cei_tracer *tracer, const cei_problems *problems,
                       bool concurrent);
void cei_profiler_deinit(cei_profiler *profiler);

/* Adds each of the counts to the run's. */
void cei_profiler_count(cei_profiler *profiler, const ce_stats *counts);
void cei_profiler_set_live_resources(cei_profiler *profiler, uint64_t count);
ce_stats cei_profiler_get_stats(cei_profiler *profiler);

/* The span from `start_ns`, by the system's clock, until now. It goes in the trace too. */
ce_span cei_profiler_end_span(cei_profiler *profiler, const char *name, int64_t start_ns);

/* For updates and preparation, which count whether or not their frame is shown. */
void cei_profiler_add(cei_profiler *profiler, ce_measure measure, int64_t ns);

/* Both count towards the next frame. */
void cei_profiler_add_platform_work(cei_profiler *profiler, int64_t ns);
void cei_profiler_add_redraw(cei_profiler *profiler);

/* It fills those in, and the interval. `refresh_ns` is as for cei_verdict(). */
void cei_profiler_add_frame(cei_profiler *profiler, ce_frame_times times, int64_t refresh_ns);

/* It goes in the trace too. Platform. */
void cei_profiler_add_gpu(cei_profiler *profiler, const ce_gpu_time *time);

void cei_profiler_get(cei_profiler *profiler, ce_profile *profile);
size_t cei_profiler_get_timeline(cei_profiler *profiler, ce_frame_times *frames, size_t capacity);

/* stats_file.c */
ce_result cei_profiler_save(cei_profiler *profiler, const ce_allocator *allocator,
                            const char *path);

/* A frame's time for one measure, or -1 if it has none. */
int64_t cei_frame_time(const ce_frame_times *times, ce_measure measure);

#endif
