/* Maps in scenes, on real OpenGL. */
#include "props.h"
#include "theatre.h"

enum {
    RED = 0xff0000,
    GREEN = 0x00ff00,
    BLUE = 0x0000ff,
    WHITE = 0xffffff,
    YELLOW = 0xffff00
};

#define LAYER(attributes, cells) \
    "<layer width='2' height='3' " attributes "><data encoding='csv'>" cells "</data></layer>"
#define MAP(layers)                                                                             \
    "<map orientation='orthogonal' width='2' height='3' tilewidth='8' "                         \
    "tileheight='8'>" PROPS_TILESET "<tile id='3'><animation><frame tileid='3' duration='30'/>" \
    "<frame tileid='0' duration='1000'/></animation></tile></tileset>" layers "</map>"
#define GROUND LAYER("id='1' name='Ground'", "1,1,1,1,1,4")
#define TREES LAYER("id='2' name='Trees'", "2,0,2,0,2,0")
#define ROOFS LAYER("id='3' name='Roofs'", "0,3,0,0,0,0")

static const ce_map *map;
static ce_map_instance *instance;
static int64_t now_ns;

static int64_t read_clock(void *user) {
    (void)user;
    return now_ns;
}

static void begin(const char *text, test_theatre settings) {
    settings.rig = (rig_desc){.opengl = true, .context.clock.now = read_clock};
    now_ns = 0;
    theatre_begin(&settings);
    rig.keeps_pictures = true;
    assert_ok(props_load_map(rig.context, text, &map));
    assert_ok(ce_map_instance_create(map, &instance));
}

/* Before the scene, which is allowed once that steps no more. */
static void end(void) {
    ce_map_instance_destroy(instance);
    ce_map_release(map);
    rig_end();
}

static void pass_time(int64_t ns) {
    now_ns += ns;
    rig_step(1);
}

static uint32_t color_at(int x, int y) {
    const ce_color color = ((const ce_color *)rig.picture.pixels)[y * 64 + x];
    return (uint32_t)(color.r << 16 | color.g << 8 | color.b);
}

/* A yellow sheet over the whole map, that sorts at `y`. */
static void add_walker(float y, int layer) {
    const ce_sprite sprite =
        ce_sprite_at(rig_texture(16, 24, ce_color_hex(YELLOW)), (ce_vec2){8, 12 - y});
    assert_ok(ce_node_set_sprite(
        scene, add_node((ce_node_desc){.position = {0, y}, .order = {layer, true}}), &sprite));
}

static void tiles_sort_among_nodes_in_any_pass_and_with_workers(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        begin(MAP(GROUND TREES ROOFS), (test_theatre){.sort = i % 2 ? CE_SORT_Y : CE_SORT_NONE,
                                                      .draw.parallel_from = (size_t)i / 2});
        add_walker(16, 0);
        add_walker(3, 0);
        add_walker(99, -1);
        assert_ok(ce_scene_add_map(scene, instance,
                                   &(ce_scene_map_desc){.stage = "Trees", .y_sort = true}, NULL));
        pass_time(10000000);
        assert_int_equal(color_at(4, 4), YELLOW);
        assert_int_equal(color_at(4, 12), YELLOW); /* A tie. */
        assert_int_equal(color_at(4, 20), GREEN);
        assert_int_equal(color_at(12, 4), BLUE);
        assert_int_equal(color_at(12, 12), YELLOW);
        assert_int_equal(theatre.counts.parallel > 0, i >= 2);
        end();
    }
}

static void a_map_animates_once_and_follows_its_nodes_and_its_instance(void **state) {
    (void)state;
    begin(MAP(GROUND TREES ROOFS), (test_theatre){0});
    ce_node root, trees;
    assert_ok(ce_scene_add_map(scene, instance, &(ce_scene_map_desc){.position = {20, 0}}, &root));
    pass_time(20000000);
    assert_int_equal(color_at(32, 20), WHITE);
    pass_time(10000000);
    assert_int_equal(color_at(32, 20), RED);
    assert_int_equal(color_at(24, 4), GREEN);
    assert_ok(ce_node_find(scene, root, "Trees", &trees));
    assert_ok(ce_node_set_hidden(scene, trees, true));
    pass_time(10000000);
    assert_int_equal(color_at(24, 4), RED);

    rig.expects_complaints = true;
    const ce_map *old = map;
    assert_ok(props_load_map(rig.context, MAP(LAYER("id='3' name='Tops'", "3,0,0,0,0,0")), &map));
    assert_ok(ce_map_instance_set_map(instance, map));
    assert_fails(
        ce_node_set_content(scene, trees,
                            &(ce_node_content){.map = &(ce_node_map){instance, old->layers}}),
        CE_ERROR_ARGUMENT, "not one of");
    ce_map_release(old);
    pass_time(10000000);
    assert_int_equal(color_at(24, 4), BLUE);
    assert_int_equal(color_at(32, 20), 0);

    assert_ok(ce_node_destroy(scene, root));
    pass_time(10000000);
    assert_int_equal(ce_map_instance_get_time(instance), 50000000);
    assert_fails(ce_scene_add_map(scene, instance, &(ce_scene_map_desc){.stage = "Sea"}, NULL),
                 CE_ERROR_NOT_FOUND, "'Sea'");
    assert_int_equal(ce_scene_count_nodes(scene), 0);
    end();
}

static ce_result pan(ce_tick *tick) {
    (void)tick;
    ce_camera_remember(&theatre.camera);
    theatre.camera.position.x -= 8;
    return CE_OK;
}

static void parallax_glides_with_the_camera(void **state) {
    (void)state;
    for (int sorts = 0; sorts < 2; sorts++) {
        begin(MAP(LAYER("id='1' name='Far' parallaxx='0.5'", "1,1,1,1,1,1")),
              (test_theatre){.update = pan});
        assert_ok(ce_scene_add_map(scene, instance,
                                   &(ce_scene_map_desc){.stage = "Far", .y_sort = sorts}, NULL));
        for (int i = 1; i < 20; i++) {
            pass_time(2500000);
            if (i < 4) continue;
            assert_int_equal(color_at(12 + i - 1, 4), 0);
            assert_int_equal(color_at(12 + i, 4), RED);
        }
        end();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_sort_among_nodes_in_any_pass_and_with_workers),
        cmocka_unit_test(a_map_animates_once_and_follows_its_nodes_and_its_instance),
        cmocka_unit_test(parallax_glides_with_the_camera),
    };
    return cmocka_run_group_tests(tests, props_prepare, NULL);
}
