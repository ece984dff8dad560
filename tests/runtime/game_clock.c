#include "support/rig.h"

#define STEP_NS (10 * CE_MILLISECOND)

static struct script {
    ce_tick ticks[12];
    char order[16];
} script;

static ce_result note(void *letter, ce_tick *tick) {
    if (tick->index == 0) script.order[strlen(script.order)] = *(const char *)letter;
    return CE_OK;
}

static ce_result init(void *self, ce_context *context) {
    (void)self;
    CE_TRY(ce_service_attach(
        context, &(ce_service_desc){.order = -1, .self = "c", .step = note, .after_update = true},
        NULL));
    return ce_service_attach(context, &(ce_service_desc){.order = 1, .self = "a", .step = note},
                             NULL);
}

static ce_result update(void *self, ce_tick *tick) {
    (void)self;
    script.ticks[tick->index] = *tick;
    if (tick->index == 1) CE_TRY(ce_game_clock_set_paused(tick->context, true));
    if (tick->index == 3) CE_TRY(ce_game_clock_step(tick->context));
    if (tick->index == 5) CE_TRY(ce_game_clock_set_scale(tick->context, 1.0 / 3));
    if (tick->index == 6) CE_TRY(ce_game_clock_set_paused(tick->context, false));
    if (tick->index == 9) CE_TRY(ce_game_clock_set_scale(tick->context, 2));
    if (tick->index == 10) CE_TRY(ce_game_clock_set_scale(tick->context, -1));
    return note("b", tick);
}

static void the_delta_follows_the_pause_the_step_and_the_scale(void **state) {
    script = (struct script){0};
    assert_ok(rig_create(&(rig_desc){
        .runtime = {test_mode(state), {CE_TIMING_FIXED, STEP_NS}, CE_COUNT_OF(script.ticks)},
        .hooks = {.init_simulation = init, .update = update}}));
    rig.expects_complaints = true;
    assert_fails(ce_game_clock_step(rig.context), CE_ERROR_THREAD, "only simulation");
    assert_ok(ce_runtime_run(rig.runtime));
    assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 1);
    rig_destroy();

    const double steps[] = {1, 1, 0, 0, 1, 0, 0, 1.0 / 3, 1.0 / 3, 1.0 / 3, 2, 2};
    double time_ns = 0;
    for (size_t i = 0; i < CE_COUNT_OF(steps); i++) {
        const ce_tick *tick = &script.ticks[i];
        time_ns += steps[i] * STEP_NS;
        assert_near(tick->delta_seconds, steps[i] / 100, 1e-8);
        assert_near((double)tick->delta_ns, steps[i] * STEP_NS, 1);
        assert_near((double)tick->time_ns, time_ns, 1.01);
        assert_int_equal(tick->real_delta_ns, STEP_NS);
        assert_int_equal(tick->real_time_ns, (i + 1) * STEP_NS);
    }
    assert_string_equal(script.order, "abc");
}

static bool camera_glided;

static ce_result draw_with_an_old_previous_pose(void *self, ce_frame_writer *frame) {
    (void)self;
    ce_camera camera = ce_camera_screen();
    ce_camera_remember(&camera);
    camera.position.x += 5;
    const ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera});
    camera_glided = ce_pass_get_camera(pass)->has_previous;
    return CE_OK;
}

static void frames_of_a_paused_game_are_not_interpolated(void **state) {
    (void)state;
    script = (struct script){0};
    rig_begin(&(rig_desc){
        .runtime.timing = {CE_TIMING_FIXED, STEP_NS},
        .hooks = {.update = update, .prepare_render_frame = draw_with_an_old_previous_pose}});
    const bool runs[] = {true, true, false, false, true, false};
    for (size_t i = 0; i < CE_COUNT_OF(runs); i++) {
        rig_step(1);
        assert_int_equal(camera_glided, runs[i]);
    }
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(the_delta_follows_the_pause_the_step_and_the_scale),
        cmocka_unit_test(frames_of_a_paused_game_are_not_interpolated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
