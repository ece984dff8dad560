/* Scenes on real OpenGL, on a clock that draws four pictures in each step. */
#include "theatre.h"

enum {
    NODES = 240,
    PICTURES = 60,
    PICTURE_SIZE = 64 * 48 * 4
};

static int64_t now_ns;
static float fraction;
static bool has_text, fills_atlas;
static uint64_t seed;
static ce_node nodes[NODES];

static int64_t read_clock(void *user) {
    (void)user;
    return now_ns;
}

static void note_fraction(void *game, const ce_frame_view *frame) {
    (void)game;
    fraction = frame->fraction;
}

static void begin(test_theatre settings) {
    settings.rig =
        (rig_desc){.opengl = true, .context.clock.now = read_clock, .on_draw = note_fraction};
    now_ns = 0;
    theatre_begin(&settings);
    rig.keeps_pictures = true;
}

static void next_picture(void) {
    now_ns += 2500000;
    rig_step(1);
}

static ce_result draw_ring(void *self, ce_pass *pass, const ce_node_drawing *drawing) {
    (void)self;
    const ce_shape_style style = {
        {0, 255, 255, 200},
        1,
        .moved = ce_vec2_subtract(drawing->pose.position, drawing->previous.position)};
    const ce_vec2 scale = drawing->pose.scale;
    return ce_draw_circle(pass, drawing->pose.position, 4 * fminf(fabsf(scale.x), fabsf(scale.y)),
                          &style);
}

static void give_content(ce_node node, int kind, ce_texture texture, ce_geometry geometry) {
    ce_sprite sprite = ce_sprite_at(texture, any_point(&seed, 6));
    sprite.origin = any_point(&seed, 1.5f);
    sprite.rotation = kind == 0 ? between(&seed, -3, 3) : 0;
    sprite.tint = ce_color_hex(test_random(&seed, 1 << 24));
    const ce_node_content contents[] = {
        {&sprite},
        {&sprite},
        {.text = &(ce_node_text){"Åg"}},
        {.mesh = &(ce_node_mesh){geometry, .bounds = {0, 0, 14, 5}}},
        {.custom = &(ce_node_custom){draw_ring, NULL, {-4, -4, 8, 8}, .any_thread = nodes[30].id}}};
    const ce_node_level levels[] = {{contents[0], 12}, {contents[3], 6}};
    assert_ok(kind < 5 ? ce_node_set_content(scene, node, &contents[kind])
                       : ce_node_set_levels(scene, node, levels, 2));
}

static void populate(void) {
    const ce_texture texture = rig_texture(12, 3, ce_color_hex(0xffffff));
    const ce_vertex corners[] = {{{0, 0}, .color = {255, 0, 0, 255}},
                                 {{14, 0}, .color = {0, 255, 0, 255}},
                                 {{14, 5}, .color = {0, 0, 255, 255}}};
    ce_geometry geometry;
    assert_ok(ce_geometry_create(
        rig.context, &(ce_geometry_desc){.vertices = corners, .vertex_count = 3}, &geometry));
    memset(nodes, 0, sizeof nodes);
    for (int i = 0; i < NODES; i++) {
        ce_node_desc desc = {.parent = nodes[i % 3 ? i - 1 : i], .order = {i % 2, i % 5 < 2}};
        desc.position = any_point(&seed, i % 3 ? 15 : 130);
        desc.scale = (ce_vec2){i % 7 ? 1 : -1.5f, i % 11 ? 1 : 0.5f};
        nodes[i] = add_node(desc);
        give_content(nodes[i], has_text && i % 23 == 0 ? 2 : (int[]){0, 1, 3, 4, 5}[i % 5], texture,
                     geometry);
    }
}

static ce_result stir(ce_tick *tick) {
    for (int i = 0; i < NODES; i++) {
        const uint32_t choice = test_random(&seed, 12);
        if (choice < 2) CE_TRY(ce_node_set_rotation(scene, nodes[i], between(&seed, -3, 3)));
        if (choice == 2)
            CE_TRY(ce_node_set_position(scene, nodes[i], any_point(&seed, i % 3 ? 15 : 130)));
    }
    ce_camera_remember(&theatre.camera);
    if (tick->index % 3 == 0) theatre.camera.position = any_point(&seed, 60);
    if (tick->index % 4 == 1) theatre.camera.rotation += 2.9f;
    if (tick->index % 2 == 0) theatre.camera.zoom = between(&seed, 0.85f, 1.2f);
    return CE_OK;
}

/* Lays every glyph in the atlas, in one order, whatever is then culled. */
static void draw_all_unseen(ce_frame_writer *frame) {
    assert_ok(ce_draw_scene(ce_frame_begin_pass(frame, &(ce_pass_desc){.camera = &theatre.camera}),
                            scene, &(ce_scene_draw_desc){.viewer = 1, .no_culling = true}));
}

static ce_scene_counts film(ce_scene_draw_desc draw, ce_sort sort, uint8_t *pictures) {
    begin((test_theatre){.update = stir, .camera = ce_camera_at((ce_vec2){0}), .sort = sort, draw});
    if (fills_atlas) theatre.draw_before = draw_all_unseen;
    seed = 12;
    populate();
    int between_steps = 0, changes = 0;
    for (int i = 0; i < PICTURES; i++) {
        next_picture();
        memcpy(pictures, rig.picture.pixels, PICTURE_SIZE);
        between_steps += fraction > 0.1f && fraction < 0.9f;
        changes += i > 0 && memcmp(pictures, pictures - PICTURE_SIZE, PICTURE_SIZE) != 0;
        pictures += PICTURE_SIZE;
    }
    assert_in_range(between_steps, PICTURES / 2, PICTURES);
    assert_in_range(changes, PICTURES / 2, PICTURES);
    rig_end();
    return theatre.counts;
}

static uint8_t whole[PICTURES * PICTURE_SIZE], other[PICTURES * PICTURE_SIZE];

static void culling_workers_and_a_sorting_pass_change_no_pixel(void **state) {
    (void)state;
    has_text = false;
    assert_int_equal(film((ce_scene_draw_desc){.no_culling = true}, CE_SORT_NONE, whole).drawn,
                     NODES);
    assert_in_range(film((ce_scene_draw_desc){0}, CE_SORT_NONE, other).drawn, 1, 3 * NODES / 4);
    assert_memory_equal(whole, other, sizeof whole);
    assert_true(film((ce_scene_draw_desc){.parallel_from = 8}, CE_SORT_Y, other).parallel > 0);
    assert_memory_equal(whole, other, sizeof whole);
}

/* Text that is culled takes no room in the atlas, and filtering rounds by a glyph's place there. */
static void culling_leaves_text_whole(void **state) {
    (void)state;
    has_text = true;
    film((ce_scene_draw_desc){.no_culling = true}, CE_SORT_NONE, whole);
    film((ce_scene_draw_desc){0}, CE_SORT_NONE, other);
    for (size_t i = 0; i < sizeof whole; i++) assert_near(other[i], whole[i], 1);

    fills_atlas = true;
    film((ce_scene_draw_desc){.no_culling = true}, CE_SORT_NONE, whole);
    film((ce_scene_draw_desc){0}, CE_SORT_NONE, other);
    assert_memory_equal(whole, other, sizeof whole);
}

static ce_result dash(ce_tick *tick) {
    if (tick->index == 5) return ce_node_teleport(scene, nodes[0], (ce_vec2){0, 0});
    return ce_node_move(scene, nodes[0], (ce_vec2){8, 0});
}

static int first_lit_column(void) {
    int x = 0;
    while (x < 64 && ((const ce_color *)rig.picture.pixels)[x].r == 0) x++;
    return x;
}

static void what_update_moves_glides_in_that_steps_frame(void **state) {
    (void)state;
    begin((test_theatre){.update = dash});
    nodes[0] = add_node((ce_node_desc){0});
    const ce_sprite sprite =
        ce_sprite_at(rig_texture(2, 2, ce_color_hex(0xffffff)), (ce_vec2){1, 1});
    assert_ok(ce_node_set_sprite(scene, nodes[0], &sprite));
    for (int i = 1; i < 28; i++) {
        next_picture();
        if (i >= 4) assert_int_equal(first_lit_column(), i < 24 ? 2 * (i - 4) : 0);
    }
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_workers_and_a_sorting_pass_change_no_pixel),
        cmocka_unit_test(culling_leaves_text_whole),
        cmocka_unit_test(what_update_moves_glides_in_that_steps_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
