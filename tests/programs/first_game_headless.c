/* The pictures that First Game saves with no display. */
#include "programs/picture.h"
#include "programs/process.h"
#include "support/scratch.h"
#include "support/test.h"

#define PLAIN_GL "MESA_GL_VERSION_OVERRIDE=3.3", "MESA_EXTENSION_OVERRIDE=-GL_ARB_buffer_storage"

/* After 120 ticks, in sequential mode. */
static ce_image reference;

/* Runs in a folder that has no assets, and saves there by a relative path. A flag given in `flags`
 * overrides the usual one. */
static ce_image shoot(const char *const *flags, const char *const *environment) {
    const char *arguments[16] = {FIRST_GAME, "--headless", "--fixed",      "--ticks", "120",
                                 "--size",   "480x400",    "--screenshot", "shot.png"};
    size_t count = 0;
    while (arguments[count]) count++;
    while (flags && *flags) arguments[count++] = *flags++;

    const ce_path folder = test_scratch_path(".");
    const ce_path shot = test_scratch_path("shot.png");
    assert_quiet_success(process_run((command){arguments, environment, folder.text}));
    const ce_image picture = picture_load(shot.text);
    assert_ok(ce_file_remove(shot.text));
    return picture;
}

static int difference_with(const char *const *flags, const char *const *environment) {
    ce_image picture = shoot(flags, environment);
    const int difference = picture_difference(&reference, &picture);
    ce_image_free(&picture);
    return difference;
}

static int shoot_reference(void **state) {
    (void)state;
    test_set_environment("DISPLAY", NULL);
    test_set_environment("WAYLAND_DISPLAY", NULL);
    reference = shoot(NULL, NULL);
    return 0;
}

static int free_reference(void **state) {
    (void)state;
    ce_image_free(&reference);
    return 0;
}

static void shows_the_fox_and_stars_from_any_working_directory(void **state) {
    (void)state;
    assert_int_equal(reference.width, 480);
    assert_int_equal(reference.height, 400);
    assert_in_range(picture_find(&reference, COLOR_FOX).x, 220, 240);
    const ce_region below_score = {0, 60, 480, 340};
    assert_true(picture_count(&reference, below_score, COLOR_STAR) > 50);
}

static void concurrent_mode_gives_the_same_pixels(void **state) {
    (void)state;
    assert_int_equal(difference_with(WORDS("--concurrent"), NULL), 0);
}

static void plain_opengl_gives_the_same_pixels_in_both_modes(void **state) {
    (void)state;
    assert_int_equal(difference_with(NULL, WORDS(PLAIN_GL)), 0);
    assert_int_equal(difference_with(WORDS("--concurrent"), WORDS(PLAIN_GL)), 0);
}

static void another_tick_count_gives_other_pixels(void **state) {
    (void)state;
    assert_true(difference_with(WORDS("--ticks", "100"), NULL) > 100);
}

static void another_seed_gives_other_pixels(void **state) {
    (void)state;
    assert_true(difference_with(WORDS("--seed", "2"), NULL) > 100);
}

static void text_needs_no_configured_fonts(void **state) {
    (void)state;
    static const char no_fonts[] = "<fontconfig></fontconfig>\n";
    const ce_path file = test_scratch_path("fonts.conf");
    assert_ok(ce_file_write(file.text, no_fonts, strlen(no_fonts)));
    char setting[sizeof file.text + 32];
    snprintf(setting, sizeof setting, "FONTCONFIG_FILE=%s", file.text);
    assert_int_equal(difference_with(NULL, WORDS(setting)), 0);

    const ce_region score_text = {48, 14, 74, 28};
    const int area = score_text.width * score_text.height;
    assert_in_range(picture_count(&reference, score_text, COLOR_PANEL), area / 2, area - 100);
}

/* At a scale of 2, no colour of the art is one pixel wide or high. The middle of an odd size lies
 * between pixels, which is where rounding would show. The part looked at has no star: those bob
 * by less than a texel. */
static void pixel_art_stays_even_at_an_odd_size(void **state) {
    (void)state;
    ce_image picture = shoot(WORDS("--size", "601x431", "--ticks", "1"), NULL);
    const ce_region sign = picture_find(&picture, COLOR_SIGN);
    assert_int_equal(sign.width, 2 * SIGN_WIDTH);
    assert_int_equal(sign.height, 2 * SIGN_HEIGHT);
    int uneven = 0;
    for (int y = sign.y - 80; y < sign.y + 80; y += 2) {
        for (int x = sign.x - 160; x < sign.x + 40; x += 2) {
            const uint32_t color = picture_color_at(&picture, x, y);
            uneven += picture_count(&picture, (ce_region){x, y, 2, 2}, color) != 4;
        }
    }
    ce_image_free(&picture);
    assert_int_equal(uneven, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shows_the_fox_and_stars_from_any_working_directory),
        cmocka_unit_test(concurrent_mode_gives_the_same_pixels),
        cmocka_unit_test(plain_opengl_gives_the_same_pixels_in_both_modes),
        cmocka_unit_test(another_tick_count_gives_other_pixels),
        cmocka_unit_test(another_seed_gives_other_pixels),
        cmocka_unit_test(text_needs_no_configured_fonts),
        cmocka_unit_test(pixel_art_stays_even_at_an_odd_size),
    };
    return cmocka_run_group_tests(tests, shoot_reference, free_reference);
}
