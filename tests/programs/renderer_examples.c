#include "programs/picture.h"
#include "programs/process.h"
#include "support/scratch.h"
#include "support/test.h"

/* After one second. It must be the same in both run modes. */
static ce_image shoot(const char *program) {
    const ce_path shot = test_scratch_path("example.png");
    ce_image pictures[2];
    for (int i = 0; i < 2; i++) {
        assert_quiet_success(process_run(
            (command){.arguments = WORDS(program, "--headless", "--size", "320x180", "--step-ms",
                                         "100", "--ticks", "10", "--screenshot", shot.text,
                                         i ? "--concurrent" : NULL)}));
        pictures[i] = picture_load(shot.text);
    }
    assert_int_equal(picture_difference(&pictures[0], &pictures[1]), 0);
    ce_image_free(&pictures[1]);
    return pictures[0];
}

static int red_at(const ce_image *picture, int x, int y) {
    return (int)(picture_color_at(picture, x, y) >> 16);
}

/* By then the orange lamp is at (269, 103), and a pillar at (271, 133). */
static void lighting_has_a_bright_lamp_and_a_shadow_behind_the_pillar(void **state) {
    (void)state;
    ce_image picture = shoot(PROGRAMS "/lighting");
    assert_true(red_at(&picture, 269, 103) > 235);
    assert_true(red_at(&picture, 273, 153) * 2 < red_at(&picture, 273, 53));
    ce_image_free(&picture);
}

static void custom_shader_outlines_only_its_first_fox(void **state) {
    (void)state;
    ce_image picture = shoot(PROGRAMS "/custom_shader");
    const ce_region outline = picture_find(&picture, 0xfff3b0);
    const ce_region fox = picture_find(&picture, COLOR_FOX);
    assert_true(outline.width > 60 && outline.x + outline.width < 105 && outline.x < fox.x);
    assert_true(picture_find(&picture, 0xffe066).x > 215);
    ce_image_free(&picture);
}

static void mesh_shows_its_first_ring_on_the_left_and_its_last_on_the_right(void **state) {
    (void)state;
    ce_image picture = shoot(PROGRAMS "/mesh");
    int warm[2] = {0}, cool[2] = {0};
    for (int i = 0; i < 320 * 180; i++) {
        const uint32_t color = picture_color_at(&picture, i % 320, i / 320);
        const int warmth = (int)(color >> 16) - (int)(color & 255);
        warm[i % 320 > 200] += warmth > 40;
        cool[i % 320 > 160] += warmth < -40;
    }
    assert_true(warm[0] > 2000 && cool[1] > 500 && warm[1] == 0 && cool[0] < 50);
    ce_image_free(&picture);
}

/* Each hull hides the middle of its own half, and the map shows both colours at the top. */
static void split_screen_follows_each_ship_in_its_own_half(void **state) {
    (void)state;
    ce_image picture = shoot(PROGRAMS "/split_screen");
    assert_int_equal(picture_color_at(&picture, 80, 90), 0xff8c42);
    assert_int_equal(picture_color_at(&picture, 240, 90), 0xff5ca8);
    assert_in_range(picture_find(&picture, 0xff8c42).y, 12, 64);
    assert_in_range(picture_find(&picture, 0xff5ca8).y, 12, 64);
    ce_image_free(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lighting_has_a_bright_lamp_and_a_shadow_behind_the_pillar),
        cmocka_unit_test(custom_shader_outlines_only_its_first_fox),
        cmocka_unit_test(mesh_shows_its_first_ring_on_the_left_and_its_last_on_the_right),
        cmocka_unit_test(split_screen_follows_each_ship_in_its_own_half),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
