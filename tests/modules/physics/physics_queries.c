#include "playground.h"

static size_t count_in(ce_physics_shape shape, const ce_physics_query *query) {
    size_t count;
    assert_ok(ce_physics_find_in(world, &shape, query, NULL, 0, &count));
    return count;
}

static ce_physics_hit ray(ce_vec2 from, ce_vec2 to, ce_physics_query query) {
    ce_physics_hit hit;
    assert_ok(ce_physics_cast_ray(world, from, to, &query, &hit));
    return hit;
}

static void a_ray_finds_the_first_thing_that_it_asks_for(void **state) {
    const ce_physics_shape disc = ce_physics_circle(10);
    add((ce_body_desc){.position = {50, 0}, .collider = {disc, .sensor = true}, .user = 1});
    add((ce_body_desc){.position = {100, 0}, .collider = {disc, .filter.group = 9}, .user = 2});
    const ce_character hero = add_walker(150, 10);
    add_piece((ce_terrain_piece){POINTS({200, -9}, {200, 9}), .filter = {4}, .user = 4});

    const ce_vec2 from = {0, 0}, to = {400, 0};
    const ce_physics_hit hit = ray(from, to, (ce_physics_query){0});
    assert_true(hit.found && hit.part.user == 2);
    assert_near(hit.fraction, 90 / 400.0, 1e-6);
    assert_at(hit.point, 90, 0, 1e-4);
    assert_at(hit.normal, -1, 0, 1e-6);
    assert_int_equal(ray(from, to, (ce_physics_query){.sensors = true}).part.user, 1);
    assert_true(ray(from, to, (ce_physics_query){.group = 9}).part.character.id == hero.id);
    assert_at(ray(V(100, 0), to, (ce_physics_query){0}).point, 144, 0, 1e-4);
    assert_int_equal(ray(from, to, (ce_physics_query){.categories = 4}).part.user, 4);
    assert_false(ray(from, V(0, 0), (ce_physics_query){0}).found);
}

static void a_ray_hits_seams_and_only_the_top_of_what_is_one_way(void **state) {
    add_tiles((const char *[]){"--", "  ", "##"}, 3, true);
    assert_at(ray(V(16, -9), V(16, 99), (ce_physics_query){0}).point, 16, 0, 0);
    assert_at(ray(V(16, 9), V(16, 99), (ce_physics_query){0}).point, 16, 32, 0);
    assert_false(ray(V(16, 20), V(16, -99), (ce_physics_query){0}).found);
    assert_true(ray(V(8, 32), V(8, 40), (ce_physics_query){0}).found);
    assert_false(ray(V(8, 32), V(8, 20), (ce_physics_query){0}).found);
}

static void queries_see_a_move_at_once(void **state) {
    const ce_body body = add_shape(CE_BODY_DYNAMIC, V(0, 0), ce_physics_circle(1));
    assert_ok(ce_body_set_velocity(world, body, V(6000, 0)));
    for (int i = 0; i < 2; i++) {
        if (i) assert_ok(ce_body_teleport(world, body, (ce_physics_pose){{-70, 7}}));
        if (!i) run(1);
        ce_physics_part part;
        size_t count;
        assert_ok(ce_physics_find_at(world, place_of(body), NULL, &part, 1, &count));
        assert_true(count == 1 && part.body.id == body.id);
    }
}

static void an_area_finds_pieces_deep_in_the_terrain(void **state) {
    add_tiles((const char *[]){"####", "####", "####"}, 3, true);
    ce_physics_shape box = ce_physics_box(16, 16);
    box.position = V(24, 24);
    assert_int_equal(count_in(box, NULL), 1);
    box.position = V(32, 24);
    assert_int_equal(count_in(box, NULL), 2);
    box.rotation = CE_PI / 4;
    assert_int_equal(count_in(box, NULL), 6);
    assert_int_equal(count_in(box, &(ce_physics_query){.categories = 2}), 0);
}

static ce_physics_shape random_shape(uint64_t *seed, ce_vec2 points[5]) {
    const float size = random_between(seed, 2, 20);
    for (int i = 0; i < 5; i++) points[i] = ce_vec2_rotate(V(size, 0), i * 1.2f);
    const ce_physics_shape shapes[] = {ce_physics_circle(size), ce_physics_box(size, 9),
                                       ce_physics_polygon(points, 5),
                                       ce_physics_segment(points[0], points[2], 0)};
    ce_physics_shape shape = shapes[test_random(seed, 4)];
    if (test_random(seed, 2)) shape.radius += random_between(seed, 0, 4);
    shape.position = V(random_between(seed, -200, 200), random_between(seed, -200, 200));
    shape.rotation = test_random(seed, 2) ? random_between(seed, 0, 7) : 0;
    return shape;
}

static void a_cast_stops_where_an_overlap_would_begin(void **state) {
    uint64_t seed = 5;
    ce_vec2 points[5];
    for (int i = 0; i < 40; i++) add_shape(CE_BODY_STATIC, V(0, 0), random_shape(&seed, points));
    int hits = 0;
    for (int trial = 0; trial < 600; trial++) {
        ce_physics_shape shape = random_shape(&seed, points);
        if (count_in(shape, NULL)) continue;
        const ce_vec2 start = shape.position;
        const ce_vec2 way = ce_vec2_rotate(V(150, 0), random_between(&seed, 0, 7));
        ce_physics_hit hit;
        assert_ok(ce_physics_cast_shape(world, &shape, way, NULL, &hit));
        for (int i = 1; i <= 30; i++) {
            shape.position = ce_vec2_add(start, ce_vec2_scale(way, hit.fraction * i / 30.01f));
            assert_int_equal(count_in(shape, NULL), 0);
        }
        if (!hit.found) continue;
        hits++;
        const ce_vec2 end = ce_vec2_add(start, ce_vec2_scale(way, hit.fraction));
        shape.position = ce_vec2_subtract(end, ce_vec2_scale(hit.normal, 0.002f));
        assert_true(count_in(shape, NULL) > 0);
        ce_physics_shape dot = ce_physics_circle(0.1f);
        dot.position = ce_vec2_add(hit.point, ce_vec2_scale(hit.normal, 0.09f));
        assert_true(count_in(dot, NULL) > 0);
    }
    assert_true(hits > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_ray_finds_the_first_thing_that_it_asks_for),
        world_test(a_ray_hits_seams_and_only_the_top_of_what_is_one_way),
        world_test(queries_see_a_move_at_once),
        world_test(an_area_finds_pieces_deep_in_the_terrain),
        world_test(a_cast_stops_where_an_overlap_would_begin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
