#include "support/test.h"

#include <math.h>

#define V(x, y) ((ce_vec2){x, y})

static uint32_t rgba(ce_color color) {
    return (uint32_t)color.r << 24 | (uint32_t)color.g << 16 | (uint32_t)color.b << 8 | color.a;
}

static void numbers_clamp_mix_and_repeat(void **state) {
    (void)state;
    assert_true(ce_clamp(5, 1, 3) == 3 && ce_clamp(-5, 1, 3) == 1 && ce_clamp(NAN, 1, 3) == 1);
    assert_true(ce_lerp(2, 6, 0.25f) == 3 && ce_lerp(1e9f, 0.1f, 1) == 0.1f);
    assert_true(ce_unlerp(2, 6, 8) == 1.5f && ce_unlerp(2, 2, 8) == 0);
    assert_true(ce_repeat(-1, 0, 5) == 4 && ce_repeat(12, 2, 7) == 2);
    assert_true(ce_repeat(-1e-20f, 0, 1) == 0 && ce_repeat(3, 2, 2) == 2);
    assert_true(ce_repeat(INFINITY, 1, 2) == 1);
}

static void angles_turn_the_short_way(void **state) {
    (void)state;
    assert_near(ce_degrees(ce_angle_lerp(ce_radians(350), ce_radians(30), 0.5f)), 370, 1e-3);
    assert_near(ce_angle_approach(3, -3, 0.1f), 3.1, 1e-6);
    assert_near(ce_angle_approach(1, 0.9f, 0.5f), 0.9, 1e-6);
    assert_near(ce_vec2_from_angle(CE_PI / 2).y, 1, 0);
    assert_near(ce_vec2_angle(ce_vec2_from_angle(-2)), -2, 1e-6);
    assert_near(ce_vec2_approach(V(0, 0), V(30, 40), 5).y, 4, 1e-6);
    assert_near(ce_vec2_approach(V(0, 0), V(3, 4), 9).y, 4, 0);
    assert_near(ce_vec2_reflect(V(3, 4), V(0, -1)).y, -4, 0);
}

static void colors_mix_by_their_alpha(void **state) {
    (void)state;
    const ce_color red = ce_color_hex(0xff0000), blue = ce_color_hex(0x0000ff);
    assert_int_equal(rgba(ce_color_lerp(red, blue, 0.2f)), 0xcc0033ff);
    assert_int_equal(rgba(ce_color_lerp(red, (ce_color){0}, 0.2f)), 0xff0000cc);
    assert_int_equal(rgba(ce_color_lerp(red, blue, 7)), rgba(blue));
    assert_int_equal(rgba(ce_color_lerp(red, blue, NAN)), rgba(red));
    assert_int_equal(rgba(ce_color_fade(red, 0.2f)), 0xff000033);
}

static void colors_survive_a_trip_through_hsv(void **state) {
    (void)state;
    assert_int_equal(rgba(ce_color_from_hsv((ce_hsv){-2.0f / 3, 9, 1})), 0x00ff00ff);
    assert_near(ce_color_to_hsv(ce_color_hex(0x0000ff)).hue, 2.0 / 3, 1e-6);
    for (uint32_t rgb = 0; rgb < 1 << 24; rgb += 257) {
        const ce_color color = ce_color_hex(rgb);
        assert_int_equal(rgba(ce_color_from_hsv(ce_color_to_hsv(color))), rgba(color));
    }
}

static void circles_that_only_touch_do_not_overlap(void **state) {
    (void)state;
    const ce_rect box = {3, 4, 10, 10};
    assert_false(ce_circle_overlaps(V(0, 0), 2, V(3, 4), 3));
    assert_true(ce_circle_overlaps(V(0, 0), 2.1f, V(3, 4), 3));
    assert_false(ce_circle_overlaps_rect(V(0, 0), 5, box));
    assert_true(ce_circle_overlaps_rect(V(0, 0), 5.1f, box));
    assert_true(ce_circle_overlaps_rect(V(8, 8), 1, box));
    assert_true(ce_circle_overlaps_segment(V(5, 1), 2, V(0, 0), V(10, 0)));
    assert_false(ce_circle_overlaps_segment(V(13, 0), 2, V(0, 0), V(10, 0)));
    assert_true(ce_circle_overlaps_segment(V(1, 0), 2, V(0, 0), V(0, 0)));
}

static void segments_say_where_they_meet(void **state) {
    (void)state;
    const ce_rect box = {2, -1, 2, 2};
    float at = -1;
    assert_true(ce_segment_crosses(V(0, 0), V(8, 0), V(2, -1), V(2, 0), &at) && at == 0.25f);
    assert_false(ce_segment_crosses(V(0, 0), V(8, 0), V(2, -3), V(2, -1), NULL));
    assert_false(ce_segment_crosses(V(0, 0), V(8, 0), V(1, 0), V(5, 0), NULL));
    assert_true(ce_segment_overlaps_rect(V(8, 0), V(0, 0), box, &at) && at == 0.5f);
    assert_true(ce_segment_overlaps_rect(V(3, 0), V(3, 0), box, &at) && at == 0);
    assert_false(ce_segment_overlaps_rect(V(0, 0), V(3, 3), box, NULL));
    assert_false(ce_segment_overlaps_rect(V(0, 0), V(1, 0), box, NULL));
    assert_false(ce_segment_overlaps_rect(V(NAN, 0), V(3, 0), box, NULL));
}

static void noise_is_smooth_and_fills_its_range(void **state) {
    (void)state;
    float least = 0, most = 0;
    for (int i = -50000; i < 50000; i++) {
        const float x = (float)i / 64, y = (float)i / 151, value = ce_noise(1, x, y);
        least = fminf(least, value);
        most = fmaxf(most, value);
        assert_near(ce_noise(1, x + 1.0f / 64, y), value, 0.05);
        assert_near(ce_noise_fractal(1, x, y, 3), 0, 1);
    }
    assert_true(least >= -1 && least < -0.8f && most <= 1 && most > 0.8f);
    assert_true(ce_noise(1, 0.3f, 0.6f) != ce_noise(2, 0.3f, 0.6f));
    assert_true(ce_noise(1, NAN, 0.5f) == 0 && ce_noise(1, 3e38f, -3e38f) == 0);
    assert_true(isfinite(ce_noise_fractal(1, 3e38f, 0.5f, 99)));
}

/* Games keep seeds and recordings, so this number may never change. */
static void the_bits_are_the_same_on_every_system(void **state) {
    (void)state;
    ce_random random = {5};
    uint64_t hash = 0;
    for (int i = 0; i < 1000; i++) {
        const float x = ce_random_between(&random, -9, 9), y = ce_random_between(&random, 0, 1);
        const float results[] = {ce_noise_fractal(3, x, y, 4), ce_vec2_rotate(V(x, y), x).x,
                                 ce_vec2_angle(V(x, y)), ce_angle_lerp(x, -x, y),
                                 (float)ce_ease_apply((ce_ease)(i % 8), y)};
        uint32_t bits[CE_COUNT_OF(results)];
        memcpy(bits, results, sizeof bits);
        for (size_t j = 0; j < CE_COUNT_OF(bits); j++) hash = hash * 1000003 + bits[j];
    }
    assert_int_equal(hash, UINT64_C(0xd7c65d9996c6f654));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_clamp_mix_and_repeat),
        cmocka_unit_test(angles_turn_the_short_way),
        cmocka_unit_test(colors_mix_by_their_alpha),
        cmocka_unit_test(colors_survive_a_trip_through_hsv),
        cmocka_unit_test(circles_that_only_touch_do_not_overlap),
        cmocka_unit_test(segments_say_where_they_meet),
        cmocka_unit_test(noise_is_smooth_and_fills_its_range),
        cmocka_unit_test(the_bits_are_the_same_on_every_system),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
