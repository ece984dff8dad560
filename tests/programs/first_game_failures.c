/* Each way for First Game to fail gives one line that names the cause, and its exit code. */
#include "programs/desktop.h"
#include "support/scratch.h"
#include "support/test.h"

#define MISSING (test_on_windows ? "not found" : "No such file")

static void assert_one_error(command what, int exit_code, const char *const *parts) {
    const outcome result = process_run(what);
    const char *line_end = strchr(result.errors, '\n');
    if (!line_end || line_end[1]) fail_msg("stderr is not one line: \"%s\"", result.errors);
    assert_contains(result.errors, "first_game: ");
    for (; *parts; parts++) assert_contains(result.errors, *parts);
    assert_string_equal(result.output, "");
    assert_int_equal(result.exit_code, exit_code);
}

static void no_display(void **state) {
    (void)state;
    if (test_on_windows) skip();
    assert_one_error((command){.arguments = WORDS(FIRST_GAME, "--ticks", "1"),
                               .environment = WORDS("DISPLAY", "XDG_RUNTIME_DIR")},
                     1, WORDS("display"));
}

static void old_opengl_in_a_window(void **state) {
    (void)state;
    assert_one_error((command){.arguments = WORDS(FIRST_GAME, "--ticks", "1"),
                               .environment = WORDS("MESA_GL_VERSION_OVERRIDE=3.1",
                                                    "MESA_GLES_VERSION_OVERRIDE=2.0")},
                     1, WORDS("OpenGL 3.3"));
}

static void old_opengl_headless(void **state) {
    (void)state;
    assert_one_error((command){.arguments = WORDS(FIRST_GAME, "--headless", "--ticks", "1"),
                               .environment = WORDS("MESA_GL_VERSION_OVERRIDE=3.1",
                                                    "MESA_GLES_VERSION_OVERRIDE=2.0", "DISPLAY")},
                     1, WORDS("OpenGL 3.3"));
}

/* Copies the game and its assets, and returns the path of an image that loads after others, so
 * that a failure leaves something to clean up. */
static ce_path copy_game(void) {
    const ce_path folder = test_scratch_path("assets/first_game");
    const ce_path copy = test_scratch_path("first_game" PROGRAM_SUFFIX);
    const char *const assets = EXAMPLES "/first_game/assets/.";
    assert_quiet_success(process_run((command){.arguments = WORDS("mkdir", "-p", folder.text)}));
    assert_quiet_success(
        process_run((command){.arguments = WORDS("cp", "-R", assets, folder.text)}));
    assert_quiet_success(process_run((command){.arguments = WORDS("cp", FIRST_GAME, copy.text)}));
    return test_scratch_path("assets/first_game/scenery.png");
}

static void assert_copy_fails(const char *cause) {
    const ce_path copy = test_scratch_path("first_game" PROGRAM_SUFFIX);
    assert_one_error((command){.arguments = WORDS(copy.text, "--headless", "--ticks", "1")}, 1,
                     WORDS("scenery.png", cause));
}

static void missing_image(void **state) {
    (void)state;
    const ce_path image = copy_game();
    assert_ok(ce_file_remove(image.text));
    assert_copy_fails(MISSING);
}

static void damaged_image(void **state) {
    (void)state;
    const ce_path image = copy_game();
    test_resize_file(image.text, 1000);
    assert_copy_fails("cut short");
}

/* A whole grey TGA file, one pixel too wide. The content of a file tells its format. */
static void oversized_image(void **state) {
    (void)state;
    enum {
        WIDTH = CE_IMAGE_MAX_SIDE + 1
    };
    static const uint8_t file[18 + WIDTH] = {
        [2] = 3, [12] = WIDTH % 256, [13] = WIDTH / 256, [14] = 1, [16] = 8};
    const ce_path image = copy_game();
    assert_ok(ce_file_write(image.text, file, sizeof file));
    assert_copy_fails("16385");
}

static void unwritable_screenshot(void **state) {
    (void)state;
    const ce_path shot = test_scratch_path("no-such-folder/shot.png");
    assert_one_error((command){.arguments = WORDS(FIRST_GAME, "--headless", "--ticks", "1",
                                                  "--screenshot", shot.text)},
                     1, WORDS(shot.text, MISSING));
}

static void bad_options(void **state) {
    (void)state;
    assert_one_error((command){.arguments = WORDS(FIRST_GAME, "--fly")}, 2, WORDS("--fly"));
    assert_one_error((command){.arguments = WORDS(FIRST_GAME, "--ticks")}, 2, WORDS("--ticks"));
    assert_one_error((command){.arguments = WORDS(FIRST_GAME, "--size", "wide")}, 2,
                     WORDS("--size", "wide"));
    assert_one_error((command){.arguments = WORDS(FIRST_GAME, "--seed", "acorn")}, 2,
                     WORDS("--seed", "acorn"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_display),
        cmocka_unit_test(old_opengl_in_a_window),
        cmocka_unit_test(old_opengl_headless),
        cmocka_unit_test(missing_image),
        cmocka_unit_test(damaged_image),
        cmocka_unit_test(oversized_image),
        cmocka_unit_test(unwritable_screenshot),
        cmocka_unit_test(bad_options),
    };
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
