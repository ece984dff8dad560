/* Flow fields. */
#include "maze.h"

#include "support/odd.h"

static ce_flow *flow_to(ce_flow_desc desc, const ce_vec2 *goals, size_t count) {
    ce_flow *flow = NULL;
    assert_ok(ce_flow_create(shelf.context, &desc, &flow));
    assert_ok(ce_flow_update(flow, maze.nav, goals, count));
    return flow;
}

/* A front at any angle is never slower than steps along the axes, nor faster than a straight line.
 */
static void a_field_reaches_what_brute_force_does(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 150; round++) {
        maze_scatter(shelf.context, &seed);
        const int span = 1 + round % 3;
        int goal_x, goal_y;
        if (!maze_pick(&seed, span, &goal_x, &goal_y)) continue;
        const ce_vec2 goal = maze_center(span, goal_x, goal_y);
        ce_flow *flow = flow_to((ce_flow_desc){maze_radius(span)}, &goal, 1);
        maze_spread(span, goal_x, goal_y, false);
        for (int i = 0; i < maze.width * maze.height; i++) {
            const int x = i % maze.width, y = i / maze.width, cost = maze_cost(span, x, y);
            if (!cost) continue;
            const ce_vec2 at = maze_center(span, x, y);
            const float distance = ce_flow_get_distance(flow, at);
            assert_int_equal(distance < INFINITY, maze.best[y][x] < INFINITY);
            assert_true(distance >= ce_vec2_distance(at, goal) * 0.999f);
            /* A field counts the whole of its first cell, and a path only half. */
            const float longer = fmaxf(maze.cell.x, maze.cell.y), aspect = longer / maze_radius(2);
            assert_true(distance <= (maze.best[y][x] + cost * longer / 2) * aspect * 1.05);
        }
        ce_flow_destroy(flow);
    }
}

static void an_agent_that_follows_it_arrives(void **state) {
    (void)state;
    uint64_t seed = 2;
    int walks = 0;
    for (int round = 0; round < 300; round++) {
        maze_scatter(shelf.context, &seed);
        const int span = round % 4 ? 1 : 2 + round % 3;
        int x, y;
        if (!maze_pick(&seed, span, &x, &y)) continue;
        const float stride = maze_radius(1) / 4;
        const float radius = maze_radius(span) - maze_radius(1) * between(&seed, 0, 0.9f);
        const ce_vec2 goal = ce_vec2_add(maze_center(span, x, y), any_point(&seed, 3 * stride));
        ce_flow *flow = flow_to((ce_flow_desc){radius}, &goal, 1);
        for (int i = 0; i < 4 && maze_pick(&seed, span, &x, &y); i++) {
            ce_vec2 at = maze_center(span, x, y);
            if (ce_flow_get_distance(flow, at) == INFINITY) continue;
            walks++;
            for (int step = 0; ce_vec2_distance(at, goal) > 6 * stride; step++) {
                if (step == 4000) fail_msg("round %d is stuck at %g, %g", round, at.x, at.y);
                at = ce_nav_move(maze.nav, at, radius,
                                 ce_vec2_scale(ce_flow_get_direction(flow, at), stride));
            }
        }
        ce_flow_destroy(flow);
        ce_nav_destroy(maze.nav);
    }
    assert_true(walks > 500);
}

static void it_does_not_lead_straight_at_a_corner(void **state) {
    (void)state;
    maze_draw(shelf.context, ".....|.....|..#..|.....|.....|");
    ce_flow *flow = flow_to((ce_flow_desc){0}, &(ce_vec2){72, 72}, 1);
    ce_vec2 at = {8, 8};
    for (int i = 0; i < 130; i++)
        at = ce_nav_move(maze.nav, at, 5, ce_flow_get_direction(flow, at));
    assert_near(ce_vec2_distance(at, (ce_vec2){72, 72}), 0, 1);
}

static void wide_agents_come_up_to_a_gap_that_their_goal_is_in(void **state) {
    (void)state;
    maze_draw(shelf.context, "......###......|"
                             "......###......|"
                             "...............|"
                             "......###......|"
                             "......###......|");
    ce_flow *flow = flow_to((ce_flow_desc){12}, &(ce_vec2){104, 40}, 1);
    for (int side = 0; side < 2; side++) {
        ce_vec2 at = {side ? 220 : 20, 16};
        for (int i = 0; i < 100; i++)
            at = ce_nav_move(maze.nav, at, 12, ce_flow_get_direction(flow, at));
        assert_near(at.x, side ? 160 : 80, 1);
        assert_near(at.y, 40, 9);
    }
    assert_ok(ce_flow_update(flow, maze.nav, &(ce_vec2){104, 8}, 1)); /* In the wall. */
    assert_true(ce_flow_get_distance(flow, (ce_vec2){20, 16}) == INFINITY);
}

static void in_the_open_it_points_straight_at_the_goal(void **state) {
    (void)state;
    maze_open(shelf.context, 64);
    uint64_t seed = 3;
    double errors = 0;
    for (int round = 0; round < 20; round++) {
        const ce_vec2 goal = ce_vec2_add((ce_vec2){512, 512}, any_point(&seed, 16));
        ce_flow *flow = flow_to((ce_flow_desc){0}, &goal, 1);
        assert_at(ce_flow_get_direction(flow, goal), 0, 0);
        for (int i = 0; i < 500; i++) {
            const ce_vec2 at = ce_vec2_add(goal, any_point(&seed, 450));
            const ce_vec2 way = ce_flow_get_direction(flow, at), to = ce_vec2_subtract(goal, at);
            const float distance = ce_vec2_length(to);
            assert_near(ce_vec2_length(way), 1, 1e-5);
            const float error = fabsf(ce_vec2_cross(way, to) / distance);
            assert_near(error, 0, 0.04 + 16 / distance);
            errors += error;
            assert_true(ce_vec2_dot(way, to) > 0);
            assert_near(ce_flow_get_distance(flow, at), distance, 14 + distance * 0.05);
        }
    }
    assert_near(errors / (20 * 500), 0, ce_radians(1));
}

static void each_place_leads_to_its_nearest_goal_within_range(void **state) {
    (void)state;
    assert_ok(ce_nav_create(shelf.context, &(ce_nav_desc){1500, 1500}, &maze.nav));
    uint64_t seed = 4;
    ce_vec2 goals[40];
    for (size_t i = 0; i < CE_COUNT_OF(goals); i++)
        goals[i] = ce_vec2_add((ce_vec2){150, 150}, any_point(&seed, 100));
    ce_flow *flow = flow_to((ce_flow_desc){.range = 9}, goals, CE_COUNT_OF(goals));
    for (size_t i = 0; i < 4000; i++) {
        const ce_vec2 at = ce_vec2_add(goals[i % CE_COUNT_OF(goals)], any_point(&seed, 14));
        float nearest = INFINITY;
        for (size_t goal = 0; goal < CE_COUNT_OF(goals); goal++)
            nearest = fminf(nearest, ce_vec2_distance(at, goals[goal]));
        if (nearest < 7.5f) assert_near(ce_flow_get_distance(flow, at), nearest, 1.4);
        if (nearest > 10.2f) assert_true(ce_flow_get_distance(flow, at) == INFINITY);
        if (nearest > 11) assert_at(ce_flow_get_direction(flow, at), 0, 0);
    }

    /* Two players at opposite corners do not cost the map between them. */
    const long long bytes = shelf.heap.live_bytes;
    flow = flow_to((ce_flow_desc){.range = 20}, (ce_vec2[]){{5, 5}, {1490, 1490}}, 2);
    assert_true(shelf.heap.live_bytes - bytes < 150000);
    assert_true(ce_flow_get_direction(flow, (ce_vec2){1480, 1490}).x > 0.99f);
    assert_true(ce_flow_get_direction(flow, (ce_vec2){15, 5}).x < -0.99f);
}

static void it_goes_round_mud_and_outlives_its_grid_and_a_snapshot(void **state) {
    (void)state;
    maze_draw(shelf.context, ".....|"
                             "..9..|"
                             "..9..|"
                             "..9..|");
    const ce_vec2 at = {24, 56};
    ce_flow *flow = flow_to((ce_flow_desc){0}, &(ce_vec2){72, 56}, 1);
    assert_true(ce_flow_get_direction(flow, at).y < -0.9f);
    const ce_snapshot_part part = ce_snapshot_of_flow(flow);
    ce_snapshot *snapshot = NULL;
    assert_ok(ce_snapshot_create(shelf.context, &part, 1, &snapshot));
    assert_ok(ce_snapshot_save(snapshot));
    maze_set(2, 3, 1);
    assert_ok(ce_flow_update(flow, maze.nav, &(ce_vec2){72, 56}, 1));
    assert_true(ce_flow_get_direction(flow, at).x > 0.9f);
    assert_ok(ce_flow_update(flow, maze.nav, NULL, 0));
    assert_at(ce_flow_get_direction(flow, at), 0, 0);
    ce_nav_destroy(maze.nav);
    assert_ok(ce_snapshot_restore(snapshot));
    assert_true(ce_flow_get_direction(flow, at).y < -0.9f);
}

static ce_result create_and_update(void) {
    ce_flow *flow = NULL;
    CE_TRY(ce_flow_create(shelf.context, NULL, &flow));
    const ce_result result = ce_flow_update(flow, maze.nav, &(ce_vec2){8, 8}, 1);
    assert_int_equal(ce_flow_get_distance(flow, (ce_vec2){99, 99}) < INFINITY, result == CE_OK);
    ce_flow_destroy(flow);
    return result;
}

static void a_lack_of_memory_at_any_point_is_clean(void **state) {
    (void)state;
    maze_open(shelf.context, 10);
    assert_true(shelf_refuse_in_turn(create_and_update) > 5);
}

static void odd_values_are_refused_or_survived(void **state) {
    (void)state;
    rig_begin(&(rig_desc){0});
    rig.expects_complaints = true;
    maze_draw(rig.context, "..#.|.2..|#...|");
    uint64_t seed = 5;
    for (int i = 0; i < 500; i++) {
        const float radius = odd_float(&seed) / 4, range = odd_float(&seed);
        ce_flow *flow = NULL;
        if (ce_flow_create(rig.context, &(ce_flow_desc){radius, range}, &flow) != CE_OK) {
            assert_contains(ce_error_message(), "is not a length");
            continue;
        }
        ce_vec2 goals[3];
        for (size_t goal = 0; goal < CE_COUNT_OF(goals); goal++) goals[goal] = odd_vec2(&seed);
        assert_ok(ce_flow_update(flow, maze.nav, goals, CE_COUNT_OF(goals)));
        const ce_vec2 at = odd_vec2(&seed);
        assert_true(ce_vec2_length(ce_flow_get_direction(flow, at)) < 1.001f);
        assert_true(ce_flow_get_distance(flow, at) >= 0);
        ce_flow_destroy(flow);
    }
    assert_true(rig.complaints >= 3);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_shelf(a_field_reaches_what_brute_force_does),
        on_shelf(an_agent_that_follows_it_arrives),
        on_shelf(it_does_not_lead_straight_at_a_corner),
        on_shelf(wide_agents_come_up_to_a_gap_that_their_goal_is_in),
        on_shelf(in_the_open_it_points_straight_at_the_goal),
        on_shelf(each_place_leads_to_its_nearest_goal_within_range),
        on_shelf(it_goes_round_mud_and_outlives_its_grid_and_a_snapshot),
        on_shelf(a_lack_of_memory_at_any_point_is_clean),
        cmocka_unit_test(odd_values_are_refused_or_survived)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
