/* A model of frames on their way through a CPU, a GPU and a display. Nothing in it is measured.
 *
 * 1. A frame is in flight from when the CPU starts it, and reads the input, until it is shown.
 * 2. The CPU starts a frame when it has finished the last, and fewer than the limit are in flight.
 * 3. The GPU starts a frame when the CPU has finished it, and the GPU has finished the last.
 * 4. Without vsync a finished frame is shown at once. With vsync it waits for a refresh that no
 *    earlier frame has taken. Refreshes come at whole multiples of their period. */
#ifndef FRAME_LAB_MODEL_H
#define FRAME_LAB_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All numbers are above zero. */
typedef struct model {
    int64_t cpu_ns, gpu_ns, refresh_ns;
    size_t in_flight;
    bool vsync;
} model;

typedef struct model_frame {
    int64_t cpu_start_ns, gpu_start_ns, shown_ns;
} model_frame;

typedef struct model_summary {
    double frames_a_second;
    double cpu_idle, gpu_idle; /* From 0 to 1. */
    double latency_ns;         /* The mean time from reading the input to being shown. */
} model_summary;

/* The first `count` frames, from a standing start at time 0. */
void model_schedule(const model *m, model_frame *frames, size_t count);

/* Sums up the frames after the first, which only starts the clock. It needs at least two. */
model_summary model_summarize(const model *m, const model_frame *frames, size_t count);

#endif
