#include "programs/picture.h"
#include "programs/process.h"
#include "support/scratch.h"
#include "support/test.h"

static const char example[] = PROGRAMS "/physics";

/* At the yard's own size, so that a pixel is a unit of the world. */
static ce_image shoot(const char *flag, const char *other_flag) {
    const ce_path png = test_scratch_path("physics.png");
    const outcome result = process_run(
        (command){.arguments = WORDS(example, "--headless", "--size", "960x528", "--step-ms", "100",
                                     "--ticks", "12", "--screenshot", png.text, flag, other_flag)});
    assert_int_equal(result.exit_code, 0);
    assert_string_equal(result.output, "");
    assert_string_equal(result.errors, "");
    return picture_load(png.text);
}

static void it_shows_the_same_yard_in_either_mode_with_the_tower_asleep(void **state) {
    ce_image plain = shoot(NULL, NULL), other = shoot("--concurrent", "--fixed");
    assert_int_equal(picture_difference(&plain, &other), 0);

    const uint32_t sky = picture_color_at(&plain, 832, 170);
    const uint32_t top_crate = picture_color_at(&plain, 832, 184);
    const uint32_t hero = picture_color_at(&plain, 88, 485);
    assert_int_equal(sky, 0x161a24);
    assert_true(top_crate != sky && (top_crate & 255) > top_crate >> 16);
    assert_true(hero >> 16 > (hero >> 8 & 255) + 20);
    ce_image_free(&plain);
    ce_image_free(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_shows_the_same_yard_in_either_mode_with_the_tower_asleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
