/* Each part of a real run is made slow in turn, and the profile must say which. */
#include "support/rig.h"

#include <GL/glcorearb.h>

#define REFRESH_NS INT64_C(16666667)

static _Atomic int64_t now;
static const char *slow;
static bool waits_for_refresh;

int64_t
__wrap_ce_time_now(void) { // NOLINT(bugprone-reserved-identifier): the linker's name for --wrap.
    return now;
}

static ce_result spend(void *self, const char *part) {
    (void)self;
    if (strcmp(part, slow) == 0) now += 40 * CE_MILLISECOND;
    if (strcmp(part, "update") == 0 || strcmp(part, "draw") == 0) now += CE_MILLISECOND;
    if (strcmp(part, "present") == 0 && waits_for_refresh) now += REFRESH_NS - now % REFRESH_NS;
    return CE_OK;
}

static ce_result update(void *self, ce_tick *tick) {
    (void)tick;
    return spend(self, "update");
}

static ce_result prepare(void *self, ce_frame_writer *frame) {
    (void)frame;
    return spend(self, "prepare");
}

static ce_result maintain(void *self, ce_context *context) {
    (void)context;
    return spend(self, "maintenance");
}

static PFNGLCLIENTWAITSYNCPROC real_wait;

/* A slow GPU has never finished when it is only asked. */
static GLenum APIENTRY wait_for_fence(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    if (timeout == 0 && strcmp(slow, "fence") == 0) return GL_TIMEOUT_EXPIRED;
    if (timeout > 0) spend(NULL, "fence");
    return real_wait(fence, flags, timeout);
}

static ce_graphics_function replace_wait(const char *name, ce_graphics_function real) {
    if (strcmp(name, "glClientWaitSync") != 0) return real;
    real_wait = (PFNGLCLIENTWAITSYNCPROC)real;
    return (ce_graphics_function)wait_for_fence;
}

static void advance_nothing(void *self, int64_t step_ns) {
    (void)self, (void)step_ns;
    now += 1;
}

static ce_profile profile_with(const char *slow_part, ce_run_mode mode, bool vsync) {
    now = CE_SECOND;
    slow = slow_part;
    waits_for_refresh = vsync;
    rig_begin(&(rig_desc){.opengl = true,
                          .context.clock = {rig_real_time, vsync ? NULL : advance_nothing},
                          .runtime.mode = mode,
                          .hooks = {.update = update, .prepare_render_frame = prepare},
                          .on_call = spend,
                          .replace_gl = replace_wait});
    assert_ok(ce_service_attach(rig.context, &(ce_service_desc){.maintain = maintain}, NULL));
    for (int i = 0; i < 40; i++) {
        spend(NULL, "the host's rest");
        rig_step(1);
    }
    ce_profile profile;
    assert_ok(ce_runtime_get_profile(rig.runtime, &profile));
    rig_end();
    return profile;
}

static const struct {
    const char *part;
    ce_measure measure;
    ce_bottleneck verdict;
} cases[] = {{"update", CE_MEASURE_UPDATE, CE_BOUND_SIMULATION},
             {"prepare", CE_MEASURE_PREPARE, CE_BOUND_SIMULATION},
             {"draw", CE_MEASURE_SUBMIT, CE_BOUND_SUBMISSION},
             {"fence", CE_MEASURE_FENCE_WAIT, CE_BOUND_GPU},
             {"present", CE_MEASURE_PRESENT, CE_BOUND_GPU},
             {"poll", CE_MEASURE_PLATFORM, CE_BOUND_PLATFORM},
             {"maintenance", CE_MEASURE_PLATFORM, CE_BOUND_PLATFORM}};

static void the_slow_part_is_measured_and_named(void **state) {
    assert_int_equal(profile_with("the host's rest", test_mode(state), false).bottleneck,
                     CE_BOUND_PACING);
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        const ce_profile profile = profile_with(cases[i].part, test_mode(state), false);
        assert_int_equal(profile.bottleneck, cases[i].verdict);
        assert_near(profile.recent[CE_MEASURE_FRAME].mean_ns, 42e6, 10);
        assert_near(profile.recent[CE_MEASURE_INPUT_AGE].mean_ns, 42e6, 10);
        assert_in_range(profile.recent[CE_MEASURE_FRAME].count, 23, 25);
        assert_int_equal(profile.run[CE_MEASURE_FRAME].count, 39);
        for (ce_measure measure = CE_MEASURE_UPDATE; measure <= CE_MEASURE_PRESENT; measure++)
            assert_near(profile.run[measure].median_ns,
                        measure == cases[i].measure ? 40.5e6 : 0.5e6, 1.2e6);
    }
}

static void under_vsync_it_is_named_too_and_else_vsync_is(void **state) {
    (void)state;
    assert_int_equal(profile_with("nothing", CE_RUN_SEQUENTIAL, true).bottleneck, CE_BOUND_VSYNC);
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++)
        assert_int_equal(profile_with(cases[i].part, CE_RUN_SEQUENTIAL, true).bottleneck,
                         cases[i].verdict);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(the_slow_part_is_measured_and_named),
        cmocka_unit_test(under_vsync_it_is_named_too_and_else_vsync_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
