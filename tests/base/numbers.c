#include "support/test.h"

/* The published values of SplitMix64. Games keep seeds, so these may never change. */
static void a_seed_decides_the_numbers(void **state) {
    (void)state;
    ce_random random = {1234567};
    assert_int_equal(ce_random_bits(&random), UINT64_C(6457827717110365317));
    assert_int_equal(ce_random_bits(&random), UINT64_C(3203168211198807973));
    assert_int_equal(ce_random_below(&random, 1000), 423);
}

static void random_numbers_fill_their_range_evenly(void **state) {
    (void)state;
    ce_random random = {0};
    int whole[6] = {0}, fractional[6] = {0};
    for (int i = 0; i < 60000; i++) {
        const int die = ce_random_below(&random, 6);
        const float length = ce_random_between(&random, -3, 3);
        assert_in_range(die, 0, 5);
        assert_true(length >= -3 && length < 3);
        whole[die]++;
        fractional[(int)((double)length + 3)]++;
    }
    for (int i = 0; i < 6; i++) {
        assert_in_range(whole[i], 9600, 10400);
        assert_in_range(fractional[i], 9600, 10400);
    }
    assert_int_equal(ce_random_below(&random, 0), 0);
    assert_int_equal(ce_random_below(&random, -5), 0);
}

static void random_points_fill_their_ring_evenly(void **state) {
    (void)state;
    ce_random random = {3};
    /* The circle of radius 5 cuts the ring from 1 to 7 into two equal areas. */
    int parts[8] = {0};
    for (int i = 0; i < 40000; i++) {
        const ce_vec2 point = ce_random_in_ring(&random, 1, 7);
        const float distance = ce_vec2_length(point);
        assert_true(distance > 0.9999f && distance < 7.0001f);
        parts[(point.x < 0) + 2 * (point.y < 0) + 4 * (distance < 5)]++;
    }
    for (int i = 0; i < 8; i++) assert_in_range(parts[i], 4750, 5250);
    assert_near(ce_vec2_length(ce_random_in_ring(&random, 1, 1)), 1, 1e-6);
    assert_near(ce_vec2_length(ce_random_in_ring(&random, 0, 0)), 0, 0);
}

static void rectangles_that_only_touch_do_not_overlap(void **state) {
    (void)state;
    const ce_rect box = {10, 20, 30, 40};
    assert_true(ce_rect_overlaps(box, (ce_rect){39, 59, 5, 5}));
    assert_true(ce_rect_overlaps(box, (ce_rect){0, 0, 100, 100}));
    const ce_rect beside[] = {{40, 20, 5, 5}, {5, 20, 5, 5}, {10, 60, 5, 5}, {10, 15, 5, 5}};
    for (size_t i = 0; i < CE_COUNT_OF(beside); i++) assert_false(ce_rect_overlaps(box, beside[i]));
    assert_true(ce_rect_contains(box, (ce_vec2){10, 20}));
    assert_false(ce_rect_contains(box, (ce_vec2){40, 30}));
    assert_false(ce_rect_contains(box, (ce_vec2){20, 60}));
}

static void a_pose_scales_then_turns_then_moves(void **state) {
    const ce_pose pose = {{10, 20}, CE_PI / 2, {2, -3}};
    const ce_vec2 outside = ce_pose_apply(pose, (ce_vec2){1, 1});
    assert_near(outside.x, 13, 1e-5);
    assert_near(outside.y, 22, 1e-5);
    const ce_vec2 inside = ce_pose_unapply(pose, outside);
    assert_near(inside.x, 1, 1e-5);
    assert_near(inside.y, 1, 1e-5);
    assert_true(ce_pose_unapply((ce_pose){0}, outside).x == 0);
}

static void approaching_stops_at_the_goal(void **state) {
    (void)state;
    assert_true(ce_approach(1, 10, 4) == 5);
    assert_true(ce_approach(1, -10, 4) == -3);
    assert_true(ce_approach(0.1f, 0.7f, 4) == 0.7f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_decides_the_numbers),
        cmocka_unit_test(random_numbers_fill_their_range_evenly),
        cmocka_unit_test(random_points_fill_their_ring_evenly),
        cmocka_unit_test(rectangles_that_only_touch_do_not_overlap),
        cmocka_unit_test(a_pose_scales_then_turns_then_moves),
        cmocka_unit_test(approaching_stops_at_the_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
