#include "profile/profiler.h"

#include <ce/clock.h>

#include "profile/verdict.h"

#include <string.h>

enum {
    FEWEST_RECENT = 8
};

void cei_profiler_init(cei_profiler *profiler, cei_tracer *tracer, const cei_problems *problems,
                       bool concurrent) {
    ce_mutex_init(&profiler->mutex);
    profiler->tracer = tracer;
    profiler->problems = problems;
    profiler->concurrent = concurrent;
}

void cei_profiler_deinit(cei_profiler *profiler) {
    ce_mutex_deinit(&profiler->mutex);
}

typedef union counters {
    ce_stats stats;
    uint64_t each[sizeof(ce_stats) / sizeof(uint64_t)];
} counters;

void cei_profiler_count(cei_profiler *profiler, const ce_stats *counts) {
    const counters added = {*counts};
    ce_mutex_lock(&profiler->mutex);
    counters sums = {profiler->stats};
    for (size_t i = 0; i < CE_COUNT_OF(sums.each); i++) sums.each[i] += added.each[i];
    profiler->stats = sums.stats;
    ce_mutex_unlock(&profiler->mutex);
}

void cei_profiler_set_live_resources(cei_profiler *profiler, uint64_t count) {
    ce_mutex_lock(&profiler->mutex);
    profiler->stats.live_resources = count;
    ce_mutex_unlock(&profiler->mutex);
}

ce_stats cei_profiler_get_stats(cei_profiler *profiler) {
    ce_mutex_lock(&profiler->mutex);
    ce_stats stats = profiler->stats;
    ce_mutex_unlock(&profiler->mutex);
    stats.problems = profiler->problems->count;
    return stats;
}

ce_span cei_profiler_end_span(cei_profiler *profiler, const char *name, int64_t start_ns) {
    const int64_t now = ce_time_now();
    cei_tracer_add(profiler->tracer, name, start_ns, now);
    return (ce_span){start_ns, now - start_ns};
}

static int64_t end_of(ce_span span) {
    return span.start_ns + span.length_ns;
}

int64_t cei_frame_time(const ce_frame_times *times, ce_measure measure) {
    const int64_t all[CE_MEASURE_COUNT] = {
        [CE_MEASURE_FRAME] = times->interval_ns ? times->interval_ns : -1,
        [CE_MEASURE_UPDATE] = times->update.length_ns,
        [CE_MEASURE_PREPARE] = times->prepare.length_ns,
        [CE_MEASURE_SUBMIT] = times->submit.length_ns - times->fence_wait.length_ns,
        [CE_MEASURE_PLATFORM] = times->platform_ns,
        [CE_MEASURE_FENCE_WAIT] = times->fence_wait.length_ns,
        [CE_MEASURE_PRESENT] = times->present.length_ns,
        [CE_MEASURE_GPU] = times->gpu.start_ns ? times->gpu.length_ns : -1,
        [CE_MEASURE_INPUT_AGE] = times->input_ns ? end_of(times->present) - times->input_ns : -1};
    return all[measure];
}

static size_t kept_frames(const cei_profiler *profiler) {
    return profiler->frames < CE_TIMELINE_LENGTH ? (size_t)profiler->frames : CE_TIMELINE_LENGTH;
}

/* The latest has an age of 0. */
static ce_frame_times *frame_of_age(cei_profiler *profiler, size_t age) {
    return &profiler->timeline[(profiler->frames - 1 - age) % CE_TIMELINE_LENGTH];
}

void cei_profiler_add(cei_profiler *profiler, ce_measure measure, int64_t ns) {
    ce_mutex_lock(&profiler->mutex);
    cei_histogram_add(&profiler->run[measure], ns);
    ce_mutex_unlock(&profiler->mutex);
}

void cei_profiler_add_platform_work(cei_profiler *profiler, int64_t ns) {
    ce_mutex_lock(&profiler->mutex);
    profiler->platform_ns += ns;
    ce_mutex_unlock(&profiler->mutex);
}

void cei_profiler_add_redraw(cei_profiler *profiler) {
    ce_mutex_lock(&profiler->mutex);
    profiler->redraws++;
    ce_mutex_unlock(&profiler->mutex);
}

void cei_profiler_add_frame(cei_profiler *profiler, ce_frame_times times, int64_t refresh_ns) {
    static const ce_measure measures[] = {CE_MEASURE_FRAME,   CE_MEASURE_PLATFORM,
                                          CE_MEASURE_SUBMIT,  CE_MEASURE_FENCE_WAIT,
                                          CE_MEASURE_PRESENT, CE_MEASURE_INPUT_AGE};
    ce_mutex_lock(&profiler->mutex);
    if (profiler->frames > 0)
        times.interval_ns = end_of(times.present) - end_of(frame_of_age(profiler, 0)->present);
    times.platform_ns = profiler->platform_ns;
    times.redraws = profiler->redraws;
    profiler->platform_ns = 0;
    profiler->redraws = 0;
    profiler->timeline[profiler->frames++ % CE_TIMELINE_LENGTH] = times;
    profiler->refresh_ns = refresh_ns;
    for (size_t i = 0; i < CE_COUNT_OF(measures); i++) {
        const int64_t ns = cei_frame_time(&times, measures[i]);
        if (ns >= 0) cei_histogram_add(&profiler->run[measures[i]], ns);
    }
    ce_mutex_unlock(&profiler->mutex);
}

static void add_passes(cei_profiler *profiler, const ce_gpu_time *time) {
    int64_t sums[CE_TIMED_PASS_LIMIT] = {0};
    bool seen[CE_TIMED_PASS_LIMIT] = {0};
    for (size_t i = 0; i < time->pass_count; i++) {
        size_t place = 0;
        while (place < profiler->pass_count &&
               strcmp(profiler->passes[place].label, time->passes[i].label) != 0)
            place++;
        if (place == CE_TIMED_PASS_LIMIT) continue;
        if (place == profiler->pass_count)
            memcpy(profiler->passes[profiler->pass_count++].label, time->passes[i].label,
                   sizeof time->passes[i].label);
        sums[place] += time->passes[i].ns;
        seen[place] = true;
    }
    for (size_t i = 0; i < profiler->pass_count; i++) {
        if (seen[i]) cei_histogram_add(&profiler->passes[i].time, sums[i]);
    }
}

void cei_profiler_add_gpu(cei_profiler *profiler, const ce_gpu_time *time) {
    ce_mutex_lock(&profiler->mutex);
    cei_histogram_add(&profiler->run[CE_MEASURE_GPU], time->total_ns);
    add_passes(profiler, time);
    for (size_t age = 0;
         age < kept_frames(profiler) && frame_of_age(profiler, age)->serial >= time->serial;
         age++) {
        ce_frame_times *frame = frame_of_age(profiler, age);
        if (frame->serial == time->serial && !frame->gpu.start_ns)
            frame->gpu = (ce_span){time->start_ns, time->total_ns};
    }
    ce_mutex_unlock(&profiler->mutex);

    /* The start is an estimate, and spans that overlap on one track are no valid trace. */
    int64_t *end = &profiler->gpu_traced_ns;
    if (*end < time->start_ns) *end = time->start_ns;
    for (size_t i = 0; i < time->pass_count; *end += time->passes[i++].ns)
        cei_tracer_add_for_gpu(profiler->tracer, time->passes[i].label, *end,
                               *end + time->passes[i].ns);
}

static ce_spread recent_spread(cei_profiler *profiler, ce_measure measure) {
    cei_histogram recent = {0};
    for (size_t age = 0; age < kept_frames(profiler); age++) {
        const ce_frame_times *frame = frame_of_age(profiler, age);
        if (age >= FEWEST_RECENT &&
            frame_of_age(profiler, 0)->present.start_ns - frame->present.start_ns >= CE_SECOND)
            break;
        const int64_t ns = cei_frame_time(frame, measure);
        if (ns >= 0) cei_histogram_add(&recent, ns);
    }
    return cei_histogram_spread(&recent);
}

static bool redrew_lately(cei_profiler *profiler) {
    uint64_t redraws = 0;
    for (size_t age = 0; age < kept_frames(profiler) && age < FEWEST_RECENT; age++)
        redraws += frame_of_age(profiler, age)->redraws;
    return redraws > 0;
}

void cei_profiler_get(cei_profiler *profiler, ce_profile *profile) {
    memset(profile, 0, sizeof *profile);
    ce_mutex_lock(&profiler->mutex);
    for (int i = 0; i < CE_MEASURE_COUNT; i++) {
        profile->run[i] = cei_histogram_spread(&profiler->run[i]);
        profile->recent[i] = recent_spread(profiler, (ce_measure)i);
    }
    profile->bottleneck = cei_verdict(profile->recent, profiler->concurrent, profiler->refresh_ns,
                                      redrew_lately(profiler));
    profile->pass_count = profiler->pass_count;
    for (size_t i = 0; i < profiler->pass_count; i++) {
        memcpy(profile->passes[i].label, profiler->passes[i].label,
               sizeof profile->passes[i].label);
        profile->passes[i].time = cei_histogram_spread(&profiler->passes[i].time);
    }
    ce_mutex_unlock(&profiler->mutex);
}

size_t cei_profiler_get_timeline(cei_profiler *profiler, ce_frame_times *frames, size_t capacity) {
    ce_mutex_lock(&profiler->mutex);
    const size_t count = capacity < kept_frames(profiler) ? capacity : kept_frames(profiler);
    for (size_t i = 0; i < count; i++) frames[i] = *frame_of_age(profiler, count - 1 - i);
    ce_mutex_unlock(&profiler->mutex);
    return count;
}

const char *ce_measure_name(ce_measure measure) {
    static const char *const names[CE_MEASURE_COUNT] = {"frame",    "update", "prepare",
                                                        "platform", "submit", "fence_wait",
                                                        "present",  "gpu",    "input_age"};
    return (unsigned)measure < CE_MEASURE_COUNT ? names[measure] : "unknown";
}

const char *ce_bottleneck_name(ce_bottleneck bottleneck) {
    static const char *const names[] = {"unknown", "simulation", "platform work", "submission",
                                        "the GPU", "vsync",      "pacing"};
    return names[(unsigned)bottleneck < CE_COUNT_OF(names) ? bottleneck : CE_BOUND_UNKNOWN];
}
