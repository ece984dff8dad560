/* Runs the example rewind, whose demo plays for 90 ticks and then rewinds for as many. */
#include "programs/picture.h"
#include "programs/process.h"
#include "support/scratch.h"
#include "support/test.h"

static const char example[] = PROGRAMS "/rewind";

static ce_image shoot(const char *ticks) {
    const ce_path png = test_scratch_path("rewind.png");
    const outcome result =
        process_run((command){WORDS(example, "--headless", "--strict", "--demo", "--size",
                                    "320x180", "--ticks", ticks, "--screenshot", png.text)});
    assert_int_equal(result.exit_code, 0);
    assert_string_equal(result.errors, "");
    return picture_load(png.text);
}

static void the_wall_that_was_knocked_down_stands_again(void **state) {
    static const char *const ticks[] = {"1", "90", "179"}; /* The last shows the first again. */
    int tops[3];
    for (int i = 0; i < 3; i++) {
        ce_image picture = shoot(ticks[i]);
        tops[i] = picture_find(&picture, 0xd9824b).y;
        ce_image_free(&picture);
    }
    assert_true(tops[1] > tops[0] + 20);
    assert_int_equal(tops[2], tops[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wall_that_was_knocked_down_stands_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
