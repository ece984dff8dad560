#include "render/triangulate.h"

#include "support/test.h"

#include <math.h>

static double twice_area(ce_vec2 a, ce_vec2 b, ce_vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

/* Triangles that all turn one way and add up to the polygon cover it exactly once. */
static void assert_tiled(cei_corner *corners, size_t count) {
    double left = 0;
    for (size_t i = 0; i < count; i++)
        left += twice_area((ce_vec2){0, 0}, corners[i].point, corners[(i + 1) % count].point);
    cei_triangulation work = cei_triangulation_begin(corners, count);
    size_t triangles = 0;
    for (uint16_t t[3]; cei_triangulation_next(&work, t); triangles++) {
        const double area =
            twice_area(corners[t[0]].point, corners[t[1]].point, corners[t[2]].point);
        assert_true(area >= -1e-6);
        left -= area;
    }
    assert_int_equal(triangles, count - 2);
    assert_near(left, 0, 1e-3);
}

static void stars_and_skylines_are_covered_once(void **state) {
    (void)state;
    uint64_t seed = 5;
    cei_corner corners[64];
    for (int round = 0; round < 1000; round++) {
        const size_t count = 4 + 2 * (size_t)test_random(&seed, 30);
        for (size_t i = 0; i < count; i++)
            corners[i].point = ce_vec2_rotate((ce_vec2){(float)(1 + test_random(&seed, 99)), 0},
                                              2 * CE_PI * (float)i / (float)count);
        assert_tiled(corners, count);

        /* Many of these corners lie in line. */
        for (size_t i = 0; i + 2 < count; i++)
            corners[i].point = (ce_vec2){(float)i, (float)test_random(&seed, 3)};
        corners[count - 2].point = (ce_vec2){(float)count - 3, 3};
        corners[count - 1].point = (ce_vec2){0, 3};
        assert_tiled(corners, count);
    }
}

static void a_spiral_with_few_ears_is_covered_once(void **state) {
    (void)state;
    static cei_corner corners[600];
    for (size_t i = 0; i < 300; i++) {
        const float angle = 0.2f * (float)i;
        corners[i].point = ce_vec2_rotate((ce_vec2){8 + angle, 0}, angle);
        corners[599 - i].point = ce_vec2_rotate((ce_vec2){5 + angle, 0}, angle);
    }
    assert_tiled(corners, 600);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(stars_and_skylines_are_covered_once),
                                       cmocka_unit_test(a_spiral_with_few_ears_is_covered_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
