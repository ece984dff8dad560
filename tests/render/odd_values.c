/* No computed value and no asset that failed ends a run, whichever drawing call gets it. */
#include "support/odd.h"
#include "support/rig.h"

static uint64_t seed;

/* Of each: a good one, one that is loading, one that failed, and what a failed direct load leaves.
 */
enum {
    STATES = 4
};
static ce_texture textures[STATES];
static ce_sheet sheets[STATES];
static ce_font fonts[STATES];
static ce_material materials[STATES];
static ce_text_layout layouts[2];
static ce_geometry geometry;
static ce_texture canvas, target;

static bool one_in(uint32_t count) {
    return test_random(&seed, count) == 0;
}

static size_t any_state(void) {
    return one_in(2) ? test_random(&seed, STATES) : 0;
}

static uint64_t proxy_of(ce_proxy_kind kind, ce_pipeline contract, bool failed) {
    ce_proxy proxy;
    assert_ok(
        ce_proxy_create(rig.context, &(ce_proxy_desc){.kind = kind, .contract = contract}, &proxy));
    const uint64_t stand_in = kind == CE_PROXY_TEXTURE ? textures[0].id : 0;
    if (failed) assert_ok(ce_proxy_set(rig.context, proxy, CE_PROXY_FAILED, stand_in));
    return proxy.id;
}

static void create_assets(void) {
    ce_context *context = rig.context;
    static const ce_vertex vertices[6];
    const ce_image image = {8, 8, (uint8_t[8 * 8 * 4]){0}};
    assert_ok(ce_texture_create(context, &image, &(ce_texture_desc){.wrap = CE_WRAP_REPEAT},
                                &textures[0]));
    const ce_parameter contract[] = {ce_parameter_float("amount", 0),
                                     ce_parameter_texture("mask", textures[0], NULL)};
    ce_pipeline pipelines[STATES];
    assert_ok(ce_pipeline_create(
        context, &(ce_pipeline_desc){.parameters = contract, .parameter_count = 2}, &pipelines[0]));
    for (size_t i = 0; i < STATES - 1; i++) {
        if (i > 0) {
            textures[i].id = proxy_of(CE_PROXY_TEXTURE, (ce_pipeline){0}, i == 2);
            fonts[i].id = proxy_of(CE_PROXY_FONT, (ce_pipeline){0}, i == 2);
            pipelines[i].id = proxy_of(CE_PROXY_PIPELINE, pipelines[0], i == 2);
        }
        assert_ok(
            ce_sheet_create(context, textures[i], &(ce_sheet_desc){"cells", 4, 4}, &sheets[i]));
        assert_ok(ce_material_create(context, &(ce_material_desc){.pipeline = pipelines[i]},
                                     &materials[i]));
    }
    assert_ok(ce_text_layout_create(context, "Kept", 4, NULL, &layouts[0]));
    assert_ok(ce_geometry_create(
        context, &(ce_geometry_desc){.vertices = vertices, .vertex_count = 6}, &geometry));
    assert_ok(ce_canvas_create(context, &(ce_target_desc){.width = 8, .height = 8}, &canvas));
    assert_ok(ce_target_create(context, NULL, &target));
}

static ce_sprite odd_sprite(void) {
    ce_sprite sprite = ce_sprite_at(textures[any_state()], odd_vec2(&seed));
    if (one_in(2)) sprite = ce_sprite_cell(sheets[any_state()], odd_int(&seed), sprite.position);
    if (one_in(3)) sprite.material = materials[any_state()];
    if (one_in(3))
        sprite.source = (ce_region){odd_int(&seed), odd_int(&seed), odd_int(&seed), odd_int(&seed)};
    for (int i = 0; i < 2; i++) {
        if (i == 1 && one_in(2)) ce_sprite_moved_from(&sprite, odd_vec2(&seed));
        if (one_in(3)) sprite.scale = odd_vec2(&seed);
        if (one_in(3)) sprite.rotation = odd_float(&seed);
    }
    if (one_in(3)) sprite.flash = ce_color_hex(0xFFFFFF);
    if (one_in(3)) sprite.origin = odd_vec2(&seed);
    return sprite;
}

static ce_result draw_sprites(ce_pass *pass) {
    ce_sprite sprites[2] = {odd_sprite(), odd_sprite()};
    CE_TRY(ce_draw_sprite(pass, &sprites[0]));
    CE_TRY(ce_draw_sprites(pass, sprites, 2));
    const ce_borders borders = {odd_int(&seed), odd_int(&seed), odd_int(&seed), odd_int(&seed)};
    CE_TRY(ce_draw_nine_slice(pass, &sprites[0], borders, odd_rect(&seed)));
    CE_TRY(ce_draw_nine_slice_tiled(pass, &sprites[0], borders, odd_rect(&seed)));
    const ce_parameter given[] = {ce_parameter_float("amount", odd_float(&seed)),
                                  ce_parameter_texture("mask", textures[any_state()], NULL)};
    sprites[1].material = materials[test_random(&seed, STATES - 1)];
    CE_TRY(ce_draw_sprite_with(pass, &sprites[1], given, 2));
    return ce_draw_cover(pass, textures[any_state()], sprites[1].material, given, 2);
}

static ce_result draw_shapes(ce_pass *pass) {
    ce_shape_style style = {.color = ce_color_hex(0x804020)};
    if (one_in(2)) style.stroke = odd_float(&seed);
    if (one_in(2)) style.radius = odd_float(&seed);
    if (one_in(3)) style.moved = odd_vec2(&seed);
    float *const numbers[] = {&style.rotation, &style.dash, &style.gap, &style.dash_offset};
    for (size_t i = 0; i < CE_COUNT_OF(numbers); i++) {
        if (one_in(4)) *numbers[i] = odd_float(&seed);
    }
    if (one_in(4)) style.gradient = CE_GRADIENT_RADIAL;
    if (one_in(4)) style.material = materials[any_state()];
    static ce_vec2 points[CE_POINT_LIMIT + 1];
    for (size_t i = 0; i < 6; i++) points[i] = odd_vec2(&seed);
    const size_t count = one_in(30) ? CE_COUNT_OF(points) : test_random(&seed, 7);
    CE_TRY(ce_draw_rectangle(pass, odd_rect(&seed), &style));
    CE_TRY(ce_draw_circle(pass, points[0], odd_float(&seed), &style));
    CE_TRY(ce_draw_line(pass, points[0], points[1], &style));
    CE_TRY(ce_draw_ellipse(pass, points[0], points[1], &style));
    CE_TRY(ce_draw_arc(pass, points[0], points[1].x, points[2].x, points[2].y, &style));
    CE_TRY(ce_draw_sector(pass, points[3], points[4].x, points[5].x, points[5].y, &style));
    CE_TRY(ce_draw_bezier(pass, points[0], points[1], points[2], points[3], &style));
    CE_TRY(ce_draw_spline(pass, points, count, &style));
    CE_TRY(ce_draw_polyline(pass, points, count, &style));
    return ce_draw_polygon(pass, points, count, &style);
}

static ce_result draw_texts(ce_pass *pass) {
    ce_text_style style = ce_text_style_default();
    style.font = fonts[any_state()];
    float *const numbers[] = {
        &style.size,     &style.width,    &style.line_height,     &style.outline,
        &style.origin.x, &style.origin.y, &style.shadow_offset.x, &style.previous_position.y,
        &style.rotation, &style.scale};
    for (size_t i = 0; i < CE_COUNT_OF(numbers); i++) {
        if (one_in(3)) *numbers[i] = odd_float(&seed);
    }
    style.has_previous = one_in(2);
    style.shrink = one_in(4);
    style.max_lines = one_in(3) ? odd_int(&seed) : 0;
    const ce_text_span span = {
        .start = (size_t)odd_int(&seed), .end = (size_t)odd_int(&seed), .scale = odd_float(&seed)};
    style.spans = &span;
    style.span_count = one_in(4);
    if (one_in(20)) style.language = "not a tag";
    if (one_in(4)) style.material = materials[any_state()];
    CE_TRY(ce_draw_textf(pass, odd_vec2(&seed), &style, "%*d", one_in(9) ? 300 : 1, 7));
    CE_TRY(ce_draw_text(pass, "Hi i\n\xFF", odd_vec2(&seed), &style));
    return ce_draw_text_layout(pass, layouts[one_in(4)], odd_vec2(&seed), &style);
}

static ce_mat4 odd_matrix(void) {
    ce_mat4 matrix = ce_mat4_identity();
    for (int i = 0; i < 3; i++) {
        const float value = odd_float(&seed);
        matrix.m[test_random(&seed, 16)] = value;
    }
    return matrix;
}

static ce_result draw_meshes(ce_pass *pass) {
    ce_vertex vertices[3] = {0};
    uint32_t indices[3];
    for (size_t i = 0; i < 3; i++) {
        vertices[i].position.x = odd_float(&seed);
        indices[i] = (uint32_t)odd_int(&seed);
    }
    const ce_mat4 models[] = {odd_matrix(), odd_matrix()};
    ce_mesh mesh = one_in(2) ? (ce_mesh){geometry} : (ce_mesh){{0}, vertices, 3, indices, 3};
    if (one_in(10)) mesh = (ce_mesh){0};
    if (one_in(3)) mesh.first = (size_t)odd_int(&seed);
    if (one_in(3)) mesh.count = (size_t)odd_int(&seed);
    mesh.texture = textures[any_state()];
    mesh.model = &models[0];
    mesh.previous_model = &models[1];
    const ce_instance instances[] = {ce_instance_at(odd_matrix()), ce_instance_at(odd_matrix())};
    if (mesh.geometry.id && one_in(2))
        mesh.instances = instances, mesh.previous_instances = instances + 1,
        mesh.instance_count = 1;
    const ce_vertex before[3] = {{.position.y = odd_float(&seed)}};
    if (mesh.vertices) mesh.previous_vertices = before;
    return ce_draw_mesh(pass, &mesh);
}

static ce_result draw_ribbon(ce_pass *pass) {
    ce_ribbon_point points[4];
    for (size_t i = 0; i < CE_COUNT_OF(points); i++) {
        points[i].position = odd_vec2(&seed);
        points[i].width = odd_float(&seed);
        points[i].color = ce_color_hex(0x804020);
    }
    ce_ribbon ribbon = {points, test_random(&seed, 4), .texture = textures[any_state()]};
    if (one_in(2)) ribbon.previous_points = points + 1;
    if (one_in(3)) ribbon.repeat = odd_float(&seed);
    if (one_in(3)) ribbon.offset = odd_float(&seed);
    return ce_draw_ribbon(pass, &ribbon);
}

static ce_pose odd_pose(void) {
    ce_pose pose = {odd_vec2(&seed), 0, {1, 1}};
    if (one_in(2)) pose.rotation = odd_float(&seed);
    if (one_in(2)) pose.scale = odd_vec2(&seed);
    return pose;
}

static ce_result draw_all(void *data, ce_pass *pass, size_t begin, size_t end) {
    (void)data, (void)begin, (void)end;
    CE_TRY(ce_pass_set_layer(pass, odd_int(&seed)));
    CE_TRY(ce_pass_set_sort_y(pass, odd_float(&seed)));
    const ce_pose poses[] = {odd_pose(), odd_pose()};
    const bool transformed = one_in(3), masked = one_in(8);
    if (transformed) CE_TRY(ce_pass_push_transform(pass, poses[0], &poses[1]));
    if (!(ce_pass_get_camera(pass)->zoom > 0)) return ce_fail(CE_ERROR_FAILED, "a bad camera");
    CE_TRY(ce_pass_push_clip(pass, odd_rect(&seed)));
    if (masked) CE_TRY(ce_pass_begin_mask(pass));
    CE_TRY(draw_sprites(pass));
    if (masked) CE_TRY(ce_pass_end_mask(pass, CE_MASK_OUTSIDE));
    CE_TRY(draw_ribbon(pass));
    CE_TRY(draw_shapes(pass));
    CE_TRY(ce_pass_pop_clip(pass));
    CE_TRY(draw_texts(pass));
    CE_TRY(draw_meshes(pass));
    if (masked) CE_TRY(ce_pass_pop_mask(pass));
    return transformed ? ce_pass_pop_transform(pass) : CE_OK;
}

/* `frame` is NULL for a painting. */
static ce_result draw_pass(ce_frame_writer *frame, ce_texture written) {
    ce_camera camera = odd_camera(&seed);
    if (one_in(6)) camera.viewport = odd_rect(&seed);
    const ce_mat4 matrices[] = {odd_matrix(), odd_matrix(), odd_matrix()};
    const ce_parameter mask = ce_parameter_texture("mask", textures[any_state()], NULL);
    ce_pass_desc desc = {.camera = &camera,
                         .sort = (ce_sort)test_random(&seed, 3),
                         .target = written,
                         .parameters = &mask,
                         .parameter_count = 1};
    if (one_in(4))
        desc.projection = &matrices[0], desc.view = &matrices[1], desc.previous_view = &matrices[2];
    ce_pass *pass = frame ? ce_frame_begin_pass(frame, &desc) : NULL;
    if (!frame) CE_TRY(ce_paint_begin(rig.context, canvas, &desc, &pass));
    CE_TRY(draw_all(NULL, pass, 0, 1));
    CE_TRY(ce_pass_record_parallel(pass, 1, draw_all, NULL));
    return frame ? CE_OK : ce_paint_end(pass);
}

static ce_result update(void *game, ce_tick *tick) {
    (void)game, (void)tick;
    return draw_pass(NULL, (ce_texture){0});
}

static ce_result prepare(void *game, ce_frame_writer *frame) {
    (void)game;
    CE_TRY(draw_pass(frame, target));
    CE_TRY(draw_pass(frame, (ce_texture){0}));
    return ce_draw_cover(ce_frame_begin_pass(frame, NULL), target, (ce_material){0}, NULL, 0);
}

static void run(rig_desc desc, int steps) {
    desc.runtime.timing.mode = CE_TIMING_FIXED;
    desc.hooks = (ce_game_vtable){.update = update, .prepare_render_frame = prepare};
    rig_begin(&desc);
    rig.expects_complaints = true;
    create_assets();
    rig_step(steps);
    const ce_stats stats = ce_runtime_get_stats(rig.runtime);
    assert_int_equal(stats.frames_presented, steps);
    assert_true(stats.problems > (uint64_t)steps && stats.sprites > (uint64_t)steps);
    rig_end();
}

static void every_drawing_call_survives_odd_values(void **state) {
    seed = test_mode(state) + 1;
    run((rig_desc){.runtime.mode = test_mode(state)}, 600);
}

static void opengl_survives_them_too(void **state) {
    (void)state;
    seed = 3;
    run((rig_desc){.opengl = true}, 40);
}

static ce_result draw_past_a_limit(void *which, ce_frame_writer *frame) {
    static char endless[CE_TEXT_LENGTH_LIMIT + 2];
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    if (*(int *)which == 0)
        return ce_draw_text(pass, memset(endless, 'a', sizeof endless - 1), (ce_vec2){0, 0}, NULL);
    for (int i = 0; *(int *)which == 1 && i < CE_PASS_LIMIT; i++)
        CE_TRY(ce_draw_circle(ce_frame_begin_pass(frame, NULL), (ce_vec2){0, 0}, 1, NULL));
    for (int i = 0; *(int *)which == 2 && i < 2 * CE_FRAME_TARGET_LIMIT; i++) {
        ce_texture made;
        CE_TRY(ce_target_create(rig.context, NULL, &made));
        ce_frame_begin_pass(frame, &(ce_pass_desc){.target = made});
        CE_TRY(ce_draw_cover(pass, made, (ce_material){0}, NULL, 0));
        CE_TRY(ce_texture_release(rig.context, made));
    }
    return CE_OK;
}

static void a_frame_past_a_limit_is_survived_unless_strict(void **state) {
    (void)state;
    const char *const limits[] = {"8388608", "4096 passes", "256 targets"};
    for (int which = 0; which < 3; which++) {
        rig_desc desc = {.runtime.tick_limit = 2,
                         .hooks.prepare_render_frame = draw_past_a_limit,
                         .game = &which};
        assert_ok(rig_create(&desc));
        rig.expects_complaints = true;
        assert_ok(ce_runtime_run(rig.runtime));
        assert_int_equal(rig.complaints, 1);
        rig_destroy();
        desc.context.strict = true;
        assert_ok(rig_create(&desc));
        assert_fails(ce_runtime_run(rig.runtime), CE_ERROR_LIMIT, limits[which]);
        rig_destroy();
    }
}

static ce_result draw_through(void *camera, ce_frame_writer *frame) {
    const ce_pass_desc desc = {.camera = camera, .clear = true, .clear_color = ce_color_hex(0xFF)};
    CE_TRY(ce_draw_circle(ce_frame_begin_pass(frame, &desc), (ce_vec2){0, 0}, 999, NULL));
    return ce_draw_rectangle(ce_frame_begin_pass(frame, NULL), (ce_rect){0, 0, 4, 4}, NULL);
}

static void a_pass_with_a_bad_camera_only_clears(void **state) {
    (void)state;
    ce_camera camera = ce_camera_at((ce_vec2){NAN, 0});
    rig_begin(
        &(rig_desc){.opengl = true, .hooks.prepare_render_frame = draw_through, .game = &camera});
    rig.expects_complaints = rig.keeps_pictures = true;
    rig_step(2);
    const ce_color *pixels = (const ce_color *)rig.picture.pixels;
    assert_true(pixels[0].r == 255 && pixels[9].r == 0 && pixels[9].b == 255);
    camera.position.x = 0;
    rig_step(1);
    assert_int_equal(((const ce_color *)rig.picture.pixels)[9].r, 255);
    assert_int_equal(rig.complaints, 1);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_both_modes(every_drawing_call_survives_odd_values),
        cmocka_unit_test(opengl_survives_them_too),
        cmocka_unit_test(a_frame_past_a_limit_is_survived_unless_strict),
        cmocka_unit_test(a_pass_with_a_bad_camera_only_clears),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
