#include "support/test.h"

#include "base/trig.h"

#include <math.h>

static void assert_within_a_step(float value, double truth) {
    const float size = fabsf((float)truth);
    assert_near(value, truth, nextafterf(size, INFINITY) - size);
}

/* Of any size from 1/1024 to about a million. */
static float any_number(ce_random *random) {
    const float fraction = ce_random_between(random, -1, 1);
    return ldexpf(fraction, ce_random_below(random, 31) - 10);
}

static void they_agree_with_the_c_library(void **state) {
    ce_random random = {1};
    for (int i = 0; i < 100000; i++) {
        const float x = any_number(&random), y = any_number(&random);
        assert_within_a_step(ce_sin(x), sin((double)x));
        assert_within_a_step(ce_cos(x), cos((double)x));
        assert_near(cei_decay(fabsf(x)) / -expm1(-fabs((double)x)), 1, 1e-14);
        assert_within_a_step(ce_atan2(y, x), atan2((double)y, (double)x));
    }
}

static void special_values_give_what_they_should(void **state) {
    assert_true(ce_sin(0) == 0 && ce_cos(0) == 1 && ce_sin(CE_PI / 2) == 1 && ce_cos(CE_PI) == -1);
    assert_true(ce_atan2(0, 0) == 0 && ce_atan2(0, -1) == CE_PI && ce_atan2(-1, 0) == -CE_PI / 2);
    assert_true(ce_atan2(INFINITY, INFINITY) == CE_PI / 4 && ce_atan2(1, INFINITY) == 0);
    assert_true(isnan(ce_sin(INFINITY)) && isnan(ce_cos(NAN)) && isnan(ce_atan2(NAN, 1)));
    assert_near(ce_sin(3e38f) * ce_sin(3e38f) + ce_cos(3e38f) * ce_cos(3e38f), 1, 1e-6);
}

/* Recordings depend on these bits, so they may never change. */
static void the_bits_are_the_same_in_every_build(void **state) {
    ce_random random = {2};
    uint64_t hash = 0;
    for (int i = 0; i < 100000; i++) {
        const float x = any_number(&random), y = any_number(&random);
        const float results[] = {ce_sin(x), ce_cos(x), ce_atan2(y, x)};
        uint32_t bits[3];
        memcpy(bits, results, sizeof bits);
        for (int j = 0; j < 3; j++) hash = (hash ^ bits[j]) * UINT64_C(1099511628211);
    }
    assert_int_equal(hash, UINT64_C(0xa5bb0e94c4579a98));
}

static void vectors_and_poses_turn_by_the_same_sine_and_cosine(void **state) {
    ce_random random = {3};
    for (int i = 0; i < 10000; i++) {
        const ce_pose pose = {.rotation = any_number(&random), .scale = {1, 1}};
        const ce_vec2 turned = ce_pose_apply(pose, (ce_vec2){1, 0});
        const ce_vec2 back = ce_pose_unapply(pose, (ce_vec2){1, 0});
        assert_true(turned.x == ce_cos(pose.rotation) && turned.y == ce_sin(pose.rotation));
        assert_true(back.x == turned.x && back.y == -turned.y);
    }
}

/* On x86 a compiler can only fuse where it is told that the processor can. */
#if defined(__GNUC__) && defined(__x86_64__)
#define MAY_FUSE __attribute__((target("fma")))
#define CAN_FUSE __builtin_cpu_supports("fma")
#else
#define MAY_FUSE
#define CAN_FUSE true
#endif

static MAY_FUSE float square_less(float factor, float less) {
    return factor * factor - less;
}

/* Fused, the product would keep its last bit, and the difference would be that bit. */
static void a_game_that_links_the_library_has_no_fused_multiply_add(void **state) {
    if (!CAN_FUSE) skip();
    volatile float factor = 1 + 0x1p-12f;
    assert_true(square_less(factor, 1 + 0x1p-11f) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_agree_with_the_c_library),
        cmocka_unit_test(special_values_give_what_they_should),
        cmocka_unit_test(the_bits_are_the_same_in_every_build),
        cmocka_unit_test(vectors_and_poses_turn_by_the_same_sine_and_cosine),
        cmocka_unit_test(a_game_that_links_the_library_has_no_fused_multiply_add),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
