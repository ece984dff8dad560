/* Paths, casts and moves on a grid that the game fills. */
#include "maze.h"

#include "support/odd.h"

static ce_vec2 points[1024];

static ce_nav_path find(ce_nav_path_desc desc) {
    ce_nav_path path;
    assert_ok(ce_nav_find_path(maze.nav, &desc, points, CE_COUNT_OF(points), &path));
    assert_int_equal(path.count, path.full_count);
    return path;
}

static double least_clearance(ce_vec2 from, ce_vec2 to) {
    const int samples = 1 + (int)(ce_vec2_distance(from, to) / maze_radius(1) * 4);
    double least = INFINITY;
    for (int i = 0; i <= samples; i++)
        least = fmin(least, maze_clearance(ce_vec2_lerp(from, to, (float)i / (float)samples)));
    return least;
}

static void assert_walkable(ce_vec2 from, size_t count, float radius) {
    for (size_t i = 0; i < count; from = points[i++])
        assert_true(least_clearance(from, points[i]) > fmax(radius - maze_radius(1) / 100, 0));
}

static double nearest_reachable(int span, ce_vec2 to, double range) {
    double nearest = INFINITY;
    for (int y = 0; y < maze.height; y++)
        for (int x = 0; x < maze.width; x++)
            if (maze.best[y][x] < range)
                nearest = fmin(nearest, ce_vec2_distance(maze_center(span, x, y), to));
    return nearest;
}

static void paths_cost_what_brute_force_finds(void **state) {
    (void)state;
    uint64_t seed = 1;
    int outcomes[3] = {0};
    for (int round = 0; round < 400; round++) {
        maze_scatter(shelf.context, &seed);
        for (int i = 0; i < 6; i++) {
            const int x = (int)test_random(&seed, maze.width),
                      y = (int)test_random(&seed, maze.height);
            maze_set(x, y, (int)test_random(&seed, 3));
        }
        const int span = round % 2 ? 1 : 1 + (int)test_random(&seed, 3);
        int x, y, to_x, to_y;
        if (!maze_pick(&seed, span, &x, &y) || !maze_pick(&seed, span, &to_x, &to_y)) continue;
        const bool diagonals = test_random(&seed, 3);
        maze_spread(span, x, y, diagonals);
        const double best = maze.best[to_y][to_x];
        ce_nav_path_desc desc = {maze_center(span, x, y), maze_center(span, to_x, to_y),
                                 maze_radius(span), test_random(&seed, 2),
                                 .moves = diagonals ? CE_NAV_EIGHT_WAYS : CE_NAV_FOUR_WAYS};
        const ce_nav_path path = find(desc);
        outcomes[path.outcome]++;
        assert_int_equal(path.outcome, best < INFINITY ? CE_NAV_REACHED
                                       : desc.nearest  ? CE_NAV_NEAREST
                                                       : CE_NAV_NO_PATH);
        assert_walkable(desc.from, path.count, desc.radius);
        if (path.outcome == CE_NAV_REACHED) assert_near(path.cost, best, best / 1000);

        desc.nearest = true;
        desc.to = ce_vec2_add(desc.to, any_point(&seed, maze_radius(20)));
        const ce_nav_path close = find(desc);
        assert_int_not_equal(close.outcome, CE_NAV_NO_PATH);
        if (close.outcome == CE_NAV_NEAREST)
            assert_near(
                ce_vec2_distance(close.count ? points[close.count - 1] : desc.from, desc.to),
                nearest_reachable(span, desc.to, INFINITY), 1e-3);
        ce_nav_destroy(maze.nav);
    }
    for (int i = 0; i < 3; i++) assert_true(outcomes[i] > 10);
}

static void a_smooth_path_is_walkable_and_no_dearer(void **state) {
    (void)state;
    uint64_t seed = 2;
    size_t smooth_points = 0, cell_points = 0;
    for (int round = 0; round < 250; round++) {
        maze_scatter(shelf.context, &seed);
        const int span = 1 + round % 3;
        int x, y, to_x, to_y;
        if (!maze_pick(&seed, span, &x, &y) || !maze_pick(&seed, span, &to_x, &to_y)) continue;
        ce_nav_path_desc desc = {maze_center(span, x, y), maze_center(span, to_x, to_y),
                                 maze_radius(span) - maze_radius(1) * between(&seed, 0, 0.95f),
                                 .moves = CE_NAV_EIGHT_WAYS};
        const ce_nav_path by_cells = find(desc);
        desc.moves = CE_NAV_SMOOTH;
        const ce_nav_path smooth = find(desc);
        assert_int_equal(smooth.outcome, by_cells.outcome);
        assert_true(smooth.cost <= by_cells.cost * 1.0001);
        if (smooth.count) assert_at(points[smooth.count - 1], desc.to.x, desc.to.y);
        smooth_points += smooth.count;
        cell_points += by_cells.count;

        desc.from = ce_nav_move(maze.nav, desc.from, desc.radius, any_point(&seed, maze_radius(1)));
        desc.to = ce_vec2_add(desc.to, any_point(&seed, maze_radius(1)));
        if (span == 1) assert_walkable(desc.from, find(desc).count, desc.radius);
        ce_nav_destroy(maze.nav);
    }
    assert_true(smooth_points * 2 < cell_points);
}

static void a_path_minds_costs_widths_range_and_capacity(void **state) {
    (void)state;
    maze_draw(shelf.context, "...#...|"
                             ".......|"
                             "...#...|"
                             "...#...|"
                             "..999..|"
                             "..999..|");
    ce_nav_path_desc desc = {{16, 80}, {96, 80}, 8};
    ce_nav_path path = find(desc);
    assert_true(path.cost < 200 && points[0].y < 60);
    const float cost = path.cost;
    desc.radius = 12; /* Too wide for the door. */
    path = find(desc);
    assert_int_equal(path.count, 1);
    assert_near(path.cost, 32 + 48 * 9, 0.01);
    desc.radius = 17;
    assert_int_equal(find(desc).outcome, CE_NAV_NO_PATH);

    desc = (ce_nav_path_desc){{16, 80}, {96, 80}, 8, .range = 100};
    assert_int_equal(find(desc).outcome, CE_NAV_NO_PATH);
    desc.nearest = true;
    path = find(desc);
    assert_true(path.outcome == CE_NAV_NEAREST && path.count > 0 && path.cost < 120);
    desc.range = 0;
    assert_ok(ce_nav_find_path(maze.nav, &desc, points, 1, &path));
    assert_true(path.count == 1 && path.full_count > 1 && path.cost == cost);
    desc.from = (ce_vec2){56, 8};
    assert_int_equal(find(desc).outcome, CE_NAV_NO_PATH);
}

static void nothing_gets_between_two_corners(void **state) {
    (void)state;
    maze_draw(shelf.context, ".#|#.|");
    assert_int_equal(find((ce_nav_path_desc){{8, 8}, {24, 24}}).outcome, CE_NAV_NO_PATH);
    assert_false(ce_nav_can_see(maze.nav, (ce_vec2){8, 8}, (ce_vec2){24, 24}));
    assert_true(ce_nav_can_see(maze.nav, (ce_vec2){8, 8}, (ce_vec2){15, 15}));
    for (int radius = 0; radius <= 8; radius++) {
        const ce_vec2 end = ce_nav_move(maze.nav, (ce_vec2){8, 8}, radius, (ce_vec2){1e9f, 1e9f});
        assert_at(end, 16 - fmax(radius, 0.5), 16 - fmax(radius, 0.5));
    }
}

static void nothing_gets_between_two_corners_far_from_zero(void **state) {
    (void)state;
    uint64_t seed = 6;
    for (int i = 0; i < 3; i++) {
        const ce_vec2 origin = {(float)(4000000 << 2 * i), (float)(4000000 << 2 * i)};
        const uint8_t costs[] = {1, 0, 0, 1};
        assert_ok(
            ce_nav_create(shelf.context, &(ce_nav_desc){2, 2, {16, 16}, origin, costs}, &maze.nav));
        ce_vec2 at = ce_vec2_add(origin, (ce_vec2){8, 8});
        for (int step = 0; step < 300; step++) {
            at = ce_nav_move(maze.nav, at, 0, ce_vec2_add((ce_vec2){9, 9}, any_point(&seed, 20)));
            assert_true(at.x < origin.x + 16 && at.y < origin.y + 16);
        }
    }
}

static void a_short_search_does_not_cost_a_huge_map(void **state) {
    (void)state;
    assert_ok(ce_nav_create(shelf.context, &(ce_nav_desc){2000, 2000}, &maze.nav));
    for (int i = 0; i < 25; i++)
        if (i % 5 % 4 == 0 || i / 5 % 4 == 0)
            assert_ok(ce_nav_set_cost(maze.nav, 1010 + i % 5, 1000 + i / 5, CE_NAV_WALL));
    const long long bytes = shelf.heap.live_bytes;
    ce_nav_path path = find((ce_nav_path_desc){{1000.5f, 1002.5f}, {1020.5f, 1002.5f}});
    assert_true(path.outcome == CE_NAV_REACHED && path.searched < 400);
    /* The goal is in a locked room. */
    path = find((ce_nav_path_desc){{1000.5f, 1002.5f}, {1012.2f, 1002.5f}});
    assert_true(path.outcome == CE_NAV_NO_PATH && path.searched < 40);
    path = find((ce_nav_path_desc){{1000.5f, 1002.5f}, {1012.2f, 1002.5f}, .nearest = true});
    assert_true(path.outcome == CE_NAV_NEAREST && path.searched < 100);
    assert_at(points[0], 1009.5, 1002.5);
    assert_true(shelf.heap.live_bytes - bytes < 200000);

    const long long requests = shelf.heap.requests;
    find((ce_nav_path_desc){{1000.5f, 1002.5f}, {1020.5f, 1002.5f}});
    assert_int_equal(shelf.heap.requests, requests);
}

static void a_range_bounds_the_search_for_the_nearest_place(void **state) {
    (void)state;
    static uint8_t costs[600 * 600];
    memset(costs, 1, 600); /* A road along the top of solid rock. */
    assert_ok(ce_nav_create(shelf.context, &(ce_nav_desc){600, 600, .costs = costs}, &maze.nav));
    const long long bytes = shelf.heap.live_bytes;
    const ce_nav_path path =
        find((ce_nav_path_desc){{0.5f, 0.5f}, {300, 590}, .nearest = true, .range = 10});
    assert_int_equal(path.outcome, CE_NAV_NEAREST);
    assert_at(points[path.count - 1], 10.5, 0.5);
    assert_true(shelf.heap.live_bytes - bytes < 200000);
}

static void a_cast_stops_where_sampling_meets_a_wall(void **state) {
    (void)state;
    uint64_t seed = 3;
    int hits = 0, misses = 0;
    for (int round = 0; round < 600; round++) {
        if (round % 10 == 0) maze_scatter(shelf.context, &seed);
        int x, y;
        if (!maze_pick(&seed, 1, &x, &y)) continue;
        const float slack = maze_radius(1) / 100;
        const float radius = round % 3 ? between(&seed, 0.1f, 1.5f) * maze_radius(1) : 0;
        const ce_vec2 from =
            ce_vec2_add(maze_center(1, x, y), any_point(&seed, maze_radius(1) / 2));
        ce_vec2 to = ce_vec2_add(from, any_point(&seed, maze_radius(round % 2 ? 4 : 30)));
        if (round % 7 == 0) to.x = from.x;
        float fraction = -1;
        const bool hit = ce_nav_cast(maze.nav, from, to, radius, &fraction);
        const ce_vec2 end = ce_vec2_lerp(from, to, fraction);
        assert_true(hit ? maze_clearance(end) <= radius + slack : fraction == 1);
        const ce_vec2 before = ce_vec2_lerp(from, end, 0.999f);
        if (fraction > 0) assert_true(least_clearance(from, before) > fmax(radius - slack, 0));
        assert_int_equal(ce_nav_fits(maze.nav, from, radius), fraction > 0);
        hits += hit;
        misses += !hit;
    }
    assert_true(hits > 100 && misses > 50);
}

static void a_moving_circle_stays_out_of_walls_and_in_its_room(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int round = 0; round < 150; round++) {
        maze_scatter(shelf.context, &seed);
        const int span = 1 + round % 3;
        int x, y;
        if (!maze_pick(&seed, span, &x, &y)) continue;
        maze_spread(1, x, y, false);
        const float radius = maze_radius(span) * (round % 4 ? between(&seed, 0.1f, 1) : 1);
        ce_vec2 at = maze_center(span, x, y);
        for (int i = 0; i < 60; i++) {
            const ce_vec2 offset = any_point(&seed, maze_radius(i % 10 ? 1 : 40));
            const ce_vec2 next = ce_nav_move(maze.nav, at, radius, offset);
            assert_true(maze_clearance(next) > radius * 0.998);
            assert_true(maze.best[(int)((next.y - maze.origin.y) / maze.cell.y)]
                                 [(int)((next.x - maze.origin.x) / maze.cell.x)] < INFINITY);
            if (!ce_nav_cast(maze.nav, at, ce_vec2_add(at, offset), radius * 1.1f, NULL))
                assert_near(ce_vec2_distance(next, ce_vec2_add(at, offset)), 0, 1e-3);
            at = next;
        }
        ce_nav_destroy(maze.nav);
    }
}

static void a_circle_slides_along_a_wall_and_gets_out_of_one(void **state) {
    (void)state;
    maze_draw(shelf.context, "......|####.#|......|");
    ce_vec2 at = {8, 8};
    for (int i = 0; i < 50; i++) at = ce_nav_move(maze.nav, at, 6, (ce_vec2){1, 2});
    assert_at(at, 58, 10);
    /* It rounds the corner of a door that it only just fits. */
    assert_at(ce_nav_move(maze.nav, (ce_vec2){68, 8}, 7.5f, (ce_vec2){0, 100}), 71.5, 40.5);
    assert_at(ce_nav_move(maze.nav, (ce_vec2){24, 28}, 5, (ce_vec2){0, 0}), 24, 37);
    assert_at(ce_nav_move(maze.nav, (ce_vec2){24, 32}, 5, (ce_vec2){0, -1}), 24, 37);
    assert_at(ce_nav_move(maze.nav, (ce_vec2){-30, 8}, 5, (ce_vec2){0, 0}), 5, 8);
    assert_at(ce_nav_move(maze.nav, (ce_vec2){-900, 8}, 5, (ce_vec2){1, 0}), -900, 8);
}

static void a_snapshot_brings_back_the_walls(void **state) {
    (void)state;
    maze_draw(shelf.context, "...|...|");
    const ce_snapshot_part part = ce_snapshot_of_nav(maze.nav);
    const ce_nav_path_desc wide = {{16, 16}, {32, 16}, 16};
    ce_snapshot *open = NULL, *shut = NULL;
    assert_ok(ce_snapshot_create(shelf.context, &part, 1, &open));
    assert_ok(ce_snapshot_create(shelf.context, &part, 1, &shut));
    assert_ok(ce_snapshot_save(open));
    maze_set(2, 1, CE_NAV_WALL);
    assert_ok(ce_snapshot_save(shut));
    assert_ok(ce_snapshot_restore(open));
    assert_int_equal(find(wide).outcome, CE_NAV_REACHED);
    maze_set(0, 0, 7);
    assert_ok(ce_snapshot_restore(shut));
    assert_int_equal(find(wide).outcome, CE_NAV_NO_PATH);
    assert_int_equal(ce_nav_get_cost(maze.nav, 0, 0), 1);
    ce_nav_destroy(maze.nav);
    assert_fails(ce_snapshot_restore(open), CE_ERROR_STATE, "navigation grid was destroyed");
}

static ce_result create_and_search(void) {
    ce_nav *nav = NULL;
    CE_TRY(ce_nav_create(shelf.context, &(ce_nav_desc){100, 100}, &nav));
    ce_nav_path path;
    const ce_result result = ce_nav_find_path(
        nav, &(ce_nav_path_desc){{1, 1}, {150, 90}, .nearest = true}, NULL, 0, &path);
    assert_int_equal(path.outcome, result == CE_OK ? CE_NAV_NEAREST : CE_NAV_NO_PATH);
    ce_nav_destroy(nav);
    return result;
}

static void a_lack_of_memory_at_any_point_is_clean(void **state) {
    (void)state;
    assert_true(shelf_refuse_in_turn(create_and_search) > 8);
}

static void odd_values_are_refused_or_survived(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    rig.expects_complaints = true;
    ce_nav *nav = NULL;
    assert_fails(ce_nav_create(rig.context, &(ce_nav_desc){-1, 1}, &nav), CE_ERROR_ARGUMENT, "-1");
    assert_fails(ce_nav_create(rig.context, &(ce_nav_desc){9000, 9000}, &nav), CE_ERROR_LIMIT,
                 "9000");
    assert_fails(ce_nav_create(rig.context, &(ce_nav_desc){1, 1, {16, 0}}, &nav), CE_ERROR_ARGUMENT,
                 "16 by 0");
    maze_draw(rig.context, "..#.|.2..|#...|");
    assert_false(ce_nav_fits(maze.nav, (ce_vec2){8, NAN}, 1));
    assert_int_equal(rig.complaints, 1);
    uint64_t seed = 5;
    for (int i = 0; i < 4000; i++) {
        const ce_vec2 from = odd_vec2(&seed), to = odd_vec2(&seed);
        const float radius = odd_float(&seed) / 4;
        const ce_nav_path path =
            find((ce_nav_path_desc){from, to, radius, i % 2, i % 4 ? 0 : odd_float(&seed), i % 3});
        assert_true(isfinite(path.cost));
        float fraction = -1;
        ce_nav_cast(maze.nav, from, to, radius, &fraction);
        assert_true(fraction >= 0 && fraction <= 1);
        const ce_vec2 end = ce_nav_move(maze.nav, from, radius, to);
        if (isfinite(from.x) && isfinite(from.y)) assert_true(isfinite(end.x) && isfinite(end.y));
        const int x = odd_int(&seed), y = odd_int(&seed);
        assert_ok(ce_nav_set_cost(maze.nav, x, y, odd_int(&seed)));
        assert_in_range(ce_nav_get_cost(maze.nav, x, y), 0, 3);
    }
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {on_shelf(paths_cost_what_brute_force_finds),
                                       on_shelf(a_smooth_path_is_walkable_and_no_dearer),
                                       on_shelf(a_path_minds_costs_widths_range_and_capacity),
                                       on_shelf(nothing_gets_between_two_corners),
                                       on_shelf(nothing_gets_between_two_corners_far_from_zero),
                                       on_shelf(a_short_search_does_not_cost_a_huge_map),
                                       on_shelf(a_range_bounds_the_search_for_the_nearest_place),
                                       on_shelf(a_cast_stops_where_sampling_meets_a_wall),
                                       on_shelf(a_moving_circle_stays_out_of_walls_and_in_its_room),
                                       on_shelf(a_circle_slides_along_a_wall_and_gets_out_of_one),
                                       on_shelf(a_snapshot_brings_back_the_walls),
                                       on_shelf(a_lack_of_memory_at_any_point_is_clean),
                                       cmocka_unit_test(odd_values_are_refused_or_survived)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
