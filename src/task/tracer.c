#include "task/tracer.h"

#include <ce/clock.h>
#include <ce/file.h>

#include "base/json.h"
#include "os/thread_id.h"

#include <inttypes.h>

void cei_tracer_init(cei_tracer *tracer, const ce_allocator *allocator) {
    tracer->allocator = allocator;
    ce_mutex_init(&tracer->mutex);
}

void cei_tracer_deinit(cei_tracer *tracer) {
    ce_free(tracer->allocator, tracer->tracks.items);
    ce_free(tracer->allocator, tracer->spans.items);
    ce_mutex_deinit(&tracer->mutex);
}

static bool is_on(const cei_tracer *tracer) {
    return atomic_load_explicit(&tracer->on, memory_order_relaxed);
}

/* NULL if there is no memory. Threads past the limit share the last. */
static cei_track *find_track(cei_tracer *tracer, uintptr_t thread) {
    size_t i = 0;
    while (i < tracer->tracks.count && i < CEI_TRACK_LIMIT &&
           tracer->tracks.items[i].thread != thread)
        i++;
    if (i < tracer->tracks.count) return &tracer->tracks.items[i];
    tracer->out_of_memory |= CE_RESERVE(tracer->allocator, &tracer->tracks, i + 1) != CE_OK;
    if (tracer->out_of_memory) return NULL;
    tracer->tracks.items[tracer->tracks.count++].thread = thread;
    return &tracer->tracks.items[i];
}

static void name_track(cei_tracer *tracer, uintptr_t thread, const char *role) {
    ce_mutex_lock(&tracer->mutex);
    cei_track *track = find_track(tracer, thread);
    if (track && !track->role) track->role = role;
    ce_mutex_unlock(&tracer->mutex);
}

void cei_tracer_start(cei_tracer *tracer) {
    tracer->start_ns = ce_time_now();
    name_track(tracer, cei_thread_id(), "platform");
    name_track(tracer, 0, "GPU");
    tracer->on = true;
}

void cei_tracer_name_thread(cei_tracer *tracer, const char *role) {
    if (is_on(tracer)) name_track(tracer, cei_thread_id(), role);
}

static cei_trace_span *next_span(cei_tracer *tracer) {
    if (tracer->spans.count == CEI_TRACE_LIMIT)
        return &tracer->spans.items[tracer->oldest++ % CEI_TRACE_LIMIT];
    tracer->out_of_memory |=
        CE_RESERVE(tracer->allocator, &tracer->spans, tracer->spans.count + 1) != CE_OK;
    return tracer->out_of_memory ? NULL : &tracer->spans.items[tracer->spans.count++];
}

static void add(cei_tracer *tracer, uintptr_t thread, const char *name, int64_t start_ns,
                int64_t end_ns) {
    ce_mutex_lock(&tracer->mutex);
    const cei_track *track = find_track(tracer, thread);
    cei_trace_span *span = track && start_ns >= tracer->start_ns ? next_span(tracer) : NULL;
    if (span) {
        span->start_ns = start_ns - tracer->start_ns;
        span->length_ns = end_ns - start_ns;
        span->track = (uint32_t)(track - tracer->tracks.items);
        ce_copy_name(span->name, sizeof span->name, name);
    }
    ce_mutex_unlock(&tracer->mutex);
}

void cei_tracer_add(cei_tracer *tracer, const char *name, int64_t start_ns, int64_t end_ns) {
    if (is_on(tracer)) add(tracer, cei_thread_id(), name, start_ns, end_ns);
}

void cei_tracer_add_for_gpu(cei_tracer *tracer, const char *name, int64_t start_ns,
                            int64_t end_ns) {
    if (is_on(tracer)) add(tracer, 0, name, start_ns, end_ns);
}

ce_zone cei_tracer_begin_zone(cei_tracer *tracer, const char *name) {
    return is_on(tracer) ? (ce_zone){tracer, name ? name : "unnamed", ce_time_now()} : (ce_zone){0};
}

void ce_zone_end(const ce_zone *zone) {
    if (zone && zone->tracer)
        cei_tracer_add(zone->tracer, zone->name, zone->start_ns, ce_time_now());
}

/* Times are in microseconds, and tracks count from 1. */
static void describe(const cei_tracer *tracer, cei_json *json) {
    cei_json_add(json, "{\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\","
                       "\"args\":{\"name\":\"Cadence\"}}");
    for (size_t i = 0; i < tracer->tracks.count; i++) {
        const char *role = tracer->tracks.items[i].role;
        cei_json_add(json,
                     ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%zu,\"name\":\"thread_name\",\"args\":{"
                     "\"name\":\"%s\"}}",
                     i + 1, role ? role : "other");
    }
    for (size_t i = 0; i < tracer->spans.count; i++) {
        const cei_trace_span *span =
            &tracer->spans.items[(tracer->oldest + i) % tracer->spans.count];
        cei_json_add(json,
                     ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%" PRIu32 ",\"ts\":%" PRId64
                     ".%03d,\"dur\":%" PRId64 ".%03d,\"name\":",
                     span->track + 1, span->start_ns / 1000, (int)(span->start_ns % 1000),
                     span->length_ns / 1000, (int)(span->length_ns % 1000));
        cei_json_add_string(json, span->name);
        cei_json_add(json, "}");
    }
    cei_json_add(json, "\n]}\n");
}

ce_result cei_tracer_save(cei_tracer *tracer, const char *path) {
    tracer->on = false;
    cei_json json = {.allocator = tracer->allocator};
    ce_mutex_lock(&tracer->mutex);
    describe(tracer, &json);
    const bool cut_short = tracer->out_of_memory;
    ce_mutex_unlock(&tracer->mutex);
    const ce_result result =
        json.result == CE_OK ? ce_file_write(path, json.text.items, json.text.count) : json.result;
    ce_free(tracer->allocator, json.text.items);
    return result == CE_OK && cut_short
               ? ce_fail(CE_ERROR_MEMORY, "the trace ends early: out of memory")
               : result;
}
