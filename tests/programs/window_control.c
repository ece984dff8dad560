/* A real window under a real window manager, with the X server as the witness. */
#include "programs/desktop.h"
#include "support/rig.h"

#include <signal.h>

static process manager;
static ce_context *context;
static ce_runtime *runtime;
static _Atomic float pointer_x;

static outcome ask_x(const char *const *arguments) {
    return process_run((command){.arguments = arguments});
}

static int start(void **state) {
    desktop_start(state);
    /* Wine is Windows' window manager. With X11's as well, the two undo each other's changes. */
    if (test_on_windows) return 0;
    manager = process_start((command){.arguments = WORDS("openbox", "--sm-disable")});
    test_await(ask_x(WORDS("xdotool", "get_desktop")).exit_code == 0);
    return 0;
}

static int stop(void **state) {
    if (test_on_windows) return desktop_stop(state);
    process_signal(&manager, SIGTERM); /* So that it leaves the server as it found it. */
    process_finish(&manager);
    return desktop_stop(state);
}

static ce_result update(void *self, ce_tick *tick) {
    (void)self;
    pointer_x = ce_pointer_position(tick->input).x;
    return CE_OK;
}

static ce_view step(void) {
    assert_ok(ce_runtime_step(runtime));
    return ce_runtime_get_status(runtime).view;
}

static void await_size(int width, int height) {
    ce_view view;
    test_await((view = step(), view.pixel_width == width && view.pixel_height == height));
    char size[32];
    snprintf(size, sizeof size, " %dx%d\n", width, height);
    const char *const *ask = WORDS("xdotool", "search", "--name", "^Renamed", "getwindowgeometry");
    test_await((step(), strstr(ask_x(ask).output, size)));
}

static void the_window_follows_the_game(void **state) {
    assert_ok(ce_context_create(&(ce_context_desc){.width = 200, .height = 100}, &context));
    assert_ok(ce_runtime_create(context, &(ce_runtime_desc){test_mode(state)},
                                &(ce_game_vtable){.update = update}, NULL, &runtime));
    assert_ok(ce_runtime_begin(runtime));
    if (test_on_windows) desktop_take_window();

    assert_ok(ce_window_set_title(context, "Renamed: 100% é"));
    assert_ok(ce_window_set_size(context, 300, 220));
    await_size(300, 220);
    assert_string_equal(
        ask_x(WORDS("xdotool", "search", "--name", "^Renamed", "getwindowname")).output,
        "Renamed: 100% é\n");

    assert_ok(ce_window_set_fullscreen(context, true));
    await_size(800, 800);
    assert_ok(ce_window_set_fullscreen(context, false));
    step();
    assert_ok(ce_window_set_fullscreen(context, true));
    step();
    assert_ok(ce_window_set_fullscreen(context, false));
    await_size(300, 220);

    assert_ok(ce_window_set_fullscreen(context, true));
    await_size(800, 800);
    assert_ok(ce_window_set_size(context, 240, 160));
    step();
    assert_ok(ce_window_set_fullscreen(context, false));
    await_size(240, 160);

    assert_ok(ce_window_set_content_scale(context, 2));
    assert_near(step().size.x, 120, 0);
    test_await((ask_x(WORDS("xdotool", "search", "--name", "^Renamed", "mousemove", "--window",
                            "%1", "100", "50")),
                step(), pointer_x > 48 && pointer_x < 52));

    for (ce_cursor cursor = CE_CURSOR_ARROW; cursor <= CE_CURSOR_CAPTURED; cursor++) {
        assert_ok(ce_window_set_cursor(context, cursor));
        assert_ok(ce_window_set_vsync(context, cursor % 2));
        step();
    }
    /* Only a captured pointer can get further than the screen is wide. */
    test_await(
        (ask_x(WORDS("xdotool", "mousemove_relative", "100", "0")), step(), pointer_x > 500));

    assert_ok(ce_runtime_end(runtime));
    assert_ok(ce_runtime_destroy(runtime));
    assert_ok(ce_context_destroy(context));
}

int main(void) {
    const struct CMUnitTest tests[] = {in_both_modes(the_window_follows_the_game)};
    return cmocka_run_group_tests(tests, start, stop);
}
