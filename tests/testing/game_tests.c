/* The calls of <ce/testing.h>, used as a game's tests use them. */
#include "support/rig.h"
#include "support/scratch.h"
#include "testing/log.h"

#include <ce/testing.h>

static struct game {
    int updates, quits_at, fails_at, cleanups;
    float x;
    ce_color color;
    const ce_input *input;
    char typed[32];
    ce_tick last;
} game;

static ce_test test;

static ce_result update(void *self, ce_tick *tick) {
    if (game.updates + 1 == game.quits_at) {
        ce_tick_stop(tick);
        ce_time_sleep(30 * CE_MILLISECOND); /* The test must wait for the rest of the update. */
    }
    if (++game.updates == game.fails_at)
        ce_report_problem(tick->context, ce_fail(CE_ERROR_FORMAT, "the level has no exit"));
    if (ce_key_held(tick->input, CE_KEY_RIGHT)) game.x++;
    size_t count = 0;
    const ce_event *events = ce_input_events(tick->input, &count);
    for (size_t i = 0; i < count; i++) {
        const size_t used = strlen(game.typed);
        if (events[i].type == CE_EVENT_TEXT)
            snprintf(game.typed + used, sizeof game.typed - used, "%X ", events[i].character);
    }
    game.input = tick->input;
    game.last = *tick;
    return CE_OK;
}

static ce_result draw(void *self, ce_frame_writer *frame) {
    const ce_shape_style style = {game.color, .moved = {1, 0}};
    return ce_draw_rectangle(ce_frame_begin_pass(frame, NULL), (ce_rect){game.x, 10, 4, 6}, &style);
}

static ce_result clean_up(void *self, ce_context *context) {
    game.cleanups++;
    return CE_OK;
}

static const ce_game_vtable hooks = {
    .update = update, .prepare_render_frame = draw, .deinit_simulation = clean_up};

static ce_result begin(ce_backend backend, ce_run_mode mode, char *flag) {
    game = (struct game){.color = {200, 100, 50, 255}};
    test = (ce_test){0};
    ce_app_desc app = logged_app(backend, mode);
    app.runtime.timing.mode = CE_TIMING_FIXED;
    return ce_test_begin(&test, flag ? 2 : 1, (char *[]){"test", flag}, &app, &hooks, NULL);
}

static bool exists(const char *name) {
    return ce_file_get_stamp(test_scratch_path(name).text) != 0;
}

static void steps_are_exact(void **state) {
    assert_ok(begin(CE_BACKEND_NULL, test_mode(state), NULL));
    assert_int_equal(game.updates, 0);
    for (int count = 0, total = 0; count < 20; count++) {
        ce_test_press(&test, CE_KEY_RIGHT);
        ce_test_step(&test, count);
        ce_test_release(&test, CE_KEY_RIGHT);
        ce_test_step(&test, 1);
        total += count;
        assert_near(game.x, total, 0);
        assert_int_equal(game.updates, total + count + 1);
    }
    assert_int_equal(game.last.time_ns, game.updates * game.last.delta_ns);
    assert_int_equal(ce_test_end(&test), 0);
    assert_int_equal(game.cleanups, 1);
    assert_string_equal(logged.text, "");
}

static void every_device_can_be_worked(void **state) {
    assert_ok(begin(CE_BACKEND_NULL, CE_RUN_SEQUENTIAL, NULL));
    assert_ok(ce_window_set_content_scale(test.context, 2));
    ce_test_step(&test, 1);
    const ce_control controls[] = {
        CE_EITHER_ALT,        CE_BUTTON_RIGHT,       CE_WHEEL_DOWN,        CE_PAD_SOUTH,
        CE_PAD_RIGHT_TRIGGER, CE_PAD_RIGHT_STICK_UP, CE_PAD_LEFT_STICK_UP, CE_PAD_LEFT_STICK_RIGHT};
    for (size_t i = 0; i < CE_COUNT_OF(controls); i++) ce_test_press(&test, controls[i]);
    ce_test_move_pointer(&test, (ce_vec2){10, 20});
    ce_test_type(&test, "aé狐\n");
    test.pad = 1;
    ce_test_tap(&test, CE_PAD_START);
    ce_test_move_axis(&test, CE_AXIS_LEFT_STICK, (ce_vec2){-1, 0});
    ce_test_step(&test, 1);
    const ce_input *input = game.input;
    assert_true(ce_key_held(input, CE_KEY_LEFT_ALT) && ce_button_held(input, CE_BUTTON_RIGHT));
    assert_near(ce_wheel_delta(input).y, -1, 0);
    assert_true(ce_pad_held(input, 1, CE_PAD_SOUTH) && ce_pad_held(input, 1, CE_PAD_RIGHT_TRIGGER));
    assert_near(ce_pad_position(input, 1, CE_AXIS_LEFT_STICK).x, 0.7071, 1e-3);
    assert_near(ce_pad_position(input, 1, CE_AXIS_LEFT_STICK).y, -0.7071, 1e-3);
    assert_near(ce_pad_position(input, 1, CE_AXIS_RIGHT_STICK).y, -1, 0);
    assert_true(ce_pad_released(input, 2, CE_PAD_START) && !ce_pad_pressed(input, 1, CE_PAD_START));
    assert_near(ce_pad_position(input, 2, CE_AXIS_LEFT_STICK).x, -1, 0);
    assert_near(ce_pointer_position(input).y, 20, 0);
    assert_string_equal(game.typed, "61 E9 72D0 ");
    assert_true(ce_key_released(input, CE_KEY_ENTER));

    test.pad = 0;
    ce_test_release(&test, CE_PAD_LEFT_STICK_UP);
    ce_test_touch(&test, 5, (ce_vec2){4, 4});
    ce_test_touch(&test, 5, (ce_vec2){9, 7});
    ce_test_lift(&test, 5);
    ce_test_step(&test, 1);
    assert_near(ce_pad_position(input, 1, CE_AXIS_LEFT_STICK).x, 1, 0);
    size_t count = 0;
    const ce_finger *finger = ce_input_fingers(input, &count);
    assert_true(count == 1 && finger->released && finger->start.x == 4 && finger->position.x == 9);
    assert_int_equal(ce_test_end(&test), 0);
}

static void each_failure_is_logged_and_the_test_goes_on(void **state) {
    assert_ok(begin(CE_BACKEND_NULL, CE_RUN_SEQUENTIAL, NULL));
    ce_test_step(&test, 3);
    assert_ok(CE_TEST_CHECK(&test, game.updates == 3));
    assert_fails(CE_TEST_CHECK(&test, game.updates % 2 == 0), CE_ERROR_FAILED, "game_tests.c:");
    assert_contains(logged.text, "after update 3: ");
    assert_contains(logged.text, ": game.updates % 2 == 0 is false");
    assert_fails(ce_test_lift(&test, 2), CE_ERROR_STATE, "ce_test_lift: ");
    assert_fails(ce_test_press(&test, CE_POINTER_UP), CE_ERROR_ARGUMENT, "is not a key");
    assert_fails(ce_test_type(&test, "\xff"), CE_ERROR_ARGUMENT, "not UTF-8");
    assert_fails(ce_test_check_picture(&test, test_scratch_path("none.png").text, NULL),
                 CE_ERROR_STATE, "draws nothing");
    test.pad = CE_PLAYER_LIMIT;
    assert_fails(ce_test_press(&test, CE_PAD_LEFT_STICK_UP), CE_ERROR_ARGUMENT, "pad is 16");
    assert_ok(ce_test_step(&test, 1));
    assert_int_equal(logged.lines, 6);
    assert_int_equal(ce_test_end(&test), 1);

    /* A second run does not hide the first one's failures. */
    const ce_app_desc app = logged_app(CE_BACKEND_NULL, CE_RUN_SEQUENTIAL);
    assert_ok(ce_test_begin(&test, 0, NULL, &app, &hooks, NULL));
    assert_int_equal(ce_test_end(&test), 1);
}

static void a_problem_ends_the_test_unless_it_is_allowed(void **state) {
    assert_ok(begin(CE_BACKEND_NULL, test_mode(state), NULL));
    game.fails_at = 2;
    assert_fails(ce_test_step(&test, 5), CE_ERROR_FORMAT, "the level has no exit");
    CE_TEST_CHECK(&test, game.updates++);
    assert_int_equal(ce_test_step(&test, 1), CE_ERROR_FORMAT);
    assert_int_equal(ce_test_end(&test), 1);
    assert_true(game.updates == 2 && game.cleanups == 1 && logged.lines == 1);

    test = (ce_test){.allow_problems = true};
    game.updates = 0;
    const ce_app_desc app = logged_app(CE_BACKEND_NULL, test_mode(state));
    ce_test_begin(&test, 0, NULL, &app, &hooks, NULL);
    ce_test_step(&test, 5);
    assert_int_equal(ce_test_end(&test), 0);
}

static void a_game_may_quit_in_the_last_update_only(void **state) {
    assert_ok(begin(CE_BACKEND_NULL, test_mode(state), NULL));
    game.quits_at = 3;
    assert_ok(ce_test_step(&test, 3));
    assert_true(game.updates == 3 && game.cleanups == 0);
    assert_fails(ce_test_step(&test, 2), CE_ERROR_STATE, "quit after 0 of 2 updates");
    assert_int_equal(ce_test_end(&test), 1);
}

static void a_test_that_never_ran_does_not_pass(void **state) {
    assert_fails(begin(CE_BACKEND_NULL, CE_RUN_SEQUENTIAL, "--acept"), CE_ERROR_USAGE, "--acept");
    assert_int_equal(ce_test_step(&test, 1), CE_ERROR_USAGE);
    assert_int_equal(ce_test_end(&test), 2);
    assert_int_equal(ce_test_end(&(ce_test){0}), 1);
}

static void a_golden_picture_is_written_only_when_asked(void **state) {
    const ce_path path = test_scratch_path("new folder/größe.png");
    assert_ok(begin(CE_BACKEND_WINDOW, CE_RUN_SEQUENTIAL, NULL));
    assert_fails(ce_test_check_picture(&test, path.text, NULL), CE_ERROR_STATE, "first update");
    ce_test_step(&test, 1);
    assert_fails(ce_test_check_picture(&test, path.text, NULL), CE_ERROR_NOT_FOUND, "--accept");
    test.accept = true;
    assert_fails(ce_test_check_picture(&test, path.text, NULL), CE_ERROR_NOT_FOUND, "already fail");
    assert_int_equal(ce_test_end(&test), 1);
    assert_true(!exists("new folder/größe.png") && exists("new folder/größe.actual.png"));

    assert_ok(ce_file_write(path.text, "damaged", 7));
    assert_ok(begin(CE_BACKEND_WINDOW, CE_RUN_SEQUENTIAL, "--accept"));
    ce_test_step(&test, 1);
    assert_ok(ce_test_check_picture(&test, path.text, NULL));
    assert_contains(logged.text, "accepted");
    assert_false(exists("new folder/größe.actual.png"));
    game.color.r += 2;
    ce_test_step(&test, 1);
    assert_ok(ce_test_check_picture(&test, path.text, NULL));
    assert_int_equal(logged.lines, 1); /* What matches is not written again. */
    assert_int_equal(ce_test_end(&test), 0);
}

static void a_mismatch_says_where_and_leaves_pictures(void **state) {
    const bool concurrent = test_mode(state) == CE_RUN_CONCURRENT;
    const char *actual = concurrent ? "box.concurrent.actual.png" : "box.actual.png";
    const char *diff = concurrent ? "box.concurrent.diff.png" : "box.diff.png";
    const ce_path path = test_scratch_path("box.png");
    ce_image golden, box, left;
    assert_ok(ce_image_create(NULL, 64, 48, ce_color_hex(0), &golden));
    assert_ok(ce_image_create(NULL, 4, 6, (ce_color){200, 100, 50, 255}, &box));
    assert_ok(ce_image_blit(&golden, 20, 10, &box, (ce_region){0}, CE_BLIT_REPLACE));
    assert_ok(ce_image_save_png(&golden, path.text));

    assert_ok(begin(CE_BACKEND_WINDOW, test_mode(state), NULL));
    ce_test_press(&test, CE_KEY_RIGHT);
    ce_test_step(&test, 19);
    assert_ok(ce_test_check_picture(&test, path.text, &(ce_tolerance){.pixels = 12}));
    assert_fails(ce_test_check_picture(&test, path.text, &(ce_tolerance){.pixels = 11}),
                 CE_ERROR_FAILED,
                 "12 of 3072 pixels differ, by up to 200 levels, within 5x6 at (19, 10)");
    ce_image_difference difference;
    assert_ok(ce_image_load(NULL, test_scratch_path(actual).text, &left));
    assert_ok(ce_image_compare(&left, &golden, 0, &difference));
    assert_int_equal(difference.pixels, 12);
    ce_image_free(&left);
    assert_ok(ce_image_load(NULL, test_scratch_path(diff).text, &left));
    const ce_color(*marks)[64] = (const void *)left.pixels;
    assert_true(marks[10][19].g == 0 && marks[10][20].g > 0 && marks[15][23].g == 0);

    ce_test_step(&test, 1);
    assert_ok(ce_test_check_picture(&test, path.text, &(ce_tolerance){0}));
    assert_false(exists(actual) || exists(diff));
    ce_test_release(&test, CE_KEY_RIGHT);
    game.color.b += 3;
    ce_test_step(&test, 1);
    assert_fails(ce_test_check_picture(&test, path.text, NULL), CE_ERROR_FAILED, "up to 3 levels");
    assert_ok(ce_test_check_picture(&test, path.text, &(ce_tolerance){.levels = 3}));
    assert_ok(ce_image_save_png(&box, path.text));
    assert_fails(ce_test_check_picture(&test, path.text, NULL), CE_ERROR_FAILED,
                 "it is 4x6, and the screen is 64x48");
    assert_int_equal(ce_test_end(&test), 1);
    ce_image_free(&golden);
    ce_image_free(&box);
    ce_image_free(&left);
}

static ce_result open_a_field(void *self, ce_tick *tick) {
    static ce_focus field;
    if (tick->index == 0) return ce_focus_push(tick->context, NULL, &field);
    size_t count = 0;
    const ce_event *events = ce_focus_events(tick->input, field, &count);
    for (size_t i = 0; i < count; i++)
        *(int *)self += events[i].type == CE_EVENT_TEXT || events[i].type == CE_EVENT_PAD;
    return CE_OK;
}

static void a_tests_recording_replays_without_the_test(void **state) {
    ce_path file = test_scratch_path("test.replay");
    const ce_app_desc app = logged_app(CE_BACKEND_NULL, CE_RUN_SEQUENTIAL);
    const ce_game_vtable field = {.update = open_a_field};
    int heard[2] = {0};
    test = (ce_test){0};
    ce_test_begin(&test, 3, (char *[]){"test", "--record", file.text}, &app, &field, &heard[0]);
    ce_test_press(&test, CE_KEY_T);
    ce_test_step(&test, 2);
    ce_test_type(&test, "hi");
    ce_test_press(&test, CE_PAD_SOUTH);
    ce_test_step(&test, 1);
    assert_int_equal(ce_test_end(&test), 0);
    char *replay[] = {"game", "--no-draw", "--replay", file.text};
    assert_int_equal(ce_main(4, replay, &app, &field, &heard[1]), 0);
    assert_true(heard[0] == 3 && heard[1] == 3);
}

static void a_test_leaves_the_games_own_recording_alone(void **state) {
    const ce_path file = test_scratch_path("last.replay");
    ce_app_desc app = logged_app(CE_BACKEND_NULL, CE_RUN_SEQUENTIAL);
    app.context.record_path = file.text;
    test = (ce_test){0};
    ce_test_begin(&test, 0, NULL, &app, &(ce_game_vtable){0}, NULL);
    ce_test_step(&test, 1);
    assert_int_equal(ce_test_end(&test), 0);
    assert_false(exists("last.replay"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(steps_are_exact),
        cmocka_unit_test(every_device_can_be_worked),
        cmocka_unit_test(each_failure_is_logged_and_the_test_goes_on),
        in_both_modes(a_problem_ends_the_test_unless_it_is_allowed),
        in_both_modes(a_game_may_quit_in_the_last_update_only),
        cmocka_unit_test(a_test_that_never_ran_does_not_pass),
        cmocka_unit_test(a_golden_picture_is_written_only_when_asked),
        in_both_modes(a_mismatch_says_where_and_leaves_pictures),
        cmocka_unit_test(a_tests_recording_replays_without_the_test),
        cmocka_unit_test(a_test_leaves_the_games_own_recording_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
