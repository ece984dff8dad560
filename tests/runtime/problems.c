/* A problem is counted and logged once, and the game goes on, unless the context is strict. */
#include "support/rig.h"

static ce_result report_a_drifting_value(void *game, ce_tick *tick) {
    (void)game;
    const double speed = -0.25 * (double)tick->index * 1e5 + 3;
    ce_report_problem(tick->context, ce_fail(CE_ERROR_ARGUMENT, "the hero's speed is %g", speed));
    return CE_OK;
}

static void a_problem_is_counted_each_time_and_logged_once(void **state) {
    rig_begin(
        &(rig_desc){.runtime.mode = test_mode(state), .hooks.update = report_a_drifting_value});
    rig.expects_complaints = true;
    rig_step(100);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 100);
    assert_int_equal(rig.complaints, 1);
    rig_end();
}

static void names_tell_problems_apart_up_to_a_limit(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    rig.expects_complaints = true;
    for (int i = 0; i < 2000; i++) {
        assert_ok(ce_report_problem(
            rig.context, ce_fail(CE_ERROR_FORMAT, "the game's 'level%d.tmx' is damaged", i / 2)));
        assert_int_equal(rig.complaints, i / 2 < 256 ? i / 2 + 1 : 257);
    }
    assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 2000);
    rig_end();
}

static void success_and_a_lack_of_memory_are_no_problems(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    assert_ok(ce_report_problem(rig.context, CE_OK));
    assert_fails(ce_report_problem(rig.context, ce_fail(CE_ERROR_MEMORY, "no room")),
                 CE_ERROR_MEMORY, "no room");
    assert_int_equal(ce_runtime_get_stats(rig.runtime).problems, 0);
    rig_end();
}

static void a_strict_run_fails_even_if_the_result_is_ignored(void **state) {
    assert_ok(rig_create(&(rig_desc){.context.strict = true,
                                     .runtime = {test_mode(state), .tick_limit = 9},
                                     .hooks.update = report_a_drifting_value}));
    assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_ARGUMENT,
                 "strict mode: the hero's speed is 3");
    assert_int_equal(ce_runtime_get_stats(rig.runtime).updates, 1);
    rig_destroy();
}

static ce_result report_at_the_end(void *game, ce_context *context) {
    (void)game;
    ce_report_problem(context, ce_fail(CE_ERROR_IO, "the disk is full"));
    return CE_OK;
}

static void a_strict_run_fails_on_a_problem_in_its_cleanup(void **state) {
    (void)state;
    assert_ok(rig_create(&(rig_desc){.context.strict = true,
                                     .runtime.tick_limit = 1,
                                     .hooks.deinit_platform = report_at_the_end}));
    assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_IO, "the disk is full");
    rig_destroy();
}

static ce_result skip_a_draw(void *game, ce_frame_writer *frame) {
    (void)game;
    ce_pass_skip_draw(ce_frame_begin_pass(frame, NULL), ce_fail(CE_ERROR_FORMAT, "a bad tile"));
    return CE_OK;
}

static void a_skipped_draw_is_counted_or_fails_a_strict_frame(void **state) {
    (void)state;
    rig_desc desc = {.runtime.tick_limit = 3, .hooks.prepare_render_frame = skip_a_draw};
    assert_ok(rig_create(&desc));
    rig.expects_complaints = true;
    assert_ok(ce_runtime_run(rig.runtime));
    assert_int_equal(ce_runtime_get_stats(rig.runtime).draws_skipped, 3);
    assert_int_equal(rig.complaints, 1);
    rig_destroy();

    desc.context.strict = true;
    assert_ok(rig_create(&desc));
    assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_FORMAT, "prepare_render_frame: a bad tile");
    rig_destroy();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(a_problem_is_counted_each_time_and_logged_once),
        cmocka_unit_test(names_tell_problems_apart_up_to_a_limit),
        cmocka_unit_test(success_and_a_lack_of_memory_are_no_problems),
        in_both_modes(a_strict_run_fails_even_if_the_result_is_ignored),
        cmocka_unit_test(a_strict_run_fails_on_a_problem_in_its_cleanup),
        cmocka_unit_test(a_skipped_draw_is_counted_or_fails_a_strict_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
