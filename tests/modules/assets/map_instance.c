#include "modules/assets/samples.h"

static const char *const grids[] = {
    "orientation='orthogonal'",
    "orientation='isometric'",
    "orientation='staggered' staggeraxis='x' staggerindex='odd'",
    "orientation='staggered' staggeraxis='y' staggerindex='even'",
    "orientation='hexagonal' staggeraxis='x' staggerindex='even' hexsidelength='7'",
    "orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='6'",
};

static const ce_map *infinite_map(const char *grid) {
    shelf_put_image("i.tga", 4, 1, NULL);
    shelf_put("m",
              "<map %s infinite='1' height='5' tilewidth='20' tileheight='14'>"
              "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='i.tga'/></tileset>"
              "<layer><data encoding='csv'><chunk x='-1' y='-1' width='2' "
              "height='2'>1,2,3,4</chunk></data></layer></map>",
              grid);
    return shelf_map("m");
}

static ce_map_instance *instance_of(const ce_map *map) {
    ce_map_instance *instance = NULL;
    assert_ok(ce_map_instance_create(map, &instance));
    return instance;
}

static void a_point_lies_within_the_outline_of_its_cell(void **state) {
    uint64_t seed = 3;
    for (size_t i = 0; i < CE_COUNT_OF(grids); i++) {
        const ce_map *map = infinite_map(grids[i]);
        for (int j = 0; j < 1000; j++) {
            const ce_vec2 point = {(float)test_random(&seed, 3200) / 16 - 100,
                                   (float)test_random(&seed, 3200) / 16 - 100};
            int x = 0, y = 0;
            ce_vec2 corners[6];
            assert_true(ce_map_cell_at(map, point, &x, &y));
            const size_t count = ce_map_cell_outline(map, x, y, corners);
            assert_int_equal(count, i < 4 ? 4 : 6);
            for (size_t k = 0; k < count; k++) {
                const ce_vec2 edge = ce_vec2_subtract(corners[(k + 1) % count], corners[k]);
                const ce_vec2 way = ce_vec2_subtract(point, corners[k]);
                assert_true(edge.x * way.y - edge.y * way.x >= 0);
            }
        }
        ce_map_release(map);
    }
}

static void random_changes_agree_with_an_array_and_touch_no_other_instance(void **state) {
    uint64_t seed = 5;
    for (size_t i = 0; i < 2; i++) {
        const ce_map *map = infinite_map(grids[i]);
        const ce_map_layer *layer = &map->layers[0];
        ce_map_instance *changed = instance_of(map), *other = instance_of(map);
        ce_cell model[100][100] = {[49] = {[49] = 1, 2}, [50] = {[49] = 3, 4}};
        for (int j = 0; j < 3000; j++) {
            const int x = (int)test_random(&seed, 100), y = (int)test_random(&seed, 100);
            const ce_cell gid = test_random(&seed, 5),
                          cell = gid ? gid | test_random(&seed, 16) << 28 : 0;
            shelf.heap.refuse_request = j % 2 ? shelf.heap.requests + 1 + j / 2 % 2 : 0;
            const ce_result result = ce_map_instance_set_cell(changed, layer, x - 50, y - 50, cell);
            if (result != CE_ERROR_MEMORY) assert_ok(result);
            if (result == CE_OK) model[y][x] = cell;
        }
        shelf.heap.refuse_request = 0;
        for (int j = 0; j < 100 * 100; j++)
            assert_int_equal(ce_map_instance_get_cell(changed, layer, j % 100 - 50, j / 100 - 50),
                             model[j / 100][j % 100]);
        assert_int_equal(ce_map_instance_get_chunks(other, layer).count, 4);
        assert_int_equal(ce_map_instance_get_cell(other, layer, -1, 0), 3);
        ce_map_instance_destroy(changed);
        ce_map_instance_destroy(other);
        ce_map_release(map);
    }
}

static void revisions_tell_which_chunks_have_changed(void **state) {
    const ce_map *map = infinite_map(grids[0]);
    const ce_map_layer *layer = &map->layers[0];
    ce_map_instance *instance = instance_of(map);
    assert_ok(ce_map_instance_set_cell(instance, layer, 5, 5, 1));
    const uint64_t seen = ce_map_instance_get_chunks(instance, layer).revision;
    assert_ok(ce_map_instance_set_cell(instance, layer, -1, -1, 1));
    assert_int_equal(ce_map_instance_get_chunks(instance, layer).revision, seen);

    assert_ok(ce_map_instance_set_cell(instance, layer, -1, 0, 0));
    const ce_map_chunks chunks = ce_map_instance_get_chunks(instance, layer);
    assert_true(chunks.revision > seen && chunks.map_revision <= seen);
    for (size_t i = 0; i < chunks.count; i++)
        assert_int_equal(chunks.items[i].revision > seen,
                         chunks.items[i].x == -16 && chunks.items[i].y == 0);
    assert_ok(ce_map_instance_set_map(instance, map));
    assert_true(ce_map_instance_get_chunks(instance, layer).map_revision > chunks.revision);
    ce_map_instance_destroy(instance);
    ce_map_release(map);
}

static void bad_changes_are_refused_and_groups_act_on_their_layers(void **state) {
    samples_put();
    const ce_map *map = shelf_map(SAMPLE_TMX), *foreign = shelf_map(SAMPLE_JSON);
    ce_map_instance *instance = instance_of(map);
    const ce_map_layer *ground = ce_map_find_layer(map, "Town/Ground");
    assert_ptr_equal(ground, ce_map_find_layer(map, "Ground"));
    assert_null(ce_map_find_layer(map, "own/Ground"));
    assert_fails(ce_map_instance_set_cell(instance, ground, 3, 0, 1), CE_ERROR_ARGUMENT,
                 "(3, 0) is outside");
    assert_fails(ce_map_instance_set_cell(instance, ground, 0, 0, 23), CE_ERROR_ARGUMENT,
                 "no tile 23");
    assert_fails(ce_map_instance_set_cell(instance, ground->group, 0, 0, 1), CE_ERROR_ARGUMENT,
                 "not a tile layer");
    assert_fails(ce_map_instance_set_cell(instance, &foreign->layers[1], 0, 0, 1),
                 CE_ERROR_ARGUMENT, "not a tile layer");
    assert_int_equal(ce_map_instance_get_cell(instance, ground, INT32_MAX, INT32_MIN), 0);

    const ce_map_look look = ce_map_instance_get_look(instance, ground);
    assert_true(look.visible && look.opacity == 0.25f && look.tint.g == 0x80);
    assert_point(look.offset, 3.5, 0);
    assert_point(look.parallax, 0.25, 1);
    ce_map_instance_edit_look(instance, ground->group)->visible = false;
    assert_false(ce_map_instance_get_look(instance, ground).visible);
    ce_map_instance_destroy(instance);
    ce_map_release(map);
    ce_map_release(foreign);
}

static void a_new_version_of_the_map_keeps_the_games_changes(void **state) {
    samples_put();
    const ce_map *old = shelf_map(SAMPLE_TMX);
    ce_map_instance *instance = instance_of(old);
    assert_ok(ce_map_instance_set_cell(instance, &old->layers[1], 0, 0, 0));
    assert_ok(ce_map_instance_set_cell(instance, &old->layers[1], 1, 0, 3 | CE_CELL_FLIP_Y));
    assert_ok(ce_map_instance_set_cell(instance, &old->layers[1], 2, 0, 22));
    ce_map_instance_edit_look(instance, &old->layers[1])->visible = false;
    ce_map_instance_advance(instance, 77);

    /* The layer is renamed and moved, one tileset is renumbered, and the other is gone. */
    shelf_put("m",
              "<map orientation='orthogonal' width='4' height='1' tilewidth='8' tileheight='8'>"
              "<tileset firstgid='11' source='städte/sets/ground.tsx'/>"
              "<layer id='2' name='Floor' opacity='0.75'><data "
              "encoding='csv'>11,11,11,12</data></layer></map>");
    const ce_map *map = shelf_map("m");
    for (int refused = 1;; refused++) {
        shelf.heap.refuse_request = shelf.heap.requests + refused;
        if (ce_map_instance_set_map(instance, map) == CE_OK) break;
        assert_int_equal(ce_map_instance_get_cell(instance, &old->layers[1], 2, 0), 22);
    }
    ce_map_release(old);
    static const ce_cell expected[] = {0, 13 | CE_CELL_FLIP_Y, 11, 12};
    for (int x = 0; x < 4; x++)
        assert_int_equal(ce_map_instance_get_cell(instance, map->layers, x, 0), expected[x]);
    const ce_map_look look = ce_map_instance_get_look(instance, map->layers);
    assert_true(!look.visible && look.opacity == 0.75f);
    assert_int_equal(ce_map_instance_get_time(instance), 77);
    ce_map_instance_destroy(instance);
    ce_map_release(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_shelf(a_point_lies_within_the_outline_of_its_cell),
        on_shelf(random_changes_agree_with_an_array_and_touch_no_other_instance),
        on_shelf(revisions_tell_which_chunks_have_changed),
        on_shelf(bad_changes_are_refused_and_groups_act_on_their_layers),
        on_shelf(a_new_version_of_the_map_keeps_the_games_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
