/* Keeps the latest spans of every thread, for a trace. Any thread may call all of it. */
#ifndef CEI_TASK_TRACER_H
#define CEI_TASK_TRACER_H

#include <ce/thread.h>
#include <ce/zone.h>

#include "base/memory.h"

#include <stdatomic.h>

enum {
    CEI_TRACE_LIMIT = 500000,
    CEI_TRACK_LIMIT = 1024
};

typedef struct cei_trace_span {
    int64_t start_ns, length_ns;
    uint32_t track;
    char name[64];
} cei_trace_span;

typedef struct cei_track {
    uintptr_t thread; /* Zero for the GPU's. */
    const char *role;
} cei_track;

typedef struct cei_tracer {
    atomic_bool on;
    const ce_allocator *allocator;
    ce_mutex mutex;
    int64_t start_ns;
    CE_ARRAY(cei_track) tracks;
    CE_ARRAY(cei_trace_span) spans; /* A ring, once it is full. */
    size_t oldest;
    bool out_of_memory;
} cei_tracer;

/* `tracer` is zeroed, and borrows `allocator`. */
void cei_tracer_init(cei_tracer *tracer, const ce_allocator *allocator);
void cei_tracer_deinit(cei_tracer *tracer);

/* On platform, whose track is the first: Perfetto takes that for the main thread. */
void cei_tracer_start(cei_tracer *tracer);

/* Stops it, and writes the file in Chrome's trace event format. */
ce_result cei_tracer_save(cei_tracer *tracer, const char *path);

/* The rest do nothing while it is off. */

/* Names the calling thread's track, unless it has a name. `role` is never freed. */
void cei_tracer_name_thread(cei_tracer *tracer, const char *role);

void cei_tracer_add(cei_tracer *tracer, const char *name, int64_t start_ns, int64_t end_ns);
void cei_tracer_add_for_gpu(cei_tracer *tracer, const char *name, int64_t start_ns, int64_t end_ns);

ce_zone cei_tracer_begin_zone(cei_tracer *tracer, const char *name);

#endif
