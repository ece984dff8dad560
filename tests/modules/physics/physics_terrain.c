#include "playground.h"

static size_t edge_count(void) {
    return ce_physics_get_status(world).terrain_edges;
}

static ce_physics_hit ray(ce_vec2 from, ce_vec2 to) {
    ce_physics_hit hit;
    assert_ok(ce_physics_cast_ray(world, from, to, NULL, &hit));
    return hit;
}

static void only_the_outline_is_left(void **state) {
    const struct {
        const char *rows[3];
        size_t edges;
    } cases[] = {
        {{"###", "###", "###"}, 4},  {{"###", "# #", "###"}, 8}, {{"  /", " /#", "/##"}, 3},
        {{"# #", " # ", "# #"}, 20}, {{"   ", "_#_", "###"}, 8}, {{"---", "   ", "---"}, 2},
        {{"   ", " ab", "###"}, 5},
    };
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        const ce_terrain terrain = add_tiles(cases[i].rows, 3, false);
        assert_int_equal(edge_count(), cases[i].edges);
        assert_ok(ce_terrain_destroy(world, terrain));
        assert_int_equal(edge_count(), 0);
    }
}

static void pieces_may_overlap_be_concave_or_be_untidy(void **state) {
    const ce_terrain_piece pieces[] = {
        /* A cup, wound the other way, with points that repeat. */
        {POINTS({0, 0}, {0, 30}, {0, 30}, {30, 30}, {30, 0}, {20, 0}, {20, 20}, {10, 20}, {10, 0},
                {0, 0})},
        {POINTS({5, 10}, {25, 10}, {25, 25}, {5, 25})},
        {POINTS({30.01f, 0}, {40, 0}, {40, 30}, {30.01f, 30})},
        {POINTS({99, 0}, {199, 0}, {150, 0})},
        {POINTS({7, 7})},
        {0},
    };
    assert_ok(ce_terrain_create(world, pieces, CE_COUNT_OF(pieces), NULL));
    assert_int_equal(edge_count(), 10);
    assert_at(ray(V(15, -50), V(15, 50)).point, 15, 10, 1e-4);
    assert_false(ray(V(2, 27), V(38, 27)).found);
}

static void a_piece_with_another_filter_hides_nothing(void **state) {
    add_block((ce_rect){0, 0, 16, 16});
    add_piece((ce_terrain_piece){POINTS({16, 0}, {32, 0}, {32, 16}, {16, 16}), .filter = {2}});
    assert_int_equal(edge_count(), 8);
}

enum {
    CHUNKS = 3,
    SIDE = 4,
    CELLS = CHUNKS * SIDE
};

static void fill_chunk(ce_terrain chunk, int index, char map[CELLS][CELLS]) {
    ce_terrain_piece pieces[SIDE * SIDE];
    ce_vec2 points[SIDE * SIDE][4];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = index % CHUNKS * SIDE + i % SIDE, y = index / CHUNKS * SIDE + i / SIDE;
        pieces[i] = tile_piece(map[y][x] ? '#' : ' ', x, y, points[i]);
        pieces[i].user = 1 + y * CELLS + x;
    }
    assert_ok(ce_terrain_replace(world, chunk, pieces, CE_COUNT_OF(pieces)));
}

static bool is_filled(char map[CELLS][CELLS], int x, int y) {
    return x >= 0 && y >= 0 && x < CELLS && y < CELLS && map[y][x];
}

/* There is an edge from each empty cell to each full one beside it, and no other. */
static void assert_outline(char map[CELLS][CELLS]) {
    static const int ways[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    size_t edges = 0;
    for (int i = 0; i < CELLS * CELLS * 4; i++) {
        const int x = i / 4 % CELLS, y = i / 4 / CELLS, *way = ways[i % 4];
        const bool open = map[y][x] && !is_filled(map, x + way[0], y + way[1]);
        const ce_vec2 centre = V(x * 16 + 8, y * 16 + 8);
        const ce_physics_hit hit = ray(ce_vec2_add(centre, V(16 * way[0], 16 * way[1])), centre);
        assert_int_equal(hit.found, open);
        if (open) assert_int_equal(hit.part.user, 1 + y * CELLS + x);
        edges += open;
    }
    assert_int_equal(edge_count(), edges);
}

static void random_edits_of_chunks_keep_the_outline_right(void **state) {
    char map[CELLS][CELLS] = {0};
    ce_terrain chunks[CHUNKS * CHUNKS];
    for (int i = 0; i < CHUNKS * CHUNKS; i++)
        assert_ok(ce_terrain_create(world, NULL, 0, &chunks[i]));
    uint64_t seed = 3;
    for (int edit = 0; edit < 400; edit++) {
        const int x = (int)test_random(&seed, CELLS), y = (int)test_random(&seed, CELLS);
        const int index = y / SIDE * CHUNKS + x / SIDE;
        map[y][x] = test_random(&seed, 3) != 0;
        fill_chunk(chunks[index], index, map);
        if (edit % 4 == 0) assert_outline(map);
    }
}

static void a_change_wakes_only_what_lay_on_it(void **state) {
    char map[CELLS][CELLS] = {{1, 1, 1, 1}};
    ce_terrain chunk;
    assert_ok(ce_terrain_create(world, NULL, 0, &chunk));
    fill_chunk(chunk, 0, map);
    const ce_body stays = add_box(CE_BODY_DYNAMIC, (ce_rect){4, -8, 8, 8});
    const ce_body falls = add_box(CE_BODY_DYNAMIC, (ce_rect){36, -8, 8, 8});
    run(60);
    const ce_character hero = add_walker(56, 0);
    run(1);
    map[0][2] = map[0][3] = 0;
    fill_chunk(chunk, 0, map);
    assert_true(body_of(stays).asleep);
    run(1);
    assert_int_equal(ce_physics_get_contacts(world).count, 2);
    run(30);
    assert_true(place_of(falls).y > 50 && feet_of(hero).y > 50);
}

static void a_body_across_two_platforms_wakes_when_either_goes(void **state) {
    for (int gone = 0; gone < 2; gone++) {
        fresh_world(NULL);
        const ce_terrain halves[] = {
            add_piece((ce_terrain_piece){POINTS({-50, 0}, {0, 0}), .one_way = true}),
            add_piece((ce_terrain_piece){POINTS({0, 0}, {50, 0}), .one_way = true})};
        const ce_body box = add_box(CE_BODY_DYNAMIC, (ce_rect){gone ? -2 : -14, -16, 16, 16});
        run(60);
        assert_true(body_of(box).asleep);
        assert_ok(ce_terrain_destroy(world, halves[gone]));
        run(90);
        assert_true(place_of(box).y > 50);
    }
}

static void bodies_slide_over_1000_tiles_with_no_snag(void **state) {
    enum {
        COUNT = 1000
    };
    static ce_terrain_piece pieces[COUNT];
    static ce_vec2 points[COUNT][4];
    const ce_physics_material ice = {0};
    for (int i = 0; i < COUNT; i++) {
        pieces[i] = tile_piece(i % 7 == 3 ? '-' : '#', i, 0, points[i]);
        pieces[i].material = &ice, pieces[i].user = i;
    }
    assert_ok(ce_terrain_create(world, pieces, COUNT, NULL));
    const ce_physics_shape shapes[] = {ce_physics_box(16, 16), ce_physics_box(41, 16),
                                       ce_physics_circle(8),
                                       ce_physics_segment(V(-9, 0), V(9, 0), 8)};
    for (int i = 0; i < 8; i++) {
        const float speed = i < 4 ? 613 : 97;
        const ce_body body = add((ce_body_desc){
            .position = {30, -8}, .velocity.x = speed, .collider.shape = shapes[i % 4]});
        const int steps = i < 4 ? 1550 : 400;
        for (int step = 0; step < steps; step++) {
            run(1);
            assert_near(place_of(body).y, -8, 0.35);
        }
        assert_near(body_of(body).velocity.x, speed, 0.5);
        assert_near(place_of(body).x, 30 + speed * steps / 60, 3);
        assert_ok(ce_body_destroy(world, body));
    }
}

static void no_body_falls_through_a_seam_or_a_corner(void **state) {
    static const char *const rows[] = {"#          #", "#          #", "#   -      #",
                                       "#\\  ab\\ _ /#", "############"};
    const ce_physics_shape shapes[] = {ce_physics_box(9, 9), ce_physics_circle(3),
                                       ce_physics_box(14, 2),
                                       ce_physics_polygon(POINTS({0, 8}, {-3, -4}, {3, -4}))};
    for (int trial = 0; trial < 6; trial++) {
        fresh_world(NULL);
        add_tiles(rows, 5, true);
        add_block((ce_rect){0, -400, 16, 400});
        add_block((ce_rect){176, -400, 16, 400});
        uint64_t seed = trial;
        ce_body bodies[36];
        for (int i = 0; i < 36; i++) {
            const int row = i / 9;
            const float turn = trial % 2 ? random_between(&seed, 0, 7) : i % 4 ? 0 : CE_PI / 4;
            bodies[i] = add((ce_body_desc){.position = {32 + i % 9 * 16, -20 - row * 60},
                                           .rotation = turn,
                                           .velocity.y = trial * 400,
                                           .collider.shape = shapes[(i + trial / 2) % 4]});
        }
        run(300);
        for (int i = 0; i < 36; i++) {
            size_t count;
            const ce_vec2 centre = body_of(bodies[i]).center_of_mass;
            ce_physics_part parts[8];
            assert_ok(ce_physics_find_at(world, centre, NULL, parts, 8, &count));
            for (size_t j = 0; j < count; j++)
                assert_true(!parts[j].terrain.id || parts[j].user == 29);
            assert_at(centre, 96, 0, 80);
            assert_true(centre.y < 64);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(only_the_outline_is_left),
        world_test(pieces_may_overlap_be_concave_or_be_untidy),
        world_test(a_piece_with_another_filter_hides_nothing),
        world_test(random_edits_of_chunks_keep_the_outline_right),
        world_test(a_change_wakes_only_what_lay_on_it),
        world_test(a_body_across_two_platforms_wakes_when_either_goes),
        world_test(bodies_slide_over_1000_tiles_with_no_snag),
        world_test(no_body_falls_through_a_seam_or_a_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
