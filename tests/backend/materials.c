#include "backend/easel.h"

static void paint_on_grey(ce_frame_writer *frame, void *sprite) {
    ce_draw_sprite(ce_frame_begin_pass(
                       frame, &(ce_pass_desc){.clear = true, .clear_color = {100, 100, 100, 0}}),
                   sprite);
}

static void each_blend_gives_its_sum(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_sprite sprite =
        ce_sprite_at(rig_texture(4, 4, (ce_color){250, 100, 0, 102}), (ce_vec2){8, 8});
    /* Premultiplied it is 100, 40, 0, and it lets 60 of the grey through. */
    const ce_color sums[] = {
        [CE_BLEND_ALPHA] = {160, 100, 60},   [CE_BLEND_OPAQUE] = {100, 40, 0},
        [CE_BLEND_ADD] = {200, 140, 100},    [CE_BLEND_MULTIPLY] = {99, 76, 60},
        [CE_BLEND_SCREEN] = {161, 124, 100}, [CE_BLEND_SUBTRACT] = {0, 60, 100}};
    for (ce_blend blend = 0; blend <= CE_BLEND_SUBTRACT; blend++) {
        sprite.material = easel_blending(blend);
        easel_show(paint_on_grey, &sprite);
        assert_pixel(8, 8, sums[blend], 1);
        ce_sprite own = sprite;
        own.material = blend ? easel_blending(CE_BLEND_OPAQUE) : (ce_material){0};
        own.blend = blend;
        easel_show(paint_on_grey, &own);
        assert_pixel(8, 8, sums[blend], 1);
    }
    rig_end();
}

static void a_flash_changes_the_colour_and_keeps_the_shape(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_sprite sprite =
        ce_sprite_at(rig_texture(4, 4, (ce_color){250, 100, 0, 102}), (ce_vec2){8, 8});
    sprite.flash = WHITE;
    easel_show(paint_on_grey, &sprite);
    assert_pixel(8, 8, ((ce_color){162, 162, 162}), 1);
    sprite.flash = (ce_color){0, 0, 255, 51};
    sprite.blend = CE_BLEND_ADD;
    easel_show(paint_on_grey, &sprite);
    assert_pixel(8, 8, ((ce_color){180, 132, 120}), 1);
    rig_end();
}

static ce_parameter level(const char *name, int value) {
    return ce_parameter_float(name, (float)value / 255);
}

static ce_material make_levels(void) {
    const ce_parameter contract[] = {level("red", 1), level("green", 1), level("blue", 1)};
    return easel_material(&(ce_pipeline_desc){
        .fragment = CE_SHADER_TEXT(
            "uniform float red, green, blue; vec4 shade() { return vec4(red, green, blue, 1); }"),
        .parameters = contract,
        .parameter_count = 3});
}

static void paint_levels(ce_frame_writer *frame, void *data) {
    ce_sprite sprite = *(const ce_sprite *)data;
    const ce_parameter for_pass[] = {level("green", 2), level("blue", 2), level("unrelated", 9)};
    ce_pass *pass =
        ce_frame_begin_pass(frame, &(ce_pass_desc){.parameters = for_pass, .parameter_count = 3});
    const ce_parameter for_draw[] = {level("blue", 4)};
    for (int i = 0; i < 4; i++) {
        ce_draw_sprite_with(pass, &sprite, for_draw, i >= 2);
        sprite.position.x++;
    }
    ce_draw_sprite(ce_frame_begin_pass(frame, NULL), &sprite);
}

static void parameters_resolve_from_contract_pass_material_and_draw(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_sprite sprite = ce_sprite_at(rig_texture(1, 1, WHITE), (ce_vec2){0.5f, 0.5f});
    sprite.material = make_levels();
    assert_ok(ce_material_set(rig.context, sprite.material, (ce_parameter[]){level("blue", 3)}, 1));
    easel_show(paint_levels, &sprite);
    const ce_color expected[] = {{1, 2, 3}, {1, 2, 3}, {1, 2, 4}, {1, 2, 4}, {1, 1, 3}};
    for (int x = 0; x < 5; x++) assert_pixel(x, 0, expected[x], 0);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).draw_calls, 3);
    rig_end();
}

static void paint_and_change(ce_frame_writer *frame, void *data) {
    ce_sprite sprite = *(const ce_sprite *)data;
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    for (int i = 0; i < 6; i++) {
        if (i % 2 == 0)
            ce_material_set(rig.context, sprite.material, (ce_parameter[]){level("red", 10 * i)},
                            1);
        ce_draw_sprite(pass, &sprite);
        sprite.position.x++;
    }
    ce_material_set(rig.context, sprite.material, (ce_parameter[]){level("red", 255)}, 1);
    ce_material_release(rig.context, sprite.material);
}

static void each_draw_keeps_the_generation_that_it_was_added_with(void **state) {
    easel_begin(&(rig_desc){.runtime.mode = test_mode(state)});
    ce_sprite sprite = ce_sprite_at(rig_texture(1, 1, WHITE), (ce_vec2){0.5f, 0.5f});
    sprite.material = make_levels();
    easel_show(paint_and_change, &sprite);
    for (int x = 0; x < 6; x++)
        assert_pixel(x, 0, ((ce_color){(uint8_t)(x / 2 * 20), 1, 1, 255}), 0);
    for (int i = 0; i < 20; i++) easel_show(NULL, NULL);
    assert_int_equal(ce_runtime_get_stats(rig.runtime).live_resources, 1);
    rig_end();
}

static void a_draw_takes_its_own_material_then_its_sheet_s(void **state) {
    (void)state;
    easel_begin(NULL);
    const ce_material of_sheet = make_levels();
    ce_sprite sprite = ce_sprite_cell((ce_sheet){0}, 0, (ce_vec2){0.5f, 0.5f});
    assert_ok(ce_sheet_create(rig.context, rig_texture(1, 1, RED),
                              &(ce_sheet_desc){.material = of_sheet}, &sprite.sheet));
    assert_ok(ce_material_set(rig.context, of_sheet, (ce_parameter[]){level("green", 77)}, 1));
    assert_ok(ce_material_release(rig.context, of_sheet));
    easel_show(easel_paint_sprite, &sprite);
    assert_pixel(0, 0, ((ce_color){1, 77, 1, 255}), 0);
    assert_ok(ce_material_create(rig.context, NULL, &sprite.material));
    easel_show(easel_paint_sprite, &sprite);
    assert_pixel(0, 0, RED, 0);
    rig_end();
}

static void every_type_reaches_the_shader(void **state) {
    (void)state;
    easel_begin(NULL);
    const ce_texture corners = easel_texture(2, 2, (ce_color[]){RED, GREEN, BLUE, WHITE}, 0);
    const ce_parameter contract[] = {
        ce_parameter_vec2("at", (ce_vec2){1.75f, 0.25f}),
        ce_parameter_vec3("shift", (ce_vec3){0, 0, 0.2f}),
        ce_parameter_color("tone", (ce_color){255, 0, 0, 51}),
        ce_parameter_int("times", 3),
        ce_parameter_mat4("turn", ce_mat4_scaling((ce_vec3){1, 0.4f, 1})),
        ce_parameter_texture("map", corners, &(ce_sampler){.wrap = CE_WRAP_MIRROR}),
        ce_parameter_texture("other", corners, &(ce_sampler){.wrap = CE_WRAP_REPEAT})};
    ce_sprite sprite = ce_sprite_at(rig_texture(1, 1, WHITE), (ce_vec2){0.5f, 0.5f});
    sprite.material = easel_material(&(ce_pipeline_desc){
        .fragment.text =
            "uniform vec2 at; uniform vec3 shift; uniform vec4 tone; uniform int times;"
            "uniform mat4 turn; uniform sampler2D map, other;"
            "vec4 shade() { return texture(map, at) * tone * times + turn * texture(other, at) + "
            "vec4(shift, 0); }",
        .parameters = contract,
        .parameter_count = CE_COUNT_OF(contract)});
    assert_ok(ce_texture_release(rig.context, corners));
    easel_show(easel_paint_sprite, &sprite);
    assert_pixel(0, 0, ((ce_color){153, 102, 51, 255}), 1);
    rig_end();
}

typedef struct array_scene {
    ce_sprite sprite;
    ce_parameter for_pass, for_draw;
} array_scene;

static void paint_arrays(ce_frame_writer *frame, void *data) {
    const array_scene *scene = data;
    ce_pass *pass = ce_frame_begin_pass(
        frame, &(ce_pass_desc){.parameters = &scene->for_pass,
                               .parameter_count = scene->for_pass.name != NULL});
    ce_draw_sprite_with(pass, &scene->sprite, &scene->for_draw, scene->for_draw.name != NULL);
}

static void assert_palette(ce_color first, ce_color second, ce_color third) {
    assert_pixel(0, 0, first, 0);
    assert_pixel(1, 0, second, 0);
    assert_pixel(2, 0, third, 0);
}

static void an_array_comes_from_the_contract_the_pass_the_material_or_the_draw(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_vec3 colors[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
    const ce_parameter contract[] = {
        ce_parameter_array("palette", CE_PARAMETER_VEC3, colors, 3),
        ce_parameter_array("order", CE_PARAMETER_INT, (int32_t[]){0, 1, 2}, 3)};
    array_scene scene = {ce_sprite_at(rig_texture(3, 1, WHITE), (ce_vec2){1.5f, 0.5f})};
    scene.sprite.material = easel_material(&(ce_pipeline_desc){
        .fragment.text = "uniform vec3 palette[3]; uniform int order[3];"
                         "vec4 shade() { return vec4(palette[order[int(ce_position.x)]], 1); }",
        .parameters = contract,
        .parameter_count = 2});
    colors[0].x = 0;
    easel_show(paint_arrays, &scene);
    assert_palette(RED, GREEN, BLUE);
    scene.for_pass = ce_parameter_array("palette", CE_PARAMETER_VEC3, colors + 2, 2);
    easel_show(paint_arrays, &scene);
    assert_palette(BLUE, WHITE, BLACK);
    const ce_parameter set[] = {
        ce_parameter_array("palette", CE_PARAMETER_VEC3, colors + 1, 3),
        ce_parameter_array("order", CE_PARAMETER_INT, (int32_t[]){2, 1}, 2)};
    for (int i = 0; i < 2; i++)
        assert_ok(ce_material_set(rig.context, scene.sprite.material, &set[i], 1));
    easel_show(paint_arrays, &scene);
    assert_palette(WHITE, BLUE, GREEN);
    scene.for_draw = ce_parameter_array("palette", CE_PARAMETER_VEC3, colors + 3, 1);
    easel_show(paint_arrays, &scene);
    assert_palette(BLACK, BLACK, WHITE);
    scene.for_draw = ce_parameter_array("palette", CE_PARAMETER_VEC3, colors, 4);
    assert_fails(ce_material_set(rig.context, scene.sprite.material, &scene.for_draw, 1),
                 CE_ERROR_LIMIT, "has 3 elements, and was given 4");
    scene.for_draw = ce_parameter_vec3("palette", colors[0]);
    assert_fails(ce_material_set(rig.context, scene.sprite.material, &scene.for_draw, 1),
                 CE_ERROR_ARGUMENT, "is a vec3 array, and was given a vec3");
    rig_end();
}

static void paint_shaded_kinds(ce_frame_writer *frame, void *material) {
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    const ce_shape_style shape = {RED, .material = *(const ce_material *)material};
    ce_draw_rectangle(pass, (ce_rect){0, 0, 10, 10}, &shape);
    ce_draw_polygon(pass, (ce_vec2[]){{10, 0}, {20, 0}, {20, 10}, {10, 10}}, 4, &shape);
    ce_draw_circle(pass, (ce_vec2){25, 5}, 5, &shape);
    ce_text_style text = ce_text_style_default();
    text.color = RED;
    text.material = shape.material;
    ce_draw_text(pass, "\u2588", (ce_vec2){30, 0}, &text);
}

static void text_and_shapes_take_a_material(void **state) {
    (void)state;
    easel_begin(NULL);
    ce_material material = easel_material(&(ce_pipeline_desc){
        .fragment.text = "vec4 shade() { return ce_sample(ce_uv) * vec4(0, ce_tint.r, "
                         "ce_position.x < 30 ? ce_local.x : 0, 1); }"});
    easel_show(paint_shaded_kinds, &material);
    assert_pixel(2, 5, ((ce_color){0, 255, 64}), 1);
    assert_pixel(17, 5, ((ce_color){0, 255, 191}), 1);
    assert_pixel(22, 5, ((ce_color){0, 255, 64}), 1);
    assert_pixel(20, 0, BLACK, 0);
    assert_pixel(36, 10, GREEN, 0);
    assert_pixel(50, 10, BLACK, 0);
    rig_end();
}

static void paint_three(ce_frame_writer *frame, void *sprites) {
    ce_draw_sprites(ce_frame_begin_pass(frame, NULL), sprites, 3);
}

static void a_custom_shader_keeps_batching_and_interpolation(void **state) {
    (void)state;
    easel_begin_interpolating(NULL);
    const ce_material material = easel_material(&(ce_pipeline_desc){
        .fragment.text = "vec4 shade() { return vec4(ce_sample(ce_uv).r * ce_tint.r, ce_local.x, "
                         "ce_position.x / 255 + ce_texel.x, 1); }"});
    ce_sprite sprites[3];
    for (int i = 0; i < 3; i++) {
        sprites[i] = ce_sprite_at(rig_texture(5, 2, (ce_color){(uint8_t)(50 * i), 0, 0, 255}),
                                  (ce_vec2){43, (float)(1 + 2 * i)});
        sprites[i].material = material;
        ce_sprite_moved_from(&sprites[i], (ce_vec2){2, sprites[i].position.y});
    }
    easel_show_halfway(paint_three, sprites);
    for (int i = 0; i < 3; i++) {
        assert_pixel(21, 2 * i, ((ce_color){(uint8_t)(50 * i), 77, 21 + 51, 255}), 1);
        assert_pixel(19, 2 * i, BLACK, 0);
    }
    assert_int_equal(ce_runtime_get_stats(rig.runtime).draw_calls, 2);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_blend_gives_its_sum),
        cmocka_unit_test(a_flash_changes_the_colour_and_keeps_the_shape),
        cmocka_unit_test(an_array_comes_from_the_contract_the_pass_the_material_or_the_draw),
        cmocka_unit_test(text_and_shapes_take_a_material),
        cmocka_unit_test(parameters_resolve_from_contract_pass_material_and_draw),
        in_both_modes(each_draw_keeps_the_generation_that_it_was_added_with),
        cmocka_unit_test(a_draw_takes_its_own_material_then_its_sheet_s),
        cmocka_unit_test(every_type_reaches_the_shader),
        cmocka_unit_test(a_custom_shader_keeps_batching_and_interpolation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
