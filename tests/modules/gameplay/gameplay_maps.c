/* Navigation grids that follow a map. */
#include "maze.h"

#include "modules/assets/ldtk_sample.h"
#include "modules/scene/props.h"

/* Tile 1 has a collision shape, 2 costs 5, 3 is of the class "door", and 4 is plain. */
// clang-format off
#define TILES PROPS_TILESET                                                                        \
    "<tile id='0'><objectgroup><object x='0' y='0' width='8' height='4'/></objectgroup></tile>"    \
    "<tile id='1'><properties><property name='cost' type='int' value='5'/></properties></tile>"    \
    "<tile id='2' type='door'/></tileset>"
// clang-format on

static ce_map_instance *instance;
static const ce_map_layer *layer;
static ce_nav *nav;

static const ce_map *load(const char *attributes, const char *layer_text) {
    shelf_put_image("tiles.png", 32, 8, NULL);
    shelf_put("a.tmx", "<map %s tilewidth='8' tileheight='8'>" TILES "%s</map>", attributes,
              layer_text);
    return shelf_map("a.tmx");
}

static void use(const ce_map *map) {
    assert_ok(ce_map_instance_create(map, &instance));
    layer = ce_map_find_layer(map, "L");
}

static void use_row(void) {
    use(load("orientation='orthogonal' width='5' height='1'",
             "<layer id='1' name='L' width='5' height='1' offsetx='3'>"
             "<data encoding='csv'>0,2147483649,2,3,4</data></layer>"));
}

static void use_infinite(void) {
    use(load("orientation='orthogonal' width='1' height='1' infinite='1'",
             "<layer id='1' name='L'><data encoding='csv'>"
             "<chunk x='-16' y='-16' width='2' height='1'>1,2</chunk></data></layer>"));
}

static ce_result create(ce_nav_map_desc desc) {
    return ce_nav_create_from_map(shelf.context, instance, &desc, &nav);
}

static void assert_row(int y, const char *costs) {
    char got[16] = "";
    for (int x = 0; costs[x]; x++) got[x] = (char)('0' + ce_nav_get_cost(nav, x, y));
    assert_string_equal(got, costs);
}

static void tiles_are_walls_by_their_shapes_or_names(void **state) {
    (void)state;
    use_row();
    assert_ok(create((ce_nav_map_desc){"L", .position = {100, 0}}));
    assert_row(0, "105110");
    float fraction = 0;
    assert_true(ce_nav_cast(nav, (ce_vec2){105, 4}, (ce_vec2){115, 4}, 0, &fraction));
    assert_near(fraction, 0.6, 1e-5);
    ce_map_instance_edit_look(instance, layer)->offset.x = 1;
    assert_true(ce_nav_cast(nav, (ce_vec2){105, 4}, (ce_vec2){115, 4}, 0, &fraction));
    assert_near(fraction, 0.4, 1e-5);
    assert_fails(ce_nav_set_cost(nav, 0, 0, 2), CE_ERROR_STATE, "follows a map");

    assert_ok(create((ce_nav_map_desc){"L", .walls = " gate , door"}));
    assert_row(0, "11501");
    assert_ok(create((ce_nav_map_desc){"L", .solid = true, &(ce_nav_cost){"door", 7}, 1}));
    assert_row(0, "10570");
    assert_fails(create((ce_nav_map_desc){"M"}), CE_ERROR_NOT_FOUND, "no tile layer 'M'");
    assert_fails(create((ce_nav_map_desc){"L", .costs = &(ce_nav_cost){"door", 256}, 1}),
                 CE_ERROR_ARGUMENT, "'door', 256");
}

static void solid_and_sensor_are_inherited_as_in_physics(void **state) {
    (void)state;
    static const struct {
        const char *property, *costs;
    } cases[] = {{"name='solid' value='true'", "01010"},
                 {"name='solid' value='false'", "11110"},
                 {"name='sensor' value='true'", "11111"}};
    shelf_put_image("tiles.png", 32, 8, NULL);
    for (size_t i = 0; i < CE_COUNT_OF(cases); i++) {
        /* The tiles have a shape, a sensor's shape, nothing, `sensor`, and a shape with `solid`. */
        shelf_put("a.tmx",
                  "<map orientation='orthogonal' width='5' height='1' tilewidth='8' "
                  "tileheight='8'>" PROPS_TILESET
                  "<tile id='0'><objectgroup><object width='8' height='4'/>"
                  "</objectgroup></tile><tile id='1'><objectgroup><object width='8' height='4'>"
                  "<properties><property name='sensor' type='bool' value='true'/></properties>"
                  "</object></objectgroup></tile><tile id='3'>"
                  "<properties><property name='sensor' type='bool' value='true'/></properties>"
                  "</tile></tileset><tileset firstgid='5' name='u' tilewidth='8' tileheight='8' "
                  "tilecount='4' columns='4'><image source='tiles.png' width='32' height='8'/>"
                  "<tile id='0'><objectgroup><object width='8' height='4'>"
                  "<properties><property name='solid' type='bool' value='true'/></properties>"
                  "</object></objectgroup></tile></tileset>"
                  "<group id='2'><properties><property type='bool' %s/></properties>"
                  "<layer id='1' name='L' width='5' height='1'>"
                  "<data encoding='csv'>1,2,3,4,5</data></layer></group></map>",
                  cases[i].property);
        use(shelf_map("a.tmx"));
        assert_ok(create((ce_nav_map_desc){"L"}));
        assert_row(0, cases[i].costs);
    }
}

static void an_integer_layer_goes_by_values_and_groups(void **state) {
    (void)state;
    shelf_put_image("art/tiles.png", 32, 24, NULL);
    shelf_put_image("art/sky.png", 32, 24, NULL);
    shelf_put_json("game.ldtk", "%s", LDTK_PROJECT(LDTK_LAYERS));
    use(shelf_map("game.ldtk"));
    assert_ok(create((ce_nav_map_desc){"Walls"}));
    assert_row(0, "0111");
    assert_row(1, "0000");
    assert_ok(create((ce_nav_map_desc){"Walls", "hard", .costs = &(ce_nav_cost){"water", 4}, 1}));
    assert_row(1, "0044");
    layer = ce_map_find_layer(ce_map_instance_get_map(instance), "Walls");
    assert_ok(ce_map_instance_set_value(instance, layer, 1, 1, 2));
    assert_row(1, "0444");
    assert_fails(create((ce_nav_map_desc){"Walls", "wal"}), CE_ERROR_NOT_FOUND, "group 'wal'");
    assert_fails(create((ce_nav_map_desc){"Things"}), CE_ERROR_NOT_FOUND, "no tile layer");
}

static void an_infinite_map_is_covered_where_asked_and_a_slanted_one_refused(void **state) {
    (void)state;
    use_infinite();
    assert_ok(create((ce_nav_map_desc){"L"}));
    assert_int_equal(ce_nav_get_cost(nav, -15, -16), 5);
    assert_true(ce_nav_fits(nav, (ce_vec2){-116, -124}, 4));
    assert_false(ce_nav_fits(nav, (ce_vec2){-124, -124}, 0));
    assert_false(ce_nav_fits(nav, (ce_vec2){50, 50}, 0));
    assert_ok(create((ce_nav_map_desc){"L", .cells = {-20, -20, 40, 40}}));
    assert_true(ce_nav_fits(nav, (ce_vec2){50, 50}, 0));
    assert_fails(create((ce_nav_map_desc){"L", .cells = {0, 0, 100000, 100000}}), CE_ERROR_LIMIT,
                 "too large");

    use(load("orientation='isometric' width='1' height='1'",
             "<layer id='1' name='L' width='1' height='1'><data encoding='csv'>1</data></layer>"));
    assert_fails(create((ce_nav_map_desc){"L"}), CE_ERROR_ARGUMENT, "not orthogonal");
}

static void after_edits_and_restores_it_equals_a_new_grid(void **state) {
    (void)state;
    use_infinite();
    const ce_nav_map_desc desc = {"L", .cells = {-21, -19, 45, 40}};
    assert_ok(create(desc));
    ce_nav *kept = nav;
    const ce_snapshot_part part = ce_snapshot_of_nav(kept);
    ce_snapshot *snapshot = NULL;
    assert_ok(ce_snapshot_create(shelf.context, &part, 1, &snapshot));
    assert_ok(ce_snapshot_save(snapshot));
    uint64_t seed = 1;
    for (int round = 0; round < 80; round++) {
        for (uint32_t edits = test_random(&seed, 8); edits > 0; edits--) {
            const int x = (int)test_random(&seed, 70) - 35, y = (int)test_random(&seed, 70) - 35;
            assert_ok(ce_map_instance_set_cell(instance, layer, x, y, test_random(&seed, 3)));
        }
        if (round % 17 == 8) assert_ok(ce_snapshot_save(snapshot));
        if (round % 7 == 6) assert_ok(ce_snapshot_restore(snapshot));
        assert_ok(create(desc));
        for (int i = 0; i < 45 * 40; i++)
            assert_int_equal(ce_nav_get_cost(kept, i % 45 - 21, i / 45 - 19),
                             ce_nav_get_cost(nav, i % 45 - 21, i / 45 - 19));
        for (int i = 0; i < 6; i++) {
            const ce_vec2 from = any_point(&seed, 140), to = any_point(&seed, 140);
            const ce_nav_path_desc wide = {from, to, between(&seed, 0, 64), true};
            ce_nav_path old, fresh;
            assert_ok(ce_nav_find_path(kept, &wide, NULL, 0, &old));
            assert_ok(ce_nav_find_path(nav, &wide, NULL, 0, &fresh));
            assert_true(old.cost == fresh.cost && old.searched == fresh.searched);
        }
        ce_nav_destroy(nav);
    }
}

static void it_follows_a_reloaded_map_and_keeps_its_instance(void **state) {
    (void)state;
    use_row();
    assert_ok(create((ce_nav_map_desc){"L"}));
    const ce_map *first = ce_map_instance_get_map(instance);
    const char *size = "orientation='orthogonal' width='7' height='1'";
    const ce_map *longer = load(size, "<layer id='1' name='L' width='7' height='1'>"
                                      "<data encoding='csv'>1,0,0,0,0,0,2</data></layer>");
    assert_ok(ce_map_instance_set_map(instance, longer));
    ce_map_release(first);
    shelf.heap.refuse_request = shelf.heap.requests + 1;
    assert_int_equal(ce_nav_get_cost(nav, 0, 0), 1); /* As it was, until there is memory. */
    assert_row(0, "0111115");

    assert_ok(ce_map_instance_set_map(instance, load(size, "")));
    ce_map_release(longer);
    assert_row(0, "0111115");
    assert_contains(ce_error_message(), "no tile layer 'L'");
    ce_map_instance_destroy(instance);
    assert_row(0, "0111115");
}

static ce_result create_plainly(void) {
    return create((ce_nav_map_desc){"L"});
}

static void a_lack_of_memory_at_any_point_is_clean(void **state) {
    (void)state;
    use_row();
    assert_true(shelf_refuse_in_turn(create_plainly) > 3);
    assert_row(0, "10511");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_shelf(tiles_are_walls_by_their_shapes_or_names),
        on_shelf(solid_and_sensor_are_inherited_as_in_physics),
        on_shelf(an_integer_layer_goes_by_values_and_groups),
        on_shelf(an_infinite_map_is_covered_where_asked_and_a_slanted_one_refused),
        on_shelf(after_edits_and_restores_it_equals_a_new_grid),
        on_shelf(it_follows_a_reloaded_map_and_keeps_its_instance),
        on_shelf(a_lack_of_memory_at_any_point_is_clean)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
