/* A desktop that has only Wayland: Sway, either nested in the X server, whose keyboard it then has,
 * or on two outputs of its own with no keyboard at all. */
#include "input/player.h"
#include "programs/desktop.h"
#include "support/scratch.h"

#include <signal.h>
#include <unistd.h>

static process compositor, other;
static char folder[32], x_display[32], x_setting[48];

static outcome tell_sway(const char *text) {
    return process_run((command){WORDS("swaymsg", text)});
}

static void start_sway(bool nested) {
    strcpy(folder, "/tmp/ce-wayland-XXXXXX");
    assert_non_null(mkdtemp(folder));
    const char *settings =
        "xwayland disable\nswaybg_command -\nfor_window [title=\".*\"] floating enable\n"
        "output X11-1 mode 640x480\noutput HEADLESS-1 mode 320x240@30Hz position 0 0\n"
        "output HEADLESS-2 mode 800x600@120Hz position 320 0 scale 2\n";
    char path[64];
    snprintf(path, sizeof path, "%s/socket", folder);
    setenv("SWAYSOCK", path, 1);
    setenv("XDG_RUNTIME_DIR", folder, 1);
    snprintf(path, sizeof path, "%s/settings", folder);
    assert_ok(ce_file_write(path, settings, strlen(settings)));
    snprintf(x_display, sizeof x_display, "%s", getenv("DISPLAY"));
    snprintf(x_setting, sizeof x_setting, "DISPLAY=%s", x_display);

    /* Sway does not run as root. */
    const bool is_root = geteuid() == 0;
    if (is_root) assert_true(chown(folder, 65534, 65534) == 0 && chown(path, 65534, 65534) == 0);
    const char *const *words = WORDS("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups",
                                     "--pdeathsig=KILL", "sway", "-c", path);
    compositor = process_start((command){
        words + (is_root ? 0 : 5), WORDS(nested ? "WLR_BACKENDS=x11" : "WLR_BACKENDS=headless",
                                         "WLR_HEADLESS_OUTPUTS=2", "WLR_RENDERER=pixman")});
    for (const double deadline = deadline_start(); tell_sway("nop").exit_code != 0;) {
        process_assert_running(&compositor);
        deadline_rest(deadline, "Sway to start");
    }
    if (nested) desktop_take_window();
    unsetenv("DISPLAY");
    setenv("WAYLAND_DISPLAY", "wayland-1", 1);
}

static int stop_sway(void **state) {
    process_kill(&other);
    process_kill(&compositor);
    setenv("DISPLAY", x_display, 1);
    unsetenv("WAYLAND_DISPLAY");
    return process_run((command){WORDS("rm", "-r", folder)}).exit_code;
}

static bool sway_shows(const char *app_id) {
    return process_run((command){WORDS("sh", "-c", "swaymsg -t get_tree | grep -q \"app_id.: .$0\"",
                                       app_id)})
               .exit_code == 0;
}

static atomic_int warnings;

static void count_warning(void *self, ce_log_level level, const char *message) {
    warnings += level >= CE_LOG_WARNING;
}

static void open_window(void) {
    warnings = 0;
    window_create((ce_context_desc){.app_id = "org.example.Fox", .logger.write = count_warning},
                  (ce_game_vtable){0});
    window_begin();
    window_await(sway_shows("org.example.Fox"));
}

static void a_window_out_of_sight_goes_on_updating(void **state) {
    start_sway(false);
    open_window();
    assert_int_equal(tell_sway("move scratchpad").exit_code, 0);
    for (int i = 0; i < 30; i++) window_step();
    window_end();

    other = process_start((command){WORDS(FIRST_GAME, "--size", "200x100")});
    test_await(sway_shows("first_game"));
    assert_int_equal(tell_sway("move scratchpad").exit_code, 0);
    ce_time_sleep(200 * CE_MILLISECOND);
    process_signal(&other, SIGTERM);
    assert_int_equal(process_finish(&other).exit_code, 0);
}

static float current_rate(void) {
    ce_monitors monitors;
    assert_ok(ce_window_get_monitors(windowed, &monitors));
    assert_int_equal(monitors.count, 2);
    return monitors.items[monitors.current - 1].refresh_rate;
}

static void the_rate_the_scale_and_fullscreen_follow_the_windows_output(void **state) {
    start_sway(false);
    open_window();
    for (int fast = 1; fast >= 0; fast--) {
        tell_sway(fast ? "[app_id=Fox] move to output HEADLESS-2"
                       : "[app_id=Fox] move to output HEADLESS-1");
        window_await(current_rate() == (fast ? 120 : 30) && shown_view.scale == 1 + fast);
        assert_ok(ce_window_set_fullscreen(windowed, true));
        window_await(shown_view.pixel_width == (fast ? 800 : 320));
        assert_ok(ce_window_set_fullscreen(windowed, false));
        window_await(shown_view.pixel_width == (fast ? 400 : 200));
    }
    assert_ok(ce_window_set_fullscreen(windowed, true));
    for (int monitor = 1; monitor <= 2; monitor++) {
        ce_monitors monitors;
        assert_ok(ce_window_get_monitors(windowed, &monitors));
        assert_ok(ce_window_set_monitor(windowed, monitor));
        /* As a game does that applies all its options at once. */
        assert_ok(ce_window_set_fullscreen(windowed, true));
        window_await(shown_view.pixel_width == monitors.items[monitor - 1].pixel_width);
    }
    window_end();
}

static void press_iso_key(void) {
    heard[0] = '\0';
    assert_quiet_success(process_run((command){WORDS("xdotool", "key", "94"), WORDS(x_setting)}));
    window_await(strstr(heard, "+International"));
    assert_contains(heard, "+International 1");
}

static void the_iso_key_is_the_same_as_on_x11(void **state) {
    start_sway(true);
    open_window();
    press_iso_key();
    assert_contains(heard, "'<");
    assert_string_equal(ce_control_label(windowed, CE_KEY_INTERNATIONAL_1).text, "<");
    window_end();
}

static bool pastes(const char *text) {
    ce_bytes pasted;
    assert_ok(ce_clipboard_get(windowed, &pasted));
    const bool is_same = strcmp((const char *)pasted.data, text) == 0;
    ce_bytes_free(&pasted);
    return is_same;
}

static void read_clipboard_with(const char *script, const char *expected) {
    other = process_start((command){WORDS("sh", "-c", script)});
    window_await(strchr(process_peek(&other).output, '\n'));
    assert_contains(process_peek(&other).output, expected);
    process_kill(&other);
}

static void no_other_program_can_end_or_hang_the_game_by_the_clipboard(void **state) {
    start_sway(true);
    open_window();
    press_iso_key();
    static char long_text[1000001];
    memset(long_text, 'x', sizeof long_text - 1);
    assert_ok(ce_clipboard_set(windowed, long_text));
    window_step();
    assert_true(pastes(long_text));
    read_clipboard_with("wl-paste -n | { head -c 3; echo; }", "xxx\n");
    read_clipboard_with("wl-paste -n | { head -c 1; echo; sleep 1; }", "x\n");
    read_clipboard_with("wl-paste -n | wc -c", "1000000");

    other = process_start((command){WORDS("wl-copy", "--foreground", "née")});
    window_await(pastes("née"));
    process_signal(&other, SIGSTOP);
    const int before = warnings;
    assert_true(pastes("") && pastes(""));
    assert_int_equal(warnings - before, 1);
    process_signal(&other, SIGCONT);
    window_end();
}

static void losing_the_compositor_ends_the_run_in_order(void **state) {
    start_sway(false);
    other = process_start((command){WORDS(FIRST_GAME, "--size", "200x100")});
    test_await(sway_shows("first_game"));
    process_kill(&compositor);
    const outcome result = process_finish(&other);
    assert_int_equal(result.exit_code, 1);
    assert_contains(result.errors, "the connection to the Wayland compositor was lost");
}

static void xwayland_comes_first(void **state) {
    start_sway(false);
    other = process_start((command){WORDS(FIRST_GAME, "--size", "200x100"),
                                    WORDS(x_setting, "XDG_SESSION_TYPE=wayland")});
    desktop_take_window();
    assert_false(sway_shows("first_game"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_window_out_of_sight_goes_on_updating, stop_sway),
        cmocka_unit_test_teardown(the_rate_the_scale_and_fullscreen_follow_the_windows_output,
                                  stop_sway),
        cmocka_unit_test_teardown(the_iso_key_is_the_same_as_on_x11, stop_sway),
        cmocka_unit_test_teardown(no_other_program_can_end_or_hang_the_game_by_the_clipboard,
                                  stop_sway),
        cmocka_unit_test_teardown(losing_the_compositor_ends_the_run_in_order, stop_sway),
        cmocka_unit_test_teardown(xwayland_comes_first, stop_sway),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
