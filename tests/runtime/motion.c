/* A sprite moves at a steady speed in 60 Hz steps. What is drawn must keep that speed at any
 * refresh rate. Time is the test's own throughout. */
#include "support/rig.h"

#include <math.h>

#define STEP_NS INT64_C(16666667)
#define SHORT_STEP_NS INT64_C(3000000)
#define SPEED 600.0
#define DURATION_NS (CE_SECOND / 2)

static const double rates[] = {30, 59.94, 75, 144, 240};

typedef struct scene {
    _Atomic int64_t now;
    int64_t period_ns, update_ns;
    bool waits; /* An update waits for the clock to move, and does not move it. */
    atomic_int updates_begun;
    ce_texture texture;
    float x, previous_x;

    int64_t refresh_ns;             /* The one being drawn for. */
    double least_delay, most_delay; /* In seconds behind the true position. */
    int samples;
} scene;

static int64_t read_clock(void *self) {
    return ((scene *)self)->now;
}

static void next_refresh(void *self, int64_t step_ns) {
    (void)step_ns;
    scene *s = self;
    s->now = s->refresh_ns = (s->now / s->period_ns + 1) * s->period_ns;
}

static ce_result update(void *self, ce_tick *tick) {
    scene *s = self;
    s->previous_x = s->x;
    s->x = (float)(SPEED * (double)tick->time_ns / CE_SECOND);
    const int64_t end = s->now + s->update_ns;
    s->updates_begun++;
    if (s->waits) {
        test_await(s->now >= end || !ce_runtime_is_running(rig.runtime));
    } else {
        s->now = end;
    }
    return CE_OK;
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    const scene *s = self;
    ce_sprite sprite = ce_sprite_at(s->texture, (ce_vec2){s->x, 0});
    ce_sprite_moved_from(&sprite, (ce_vec2){s->previous_x, 0});
    return ce_draw_sprite(ce_frame_begin_pass(frame, NULL), &sprite);
}

static void measure(void *self, const ce_frame_view *frame) {
    scene *s = self;
    if (frame->pass_count == 0) return;
    const ce_quad *quad = ce_batch_records(&frame->passes[0].batches[0]);
    const ce_quad_motion *motion = (const void *)(quad + 1);
    const double x = quad->position.x + (1 - frame->fraction) * motion->back_position.x;
    const double delay = (double)s->refresh_ns / CE_SECOND - x / SPEED;
    s->least_delay = fmin(s->least_delay, delay);
    s->most_delay = fmax(s->most_delay, delay);
    s->samples++;
}

static void begin(scene *s, ce_run_mode mode) {
    s->least_delay = INFINITY;
    rig_begin(&(rig_desc){.context.clock = {read_clock, s->waits ? NULL : next_refresh, s},
                          .runtime = {.mode = mode, .timing.mode = CE_TIMING_FIXED},
                          .hooks = {.update = update, .prepare_render_frame = prepare},
                          .game = s,
                          .on_draw = measure});
    s->texture = rig_texture(1, 1, ce_color_hex(0));
}

/* A constant delay is a constant velocity. Ten microseconds are 0.006 of a pixel. */
static void end(const scene *s, int64_t delay_ns) {
    rig_end();
    assert_true(s->samples >= 12);
    assert_near(s->least_delay, (double)delay_ns / CE_SECOND, 1e-5);
    assert_near(s->most_delay, (double)delay_ns / CE_SECOND, 1e-5);
}

static void velocity_is_constant_on_the_manual_clock(void **state) {
    for (size_t i = 0; i < 2 * CE_COUNT_OF(rates); i++) {
        scene s = {.period_ns = llround(CE_SECOND / rates[i / 2]),
                   .update_ns = i % 2 ? 5 * CE_MILLISECOND : 0};
        begin(&s, test_mode(state));
        while (s.now < DURATION_NS) rig_step(1);
        end(&s, STEP_NS);
    }
}

/* The worker is not in lockstep here: platform draws while an update is under way, and each frame
 * arrives 5 ms after its step. The test moves the clock from one event to the next. */
static void velocity_is_constant_when_frames_arrive_late(void **state) {
    (void)state;
    for (size_t i = 0; i < CE_COUNT_OF(rates); i++) {
        scene s = {.period_ns = llround(CE_SECOND / rates[i]),
                   .update_ns = 5 * CE_MILLISECOND,
                   .waits = true};
        begin(&s, CE_RUN_CONCURRENT);
        s.refresh_ns = s.period_ns;
        for (int event = 2; s.now < DURATION_NS; event++) {
            const int step = event / 2;
            const int64_t time = step * STEP_NS + (event % 2 ? s.update_ns : 0);
            for (; s.refresh_ns < time; s.refresh_ns += s.period_ns) {
                s.now = s.refresh_ns;
                rig_step(1);
            }
            s.now = time;
            test_await(s.updates_begun == step);
            test_await(event % 2 == 0 ||
                       ce_runtime_get_stats(rig.runtime).frames_published == (uint64_t)step);
        }
        end(&s, STEP_NS + s.update_ns);
    }
}

/* Vsync holds platform in `present` until the refresh, while the worker goes on with its steps. */
static ce_result wait_for_refresh(void *self, const char *name) {
    scene *s = self;
    if (strcmp(name, "present") != 0) return CE_OK;
    s->refresh_ns += s->period_ns;
    for (int64_t step = s->now / SHORT_STEP_NS + 1; step * SHORT_STEP_NS <= s->refresh_ns; step++) {
        s->now = step * SHORT_STEP_NS;
        ce_stats stats;
        test_await((stats = ce_runtime_get_stats(rig.runtime),
                    stats.frames_published + stats.frames_skipped == (uint64_t)step));
    }
    s->now = s->refresh_ns;
    return CE_OK;
}

static void velocity_is_constant_with_many_steps_to_a_refresh(void **state) {
    (void)state;
    scene s = {.period_ns = STEP_NS, .least_delay = INFINITY};
    rig_begin(&(rig_desc){.context.clock = {read_clock, NULL, &s},
                          .runtime = {CE_RUN_CONCURRENT, {CE_TIMING_FIXED, SHORT_STEP_NS}},
                          .hooks = {.update = update, .prepare_render_frame = prepare},
                          .game = &s,
                          .on_call = wait_for_refresh,
                          .on_draw = measure});
    s.texture = rig_texture(1, 1, ce_color_hex(0));
    rig_step(30);
    end(&s, SHORT_STEP_NS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(velocity_is_constant_on_the_manual_clock),
        cmocka_unit_test(velocity_is_constant_when_frames_arrive_late),
        cmocka_unit_test(velocity_is_constant_with_many_steps_to_a_refresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
