/* Runs the example root_motion as a user would. */
#include "programs/picture.h"
#include "programs/process.h"
#include "support/scratch.h"
#include "support/test.h"

enum {
    COLOR_BOOT = 0xffd23f, /* The near one. */
    COLOR_EAR = 0xc7603f,
    GROUND_Y = 148 /* In the picture, where the level starts. */
};

static const char program[] = PROGRAMS "/root_motion";

static outcome run(const char *const *arguments) {
    const outcome result =
        process_run((command){arguments, WORDS("DISPLAY", "WAYLAND_DISPLAY"), "/"});
    assert_string_equal(result.errors, "");
    assert_int_equal(result.exit_code, 0);
    return result;
}

static void find_fox(const char *ticks, ce_region *boot, ce_region *ear) {
    const ce_path path = test_scratch_path("fox.png");
    run(WORDS(program, "--headless", "--demo", "--size", "320x180", "--ticks", ticks,
              "--screenshot", path.text));
    ce_image picture = picture_load(path.text);
    *boot = picture_find(&picture, COLOR_BOOT);
    *ear = picture_find(&picture, COLOR_EAR);
    ce_image_free(&picture);
}

static void a_planted_foot_stays_while_the_body_goes_on(void **state) {
    (void)state;
    static const char *const ticks[][2] = {{"27", "37"}, {"68", "71"}}; /* A step, and a landing. */
    for (size_t i = 0; i < CE_COUNT_OF(ticks); i++) {
        ce_region boots[2], ears[2];
        for (int k = 0; k < 2; k++) {
            find_fox(ticks[i][k], &boots[k], &ears[k]);
            assert_int_equal(boots[k].y + boots[k].height, GROUND_Y);
        }
        assert_int_equal(boots[1].x, boots[0].x);
        assert_in_range(ears[1].x - ears[0].x, 3, 10);
    }
}

/* The wall is at 544, the crate is 16 wide, and the fox 10. */
static void assert_at_the_wall(outcome result) {
    static const double places[] = {523, 128, 536, 120};
    char *text = strstr(result.output, "fox ");
    assert_non_null(text);
    for (size_t i = 0; i < CE_COUNT_OF(places); i++)
        assert_near(strtod(text + strcspn(text, "0123456789"), &text), places[i], 1);
}

static void it_climbs_the_slope_and_pushes_the_crate_to_the_wall(void **state) {
    (void)state;
    assert_at_the_wall(run(WORDS(program, "--headless", "--demo", "--size", "64x36", "--ticks",
                                 "150", "--step-ms", "70", "--concurrent")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_planted_foot_stays_while_the_body_goes_on),
        cmocka_unit_test(it_climbs_the_slope_and_pushes_the_crate_to_the_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
