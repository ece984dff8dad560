#include "backend/easel.h"
#include "modules/assets/shelf.h"
#include "support/odd.h"

#define ATLAS "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='atlas.tga'/>"
#define SQUARE "orientation='orthogonal' tilewidth='8' tileheight='8'"

static struct {
    const ce_map *map;
    ce_map_instance *instance;
    const ce_map_layer *layer; /* NULL draws them all. */
    ce_camera camera;
    ce_map_draw_desc desc;
    bool uncut; /* Culls for a far larger view. */
    ce_map_counts counts;
} scene;

/* Tile 5 is green, amid red ones. */
static ce_color paint_atlas(int x, int y) {
    return x / 8 == 1 && y / 8 == 1 ? GREEN : RED;
}

static ce_color paint_noise(int x, int y) {
    uint64_t seed = (uint64_t)x * 977 + (uint64_t)y;
    test_random(&seed, 2);
    return ce_color_hex(test_random(&seed, 1 << 24));
}

static void unload(void) {
    ce_map_instance_destroy(scene.instance);
    ce_map_release(scene.map);
    memset(&scene, 0, sizeof scene);
}

static void load(ce_filter filter) {
    unload();
    scene.camera = ce_camera_screen();
    assert_ok(ce_map_load(rig.context, "m", &(ce_map_desc){shelf_source, filter}, &scene.map));
    assert_ok(ce_map_instance_create(scene.map, &scene.instance));
}

static int begin(void **state) {
    shelf_put_image("atlas.tga", 24, 24, paint_atlas);
    shelf_put_image("noise.tga", 60, 52, paint_noise);
    easel_begin(NULL);
    return 0;
}

static int end(void **state) {
    unload();
    rig_end();
    return 0;
}

static void paint(ce_frame_writer *frame, void *data) {
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &scene.camera});
    ce_map_draw_desc desc = scene.desc;
    desc.margin = scene.uncut ? 4000 : 0;
    desc.counts = &scene.counts;
    scene.counts = (ce_map_counts){0};
    assert_ok(scene.layer ? ce_draw_map_layer(pass, scene.instance, scene.layer, &desc)
                          : ce_draw_map(pass, scene.instance, &desc));
}

static void fill(int from, int to, ce_cell first, uint32_t kinds, uint32_t flag_bits,
                 uint64_t *seed) {
    for (int y = from; y < to; y++) {
        for (int x = from; x < to; x++) {
            const ce_cell cell =
                (first + test_random(seed, kinds)) | (test_random(seed, 16) & flag_bits) << 28;
            assert_ok(ce_map_instance_set_cell(scene.instance, scene.map->layers, x, y, cell));
        }
    }
}

static void tiles_neither_bleed_nor_part_under_any_pan_or_zoom(void **state) {
    shelf_put("m", "<map " SQUARE " infinite='1'>" ATLAS
                   "</tileset><layer offsetx='0.37' parallaxy='0.83'/></map>");
    uint64_t seed = 7;
    for (ce_filter filter = CE_FILTER_NEAREST; filter <= CE_FILTER_MIPMAP; filter++) {
        load(filter);
        fill(-30, 30, 5, 1, 14, &seed);
        for (int i = 0; i < 25; i++) {
            scene.camera = ce_camera_at((ce_vec2){easel_between(&seed, -40, 40),
                                                  i % 4 ? easel_between(&seed, -40, 40) : 0.5f});
            scene.camera.zoom = i % 5 ? easel_between(&seed, 0.3f, 5) : 1;
            easel_show(paint, NULL);
            easel_assert_block((ce_region){0}, GREEN, GREEN);
        }
    }
}

/* Floats are half as fine on one side of a power of two as on the other. */
static void an_offset_opens_no_gap_far_from_the_origin(void **state) {
    shelf_put("m", "<map " SQUARE " infinite='1'>" ATLAS
                   "</tileset><layer offsetx='0.41' offsety='0.4'/></map>");
    load(CE_FILTER_NEAREST);
    uint64_t seed = 8;
    fill(65536 - 8, 65536 + 8, 5, 1, 0, &seed);
    for (int i = 0; i < 30; i++) {
        scene.camera = ce_camera_at((ce_vec2){524288 + easel_between(&seed, -3, 3), 524288});
        scene.camera.zoom = easel_between(&seed, 2, 6);
        easel_show(paint, NULL);
        easel_assert_block((ce_region){0}, GREEN, GREEN);
    }
}

static void culling_changes_no_pixel(void **state) {
    static const char *const grids[] = {
        "orientation='orthogonal' renderorder='left-up'", "orientation='isometric'",
        "orientation='staggered' staggeraxis='x'",
        "orientation='oblique' skewx='-5' skewy='3' renderorder='right-up'",
        "orientation='hexagonal' hexsidelength='4' staggerindex='even'"};
    uint64_t seed = 9;
    for (size_t i = 0; i < CE_COUNT_OF(grids); i++) {
        shelf_put("m",
                  "<map %s infinite='1' tilewidth='12' tileheight='8'><tileset firstgid='1' "
                  "tilewidth='15' tileheight='26'>"
                  "<tileoffset x='-19' y='7'/><image source='noise.tga'/></tileset><layer "
                  "offsetx='5' parallaxx='0.5'/>"
                  "<objectgroup><object gid='2' x='30' y='9' width='70' height='9' "
                  "rotation='50'/></objectgroup></map>",
                  grids[i]);
        load(CE_FILTER_NEAREST);
        fill(-18, 18, 0, 9, 15, &seed);
        for (int j = 0; j < 8; j++) {
            scene.camera = ce_camera_at((ce_vec2){(float)test_random(&seed, 300) - 150,
                                                  (float)test_random(&seed, 160) - 80});
            scene.camera.rotation = j % 4 == 3 ? 0.6f : 0;
            scene.desc.pose = j % 4 == 2 ? (ce_map_pose){{8, -16}, CE_PI / 2, 2} : (ce_map_pose){0};
            scene.uncut = true;
            easel_show(paint, NULL);
            const uint64_t all = scene.counts.sprites;
            ce_color *kept = easel_keep();
            scene.uncut = false;
            easel_show(paint, NULL);
            easel_assert_same(kept, 0);
            assert_true(scene.counts.sprites < all / 2);
            free(kept);
        }
    }
}

static void a_huge_map_is_no_more_work_than_a_small_one(void **state) {
    static const char *const grids[] = {"orthogonal", "isometric", "hexagonal"};
    for (size_t i = 0; i < CE_COUNT_OF(grids); i++) {
        ce_map_counts counts[2];
        for (int huge = 0; huge < 2; huge++) {
            const int side = huge ? 4096 : 64;
            shelf_put("m",
                      "<map orientation='%s' infinite='1' tilewidth='8' tileheight='8'>" ATLAS
                      "</tileset><layer/></map>",
                      grids[i]);
            load(CE_FILTER_NEAREST);
            /* A tile in every chunk, but for the rows that could only slow this test. */
            for (int y = 0; y < side; y += y < 64 ? 16 : 496) {
                for (int x = 0; x < side; x += 16)
                    assert_ok(ce_map_instance_set_cell(scene.instance, scene.map->layers, x, y, 1));
            }
            fill(0, 64, 5, 1, 0, &(uint64_t){0});
            const ce_rect middle = ce_map_cell_bounds(scene.map, 32, 32);
            scene.camera = ce_camera_at((ce_vec2){middle.x, middle.y});
            for (int frame = 0; frame < 4; frame++) easel_show(paint, NULL);
            const long long requests = rig.heap.requests;
            easel_show(paint, NULL);
            assert_int_equal(rig.heap.requests, requests);
            counts[huge] = scene.counts;
        }
        assert_memory_equal(&counts[0], &counts[1], sizeof counts[0]);
        assert_in_range(counts[1].sprites, 8 * 6, 3 * 8 * 6);
        assert_in_range(counts[1].cells, counts[1].sprites, 2 * counts[1].sprites);
    }
}

static void empty_space_costs_nothing_however_much_is_in_view(void **state) {
    for (int i = 0; i < 2; i++) {
        shelf_put("m",
                  "<map orientation='%s' infinite='1' tilewidth='8' tileheight='8'>" ATLAS
                  "</tileset><layer/></map>",
                  i ? "isometric" : "orthogonal");
        load(CE_FILTER_NEAREST);
        for (int corner = 0; corner < 4; corner++)
            assert_ok(ce_map_instance_set_cell(scene.instance, scene.map->layers,
                                               corner & 1 ? 1000000 : -1000000,
                                               corner & 2 ? 1000000 : -1000000, 1));
        scene.camera = ce_camera_at((ce_vec2){0, 0});
        scene.camera.zoom = 1e-12f;
        easel_show(paint, NULL);
        assert_int_equal(scene.counts.sprites, 4);
        assert_int_equal(scene.counts.cells, 4 * 256);
    }
}

static void put_one_tile(const char *map, const char *tile, const char *layer) {
    shelf_put("m",
              "<map " SQUARE " width='1' height='1' %s>" ATLAS "%s</tileset>"
              "<layer %s><data encoding='csv'>5</data></layer></map>",
              map, tile, layer);
    load(CE_FILTER_NEAREST);
}

static void parallax_follows_the_centre_of_the_view(void **state) {
    put_one_tile("parallaxoriginx='8'", "", "parallaxx='0.5' parallaxy='0' offsety='-3'");
    scene.camera = ce_camera_at((ce_vec2){20, 500});
    easel_show(paint, NULL);
    easel_assert_block((ce_region){32 - 20 + (20 + 8) / 2, 24 - 3, 8, 8}, GREEN, BLACK);
    scene.desc.no_parallax = true;
    scene.camera.position.y = 0;
    easel_show(paint, NULL);
    easel_assert_block((ce_region){32 - 20, 24 - 3, 8, 8}, GREEN, BLACK);
}

static int64_t now_ns;

static int64_t tell_time(void *self) {
    return now_ns;
}

static void a_far_layer_glides_with_the_camera(void **state) {
    end(NULL);
    now_ns = 0;
    easel_begin(
        &(rig_desc){.context.clock.now = tell_time,
                    .runtime.timing = {.mode = CE_TIMING_FIXED, .step_ns = 100 * CE_MILLISECOND}});
    put_one_tile("", "", "parallaxx='0.25'");
    scene.camera = ce_camera_at((ce_vec2){0, 0});
    ce_camera_remember(&scene.camera);
    scene.camera.position.x = 96;
    now_ns = 100 * CE_MILLISECOND;
    easel_show(paint, NULL);
    now_ns = 150 * CE_MILLISECOND;
    easel_show(paint, NULL);
    easel_assert_block((ce_region){32 - 48 / 4, 24, 8, 8}, GREEN, BLACK);
}

static void tiles_animate_and_layers_blend(void **state) {
    put_one_tile(
        "",
        "<tile id='4'><animation><frame tileid='4' duration='10'/><frame tileid='0' duration='0'/>"
        "<frame tileid='4' duration='10'/></animation></tile>",
        "");
    easel_show(paint, NULL);
    assert_pixel(3, 3, GREEN, 0);
    for (int i = 0; i < 3; i++) {
        ce_map_instance_advance(scene.instance, 10 * CE_MILLISECOND);
        easel_show(paint, NULL);
        assert_pixel(3, 3, RED, 0);
    }

    shelf_put("m", "<map " SQUARE " width='2' height='1'>" ATLAS
                   "</tileset><layer><data encoding='csv'>1,1</data></layer>"
                   "<group><layer mode='add'><data encoding='csv'>5,0</data></layer></group>"
                   "<layer mode='multiply'><data encoding='csv'>0,5</data></layer></map>");
    load(CE_FILTER_NEAREST);
    easel_show(paint, NULL);
    easel_assert_block((ce_region){0, 0, 8, 8}, ce_color_hex(0xFFFF00), BLACK);
    scene.layer = &scene.map->layers[1];
    easel_show(paint, NULL);
    easel_assert_block((ce_region){0, 0, 8, 8}, GREEN, BLACK);
}

static void paint_with_walker(ce_frame_writer *frame, void *feet) {
    ce_pass *pass = ce_frame_begin_pass(frame, &(ce_pass_desc){.sort = CE_SORT_Y});
    assert_ok(ce_draw_map(pass, scene.instance, &(ce_map_draw_desc){.sort_at_feet = true}));
    ce_draw_rectangle(pass, (ce_rect){0, 0, 8, *(float *)feet}, &(ce_shape_style){.color = BLUE});
}

static void tiles_can_sort_among_the_games_own_draws(void **state) {
    put_one_tile("", "", "offsety='1'");
    easel_show(paint_with_walker, &(float){8});
    assert_pixel(3, 3, GREEN, 0);
    easel_show(paint_with_walker, &(float){11});
    assert_pixel(3, 3, BLUE, 0);
}

static void paint_object(ce_frame_writer *frame, void *object) {
    ce_sprite sprite = ce_map_object_sprite(scene.map, object, 0);
    easel_paint_sprite(frame, &sprite);
}

static void assert_placed(ce_placement placement) {
    for (int i = 0; i < 15; i++) {
        const int column = i % 3, row = i / 3;
        const ce_vec2 at =
            ce_placement_apply(placement, (ce_vec2){(float)column + 0.5f, (float)row + 0.5f});
        assert_pixel((int)at.x, (int)at.y, paint_noise(column, row), 0);
    }
}

static void placements_and_sprites_agree_with_what_is_drawn(void **state) {
    for (uint32_t i = 0; i < 32; i++) {
        const ce_cell cell = 1 | i << 28;
        shelf_put(
            "m",
            "<map orientation='%s' width='1' height='1' tilewidth='12' tileheight='20'>"
            "<tileset firstgid='1' tilewidth='3' tileheight='5' tilerendersize='grid'><tileoffset "
            "x='3' y='2'/>"
            "<image source='noise.tga'/></tileset><layer><data encoding='csv'>%u</data></layer>"
            "<objectgroup visible='0'><object gid='%u' x='12' y='20' width='12' height='20' "
            "rotation='30'/></objectgroup></map>",
            i < 16 ? "orthogonal" : "hexagonal", cell, cell);
        load(CE_FILTER_NEAREST);
        easel_show(paint, NULL);
        assert_placed(ce_map_place_cell(scene.map, 0, 0, cell));
        const ce_map_object *object = scene.map->layers[1].objects;
        easel_show(paint_object, (void *)object);
        assert_placed(ce_map_place_object(scene.map, object));
    }
}

static void paint_oddly(ce_frame_writer *frame, void *seed) {
    const ce_camera camera = odd_camera(seed);
    ce_map_draw_desc desc = {.has_previous = test_random(seed, 2)};
    desc.margin = test_random(seed, 4) ? odd_float(seed) : -1e30f;
    desc.pose.position = odd_vec2(seed);
    desc.pose.rotation = odd_float(seed);
    desc.pose.scale = odd_float(seed);
    desc.previous.position = odd_vec2(seed);
    assert_ok(ce_draw_map(ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &camera}),
                          scene.instance, &desc));
}

static void odd_poses_and_margins_are_survived(void **state) {
    shelf_put("m", "<map " SQUARE " width='2' height='2'>" ATLAS "</tileset>"
                   "<layer width='2' height='2'><data encoding='csv'>1,2,3,4</data></layer>"
                   "<imagelayer repeatx='1'><image source='noise.tga'/></imagelayer></map>");
    load(CE_FILTER_NEAREST);
    rig.expects_complaints = true;
    uint64_t seed = 1;
    for (int i = 0; i < 300; i++) easel_show(paint_oddly, &seed);
    const ce_stats stats = ce_runtime_get_stats(rig.runtime);
    assert_true(stats.problems > 0 && stats.sprites > 0);
}

#define on_easel(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        on_easel(tiles_neither_bleed_nor_part_under_any_pan_or_zoom),
        on_easel(an_offset_opens_no_gap_far_from_the_origin),
        on_easel(culling_changes_no_pixel),
        on_easel(a_huge_map_is_no_more_work_than_a_small_one),
        on_easel(empty_space_costs_nothing_however_much_is_in_view),
        on_easel(parallax_follows_the_centre_of_the_view),
        on_easel(a_far_layer_glides_with_the_camera),
        on_easel(odd_poses_and_margins_are_survived),
        on_easel(tiles_animate_and_layers_blend),
        on_easel(tiles_can_sort_among_the_games_own_draws),
        on_easel(placements_and_sprites_agree_with_what_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, shelf_close);
}
