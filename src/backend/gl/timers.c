/* Timestamps between the passes. They are read only after the draw's fence, so they never stall. */
#include "backend/gl/gl.h"

#include <ce/clock.h>

/* The two clocks drift apart slowly, and reading the GPU's makes a threaded driver catch up. */
enum {
    DRAWS_BETWEEN_CALIBRATIONS = 1024
};

/* Mesa's software rasterisers stamp a frame as its work is queued, not as it is done. */
static bool has_timers(const cei_gl *gl) {
    return !gl->in_software && !gl->api.es;
}

void cei_gl_timers_start(cei_gl *gl) {
    for (size_t i = 0; has_timers(gl) && i < CEI_GL_TIMED_FRAMES; i++)
        gl->api.GenQueries(CE_TIMED_PASS_LIMIT + 1, gl->timers.ring[i].queries);
}

void cei_gl_timers_stop(cei_gl *gl) {
    for (size_t i = 0; has_timers(gl) && i < CEI_GL_TIMED_FRAMES; i++)
        gl->api.DeleteQueries(CE_TIMED_PASS_LIMIT + 1, gl->timers.ring[i].queries);
    gl->timers.begun = gl->timers.taken = 0;
}

cei_gl_timer *cei_gl_timer_begin(cei_gl *gl, uint64_t serial) {
    cei_gl_timers *timers = &gl->timers;
    if (!has_timers(gl) || timers->begun - timers->taken == CEI_GL_TIMED_FRAMES) return NULL;
    if (timers->begun % DRAWS_BETWEEN_CALIBRATIONS == 0) {
        GLint64 gpu_now = 0;
        gl->api.GetInteger64v(GL_TIMESTAMP, &gpu_now);
        timers->offset_ns = (int64_t)((uint64_t)ce_time_now() - (uint64_t)gpu_now);
    }
    cei_gl_timer *timer = &timers->ring[timers->begun++ % CEI_GL_TIMED_FRAMES];
    timer->draw = gl->stream.progress.submitted + 1;
    timer->time.serial = serial;
    timer->time.start_ns = ce_time_now();
    timer->time.pass_count = 0;
    return timer;
}

void cei_gl_timer_mark(const cei_gl *gl, cei_gl_timer *timer, const char *label) {
    if (!timer || (label && timer->time.pass_count == CE_TIMED_PASS_LIMIT)) return;
    gl->api.QueryCounter(timer->queries[timer->time.pass_count], GL_TIMESTAMP);
    if (!label) return;
    ce_pass_time *pass = &timer->time.passes[timer->time.pass_count++];
    ce_copy_name(pass->label, sizeof pass->label, label);
}

/* Returns false for stamps that cannot be true, as after the GPU was reset or slept. */
static bool read_timer(const cei_gl *gl, const cei_gl_timer *timer, ce_gpu_time *time) {
    *time = timer->time;
    const int64_t longest = ce_time_now() - time->start_ns;
    GLuint64 stamps[CE_TIMED_PASS_LIMIT + 1] = {0};
    for (size_t i = 0; i <= time->pass_count; i++) {
        gl->api.GetQueryObjectui64v(timer->queries[i], GL_QUERY_RESULT, &stamps[i]);
        if (i == 0) continue;
        if (stamps[i] < stamps[i - 1] || stamps[i] - stamps[0] > (uint64_t)longest) return false;
        time->passes[i - 1].ns = (int64_t)(stamps[i] - stamps[i - 1]);
    }
    time->total_ns = (int64_t)(stamps[time->pass_count] - stamps[0]);
    const uint64_t delay = stamps[0] + (uint64_t)gl->timers.offset_ns - (uint64_t)time->start_ns;
    if (delay <= (uint64_t)(longest - time->total_ns)) time->start_ns += (int64_t)delay;
    return true;
}

bool cei_gl_take_time(void *self, ce_gpu_time *time) {
    cei_gl *gl = self;
    cei_gl_timers *timers = &gl->timers;
    while (timers->taken < timers->begun) {
        const cei_gl_timer *timer = &timers->ring[timers->taken % CEI_GL_TIMED_FRAMES];
        GLint available = GL_FALSE;
        if (timer->draw <= gl->stream.progress.completed)
            gl->api.GetQueryObjectiv(timer->queries[timer->time.pass_count],
                                     GL_QUERY_RESULT_AVAILABLE, &available);
        if (!available) return false;
        timers->taken++;
        if (read_timer(gl, timer, time)) return true;
    }
    return false;
}
