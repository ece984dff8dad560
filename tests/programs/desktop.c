#include "programs/screen.h"

#include "support/scratch.h"
#include "support/test.h"

static process program;

int desktop_clear(void **state) {
    (void)state;
    process_kill(&program);
    for (const double deadline = deadline_start(); screen_find_window();)
        deadline_rest(deadline, "the window to go");
    return 0;
}

void desktop_take_window(void) {
    for (const double deadline = deadline_start(); !screen_find_window();) {
        process_assert_running(&program);
        deadline_rest(deadline, "a window");
    }
    screen_focus_window();
}

void desktop_launch(const char *const *arguments) {
    program = process_start((command){arguments});
    desktop_take_window();
}

const ce_image *desktop_look(void) {
    static ce_color pixels[SCREEN_SIDE * SCREEN_SIDE];
    static ce_image picture = {.pixels = (uint8_t *)pixels};
    process_assert_running(&program);
    screen_read_window(&picture);
    return &picture;
}

void desktop_send(const char *const *words) {
    const char *arguments[64] = {"xdotool"};
    for (size_t i = 1; *words; i++) {
        assert_true(i + 1 < CE_COUNT_OF(arguments));
        arguments[i] = *words++;
    }
    assert_quiet_success(process_run((command){arguments, WORDS("LC_ALL=C.UTF-8")}));
}

void desktop_set_layout(const char *layout, const uint32_t *extra) {
    const ce_path path = test_scratch_path("layout.xkb");
    FILE *file = test_open_file(path.text, "w");
    fprintf(file,
            "xkb_keymap { xkb_keycodes { include \"evdev\" }; xkb_types { include \"complete\" };"
            "xkb_compat { include \"complete\" }; xkb_symbols { include \"pc+%s\"",
            layout);
    for (int key = 208; extra && *extra; extra++, key++)
        fprintf(file, " key <I%d> { type = \"ONE_LEVEL\", [U%04X] };", key, (unsigned)*extra);
    fputs("}; };", file);
    fclose(file);
    desktop_tap(
        "shift"); /* The server makes xdotool's keyboard the current one at its first key. */
    assert_quiet_success(process_run(
        (command){WORDS("sh", "-c", "exec xkbcomp -w 0 \"$0\" \"$DISPLAY\"", path.text)}));
}

void desktop_tap(const char *key) {
    desktop_send(WORDS("key", "--delay", "0", key));
}

void desktop_hold_briefly(const char *key) {
    desktop_send(WORDS("keydown", key, "sleep", "0.06", "keyup", key));
}

void desktop_resize(int width, int height) {
    assert_true(width <= SCREEN_SIDE && height <= SCREEN_SIDE);
    screen_resize_window(width, height);
}

void desktop_signal(int number) {
    process_signal(&program, number);
}

outcome desktop_finish(void) {
    return process_finish(&program);
}
