/* A problem is counted and logged once, and the game goes on, unless the context is strict. */
#include "context/context.h"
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

static ce_result fail_with(void *code, ce_context *context) {
    (void)context;
    return ce_fail(*(ce_result *)code, "the job went wrong");
}

static ce_result submit_a_failing_job(void *code, ce_context *context) {
    return ce_job_submit(context, (ce_group){0}, &(ce_work){fail_with, code}, NULL);
}

static void a_job_that_nobody_waits_for_ends_the_run_unless_content_is_to_blame(void **state) {
    ce_result codes[] = {CE_ERROR_IO,     CE_ERROR_FORMAT, CE_ERROR_NOT_FOUND,    CE_ERROR_LIMIT,
                         CE_ERROR_FAILED, CE_ERROR_MEMORY, CE_ERROR_STALE_HANDLE, CE_ERROR_THREAD};
    for (size_t i = 0; i < 2 * CE_COUNT_OF(codes); i++) {
        const bool strict = i % 2, survives = i / 2 < 4 && !strict;
        assert_ok(rig_create(&(rig_desc){.context.strict = strict,
                                         .runtime = {test_mode(state), .tick_limit = 3},
                                         .hooks.init_simulation = submit_a_failing_job,
                                         .game = &codes[i / 2]}));
        rig.expects_complaints = true;
        assert_int_equal(ce_runtime_run(rig.runtime), survives ? CE_OK : codes[i / 2]);
        if (survives) assert_int_equal(rig.complaints, 1);
        rig_destroy();
    }
}

static ce_result refuse_fullscreen(void *titles, const char *name) {
    *(int *)titles += strcmp(name, "set_title") == 0;
    return strcmp(name, "set_fullscreen") == 0 ? ce_fail(CE_ERROR_PLATFORM, "no monitor") : CE_OK;
}

static void the_game_goes_on_without_a_setting_that_the_display_refuses(void **state) {
    (void)state;
    int titles = 0;
    rig_begin(&(rig_desc){.game = &titles, .on_call = refuse_fullscreen});
    rig.expects_complaints = true;
    assert_ok(ce_window_set_fullscreen(rig.context, true));
    rig_step(2);
    assert_ok(ce_window_set_title(rig.context, "still here"));
    rig_step(1);
    assert_int_equal(titles, 1);
    assert_int_equal(rig.complaints, 1);
    rig_end();
}

static bool (*real_hurry)(void *self);
static int hurries;

/* For the waiting thread, this is what a suspension of the whole process looks like. */
static bool hurry_after_a_suspension(void *context) {
    if (hurries++ > 0) return real_hurry(context);
    ce_time_sleep(5 * CE_SECOND + 200 * CE_MILLISECOND);
    return true;
}

static ce_result overfill_the_queue(void *canvas, ce_tick *tick) {
    static uint8_t pixels[16 * 16 * 4];
    for (int i = 0; i < (tick->index > 0 ? 3 : 0); i++)
        CE_TRY(ce_texture_update(tick->context, *(ce_texture *)canvas, 0, 0,
                                 &(ce_image){16, 16, pixels}));
    return CE_OK;
}

static void a_suspension_does_not_use_up_the_wait_for_room_to_upload(void **state) {
    (void)state;
    ce_texture canvas;
    rig_begin(&(rig_desc){.context.upload_limit = 1500,
                          .runtime.mode = CE_RUN_CONCURRENT,
                          .hooks.update = overfill_the_queue,
                          .game = &canvas});
    canvas = rig_texture(16, 16, ce_color_hex(0));
    rig_step(1); /* Once there is a frame, updates wait for the next. */
    real_hurry = rig.context->resources.hurry;
    rig.context->resources.hurry = hurry_after_a_suspension;
    rig_step(1);
    assert_true(hurries > 1);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(a_problem_is_counted_each_time_and_logged_once),
        cmocka_unit_test(names_tell_problems_apart_up_to_a_limit),
        cmocka_unit_test(success_and_a_lack_of_memory_are_no_problems),
        in_both_modes(a_strict_run_fails_even_if_the_result_is_ignored),
        cmocka_unit_test(a_strict_run_fails_on_a_problem_in_its_cleanup),
        cmocka_unit_test(a_skipped_draw_is_counted_or_fails_a_strict_frame),
        in_both_modes(a_job_that_nobody_waits_for_ends_the_run_unless_content_is_to_blame),
        cmocka_unit_test(the_game_goes_on_without_a_setting_that_the_display_refuses),
        cmocka_unit_test(a_suspension_does_not_use_up_the_wait_for_room_to_upload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
