/* The spatial grid, against a look at every point. */
#include "maze.h"

#include "support/odd.h"

enum {
    MOST = 1500
};

static struct {
    int other;
    ce_vec2 at;
} things[MOST];
static size_t count, found[MOST], total_found;
static ce_spatial *grid;

/* How far outside the search each point is, and what it should be sorted by. */
static double outside[MOST], rank[MOST];

static ce_result build(void) {
    return ce_spatial_build(grid, &things[0].at, count, sizeof *things);
}

static void assert_found(size_t found_count, double slack, bool sorted) {
    bool seen[MOST] = {0};
    for (size_t i = 0; i < found_count; i++) {
        assert_true(found[i] < count && !seen[found[i]] && outside[found[i]] <= slack);
        seen[found[i]] = true;
        if (sorted && i) assert_true(rank[found[i - 1]] <= rank[found[i]] + 0.05);
    }
    for (size_t i = 0; i < count; i++) assert_true(seen[i] || outside[i] > -slack);
    total_found += found_count;
}

static void check_circles(ce_vec2 center, float radius) {
    for (size_t i = 0; i < count; i++) {
        rank[i] = ce_vec2_distance(things[i].at, center);
        outside[i] = rank[i] - radius;
    }
    assert_found(ce_spatial_find_in_circle(grid, center, radius, found, MOST), 1e-3, false);
    assert_found(ce_spatial_find_nearest(grid, center, radius, found, MOST), 1e-3, true);
    const size_t few = ce_spatial_find_nearest(grid, center, INFINITY, found, 3);
    assert_int_equal(few, count < 3 ? count : 3);
    for (size_t i = 0; i < count; i++) outside[i] = rank[i] - rank[found[few - 1]];
    assert_found(few, 1e-3, true);
}

static void check_rect(ce_rect rect) {
    for (size_t i = 0; i < count; i++) {
        const ce_vec2 at = things[i].at;
        outside[i] = at.x < rect.x || at.y < rect.y || at.x > rect.x + rect.width ||
                     at.y > rect.y + rect.height;
    }
    assert_found(ce_spatial_find_in_rect(grid, rect, found, MOST), 0, false);
}

static void check_segment(ce_vec2 from, ce_vec2 to, float radius) {
    const ce_vec2 way = ce_vec2_normalize(ce_vec2_subtract(to, from));
    for (size_t i = 0; i < count; i++) {
        const ce_vec2 at = things[i].at, offset = ce_vec2_subtract(at, from);
        outside[i] = ce_vec2_distance(at, ce_segment_nearest(from, to, at)) - radius;
        const double aside = ce_vec2_cross(way, offset);
        rank[i] =
            fmax(ce_vec2_dot(way, offset) - sqrt(fmax(radius * radius - aside * aside, 0)), 0);
    }
    const size_t all = ce_spatial_find_on_segment(grid, from, to, radius, found, MOST);
    assert_found(all, 2e-3, true);
    size_t first = MOST;
    assert_int_equal(ce_spatial_find_on_segment(grid, from, to, radius, &first, 1), all > 0);
    if (all) assert_int_equal(first, found[0]);
}

static void searches_find_what_brute_force_does(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        const float spread = round % 3 ? 300 : 2000;
        assert_ok(
            ce_spatial_create(shelf.context, &(ce_spatial_desc){between(&seed, 1, 40)}, &grid));
        count = test_random(&seed, round % 4 ? MOST : 8);
        for (size_t i = 0; i < count; i++) {
            things[i].at = any_point(&seed, i % 200 == 199 ? 1e12f : spread);
            if (round % 5 == 0) things[i].at.x = 32;
            if (round % 7 == 0) things[i].at.y = roundf(things[i].at.y / 16) * 16;
        }
        assert_ok(build());
        const long long requests = shelf.heap.requests;
        for (int i = 0; i < 8; i++) {
            const ce_vec2 at = any_point(&seed, spread);
            const float size = between(&seed, 0, i % 4 ? 60 : 900);
            check_circles(at, size);
            check_rect((ce_rect){32 - size, 0, size, i % 2 ? 16 : size});
            check_rect((ce_rect){at.x, at.y, size * 4, size / 4});
            ce_vec2 to = ce_vec2_add(at, any_point(&seed, size));
            if (i == 1) to.y = at.y;
            if (i == 2) to = at;
            check_segment(at, to, between(&seed, 0, 25));
        }
        assert_ok(build());
        assert_int_equal(shelf.heap.requests, requests);
        ce_spatial_destroy(grid);
    }
    assert_true(total_found > 50000);
}

static ce_result create_and_build(void) {
    CE_TRY(ce_spatial_create(shelf.context, NULL, &grid));
    const ce_result result = build();
    assert_int_equal(ce_spatial_find_in_circle(grid, (ce_vec2){0, 0}, 0, found, 2),
                     result == CE_OK ? 2 : 0);
    return result;
}

static void a_lack_of_memory_at_any_point_is_clean(void **state) {
    (void)state;
    count = 10;
    memset(things, 0, sizeof things);
    assert_true(shelf_refuse_in_turn(create_and_build) > 7);
}

static void odd_values_are_left_out_and_reported(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    rig.expects_complaints = true;
    assert_fails(ce_spatial_create(rig.context, &(ce_spatial_desc){-1}, &grid), CE_ERROR_ARGUMENT,
                 "cell size");
    assert_ok(ce_spatial_create(rig.context, NULL, &grid));
    assert_fails(ce_spatial_build(grid, &things[0].at, 2, 4), CE_ERROR_ARGUMENT, "stride");
    assert_fails(ce_spatial_build(grid, &things[0].at, CE_SPATIAL_POINT_LIMIT + 1, 8),
                 CE_ERROR_LIMIT, "too many");
    uint64_t seed = 2;
    for (int round = 0; round < 1000; round++) {
        size_t finite = 0;
        for (count = 0; count < 12; count++) {
            things[count].at = odd_vec2(&seed);
            finite += isfinite(things[count].at.x) && isfinite(things[count].at.y);
        }
        assert_ok(build());
        assert_int_equal(ce_spatial_find_nearest(grid, (ce_vec2){0, 0}, INFINITY, found, MOST),
                         finite);
        const ce_vec2 from = odd_vec2(&seed), to = odd_vec2(&seed);
        const float radius = odd_float(&seed);
        assert_true(ce_spatial_find_in_circle(grid, from, radius, found, MOST) <= finite);
        assert_true(ce_spatial_find_in_rect(grid, odd_rect(&seed), found, MOST) <= finite);
        assert_true(ce_spatial_find_on_segment(grid, from, to, radius, found, MOST) <= finite);
        assert_true(ce_spatial_find_nearest(grid, from, radius, found, MOST) <= finite);
    }
    assert_int_equal(rig.complaints, 2);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {on_shelf(searches_find_what_brute_force_does),
                                       on_shelf(a_lack_of_memory_at_any_point_is_clean),
                                       cmocka_unit_test(odd_values_are_left_out_and_reported)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
