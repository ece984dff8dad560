#include "support/test.h"

#include <limits.h>

/* Opaque, with red that counts its pixels from 1. */
static ce_image make_counting(int width, int height) {
    ce_image image;
    assert_ok(ce_image_create(NULL, width, height, ce_color_hex(0), &image));
    for (size_t i = 0; i < (size_t)width * height; i++) image.pixels[4 * i] = (uint8_t)(i + 1);
    return image;
}

/* Frees the image. */
static void assert_reds(ce_image *image, const char *digits) {
    assert_int_equal(image->width * image->height, strlen(digits));
    for (size_t i = 0; digits[i]; i++) assert_int_equal(image->pixels[4 * i], digits[i] - '0');
    ce_image_free(image);
}

static void a_crop_is_transparent_outside_its_source(void **state) {
    (void)state;
    ce_image source = make_counting(3, 3), cut;
    assert_ok(ce_image_crop(&source, (ce_region){1, -1, 3, 3}, &cut));
    assert_int_equal(cut.pixels[3], 0);
    assert_reds(&cut, "000230560");
    assert_ok(ce_image_crop(&source, (ce_region){INT_MIN, INT_MAX, 1, 1}, &cut));
    assert_reds(&cut, "0");
    assert_ok(ce_image_crop(&source, (ce_region){0}, &cut));
    assert_reds(&cut, "123456789");
    ce_image_free(&source);
}

static void scaling_repeats_or_mixes(void **state) {
    (void)state;
    ce_image source = make_counting(2, 2), scaled;
    assert_ok(ce_image_scale(&source, 4, 2, CE_IMAGE_NEAREST, &scaled));
    assert_reds(&scaled, "11223344");
    assert_ok(ce_image_scale(&source, 2, 2, CE_IMAGE_SMOOTH, &scaled));
    assert_reds(&scaled, "1234");
    assert_ok(ce_image_scale(&source, 2, 3, CE_IMAGE_SMOOTH, &scaled));
    assert_reds(&scaled, "122334");
    ce_image_free(&source);

    const ce_image edge = {2, 1, (uint8_t[]){200, 0, 0, 200, 0, 255, 0, 0}};
    assert_ok(ce_image_scale(&edge, 1, 1, CE_IMAGE_SMOOTH, &scaled));
    assert_memory_equal(scaled.pixels, ((uint8_t[]){200, 0, 0, 100}), 4);
    ce_image_free(&scaled);
}

static void a_blit_is_cut_to_both_images_and_may_overlap_itself(void **state) {
    (void)state;
    for (ce_blit how = CE_BLIT_OVER; how <= CE_BLIT_REPLACE; how++) {
        ce_image image = make_counting(3, 3);
        assert_ok(ce_image_blit(&image, 1, 1, &image, (ce_region){0}, how));
        assert_ok(ce_image_blit(&image, INT_MAX, INT_MIN, &image, (ce_region){0}, how));
        assert_reds(&image, "123412745");
        image = make_counting(3, 2);
        assert_ok(ce_image_blit(&image, 1, 0, &image, (ce_region){0, 0, 9, 1}, how));
        assert_ok(ce_image_blit(&image, -1, 1, &image, (ce_region){0, 1, 9, 9}, how));
        assert_reds(&image, "112566");
    }
}

static void a_blit_lets_what_is_there_show_through(void **state) {
    (void)state;
    ce_image image = {2, 1, (uint8_t[]){0, 0, 255, 255, 0, 255, 0, 0}};
    const ce_image red = {2, 1, (uint8_t[]){255, 0, 0, 51, 255, 0, 0, 51}};
    assert_ok(ce_image_blit(&image, 0, 0, &red, (ce_region){0}, CE_BLIT_OVER));
    assert_memory_equal(image.pixels, ((uint8_t[]){51, 0, 204, 255, 255, 0, 0, 51}), 8);
}

static void bad_sizes_and_missing_images_are_refused(void **state) {
    (void)state;
    ce_image source = make_counting(1, 1), made;
    assert_int_equal(ce_image_crop(&source, (ce_region){0, 0, 1, 0}, &made), CE_ERROR_ARGUMENT);
    assert_int_equal(ce_image_scale(&source, INT_MAX, 1, 0, &made), CE_ERROR_LIMIT);
    assert_null(made.pixels);
    assert_int_equal(ce_image_scale(&source, 2, 2, 0, &source), CE_ERROR_ARGUMENT);
    assert_int_equal(ce_image_scale(NULL, 2, 2, 0, &made), CE_ERROR_ARGUMENT);
    assert_int_equal(ce_image_blit(&made, 0, 0, &source, (ce_region){0}, 0), CE_ERROR_ARGUMENT);
    assert_reds(&source, "1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crop_is_transparent_outside_its_source),
        cmocka_unit_test(scaling_repeats_or_mixes),
        cmocka_unit_test(a_blit_is_cut_to_both_images_and_may_overlap_itself),
        cmocka_unit_test(a_blit_lets_what_is_there_show_through),
        cmocka_unit_test(bad_sizes_and_missing_images_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
