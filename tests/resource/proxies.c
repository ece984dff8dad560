#include "backend/easel.h"

static ce_proxy proxy_of(ce_proxy_kind kind, ce_pipeline contract) {
    ce_proxy proxy;
    assert_ok(ce_proxy_create(rig.context, &(ce_proxy_desc){"later", kind, contract}, &proxy));
    return proxy;
}

static void set_texture(ce_proxy proxy, ce_proxy_state state, int side, ce_color color) {
    const ce_texture texture = rig_texture(side, side, color);
    assert_ok(ce_proxy_set(rig.context, proxy, state, texture.id));
    assert_ok(ce_texture_release(rig.context, texture));
}

static uint64_t skipped(void) {
    return ce_runtime_get_stats(rig.runtime).draws_skipped;
}

/* The second takes the short way. */
static void paint_twice(ce_frame_writer *frame, void *data) {
    ce_pass *pass = ce_frame_begin_pass(frame, NULL);
    for (int i = 0; i < 2; i++) ce_draw_sprite(pass, (const ce_sprite *)data);
}

static void a_texture_is_skipped_then_drawn_then_replaced(void **state) {
    easel_begin(NULL);
    const ce_proxy proxy = proxy_of(CE_PROXY_TEXTURE, (ce_pipeline){0});
    const ce_texture texture = {proxy.id};
    ce_sprite sprite = ce_sprite_at(texture, (ce_vec2){20, 20});
    ce_vec2 size;
    easel_show(paint_twice, &sprite);
    easel_assert_block((ce_region){0}, BLACK, BLACK);
    assert_int_equal(skipped(), 2);
    assert_ok(ce_texture_get_size(rig.context, texture, &size));
    assert_near(size.x, 0, 0);
    assert_fails(ce_texture_update(rig.context, texture, 0, 0, &(ce_image){1, 1, (uint8_t *)&RED}),
                 CE_ERROR_STATE, "'later' is still loading");

    set_texture(proxy, CE_PROXY_READY, 8, RED);
    easel_show(paint_twice, &sprite);
    easel_assert_block((ce_region){16, 16, 8, 8}, RED, BLACK);
    set_texture(proxy, CE_PROXY_READY, 4, GREEN);
    easel_show(paint_twice, &sprite);
    easel_assert_block((ce_region){18, 18, 4, 4}, GREEN, BLACK);
    rig_step(4);
    assert_int_equal(rig.textures, 1);
    assert_int_equal(skipped(), 2);

    assert_fails(ce_texture_release(rig.context, texture), CE_ERROR_FOREIGN_HANDLE, "'later'");
    assert_ok(ce_proxy_release(rig.context, proxy));
    assert_fails(easel_try(paint_twice, &sprite), CE_ERROR_STALE_HANDLE, "released");
    easel_end_failed(CE_ERROR_STALE_HANDLE);
}

static void paint_panel(ce_frame_writer *frame, void *sprite) {
    ce_draw_nine_slice(ce_frame_begin_pass(frame, NULL), sprite, (ce_borders){3, 3, 3, 3},
                       (ce_rect){4, 4, 30, 20});
}

static void a_sheet_follows_its_texture_and_bears_its_shrinking(void **state) {
    easel_begin(NULL);
    const ce_proxy proxy = proxy_of(CE_PROXY_TEXTURE, (ce_pipeline){0});
    ce_sheet sheet;
    assert_ok(ce_sheet_create(rig.context, (ce_texture){proxy.id},
                              &(ce_sheet_desc){.cell_width = 8, .cell_height = 8}, &sheet));
    ce_sprite sprite = ce_sprite_cell(sheet, 3, (ce_vec2){20, 20});
    easel_show(paint_twice, &sprite);
    assert_int_equal(skipped(), 2);

    set_texture(proxy, CE_PROXY_FAILED, 2, BLUE);
    easel_show(paint_twice, &sprite);
    easel_assert_block((ce_region){16, 16, 8, 8}, BLUE, BLACK);
    easel_show(paint_panel, &sprite);
    easel_assert_block((ce_region){4, 4, 30, 20}, BLUE, BLACK);

    set_texture(proxy, CE_PROXY_READY, 16, RED);
    easel_show(paint_twice, &sprite);
    easel_assert_block((ce_region){16, 16, 8, 8}, RED, BLACK);
    ce_sheet_info info;
    assert_ok(ce_sheet_get_info(rig.context, sheet, &info));
    assert_int_equal(info.columns * info.rows, 4);

    for (int side = 8; side >= 4; side /= 2) {
        set_texture(proxy, CE_PROXY_READY, side, GREEN);
        easel_show(paint_twice, &sprite);
        easel_assert_block((ce_region){0}, BLACK, BLACK);
    }
    assert_int_equal(skipped(), 6);
    rig_end();
}

static void a_cell_that_the_first_version_lacks_is_the_games_mistake(void **state) {
    easel_begin(&(rig_desc){.context.strict = true});
    const ce_proxy proxy = proxy_of(CE_PROXY_TEXTURE, (ce_pipeline){0});
    set_texture(proxy, CE_PROXY_READY, 4, RED);
    ce_sprite sprite = ce_sprite_at((ce_texture){proxy.id}, (ce_vec2){0, 0});
    sprite.cell = 1;
    assert_fails(easel_try(paint_twice, &sprite), CE_ERROR_ARGUMENT, "no cell 1");
    easel_end_failed(CE_ERROR_ARGUMENT);
}

static ce_pipeline pipeline_of(const char *text, size_t parameter_count) {
    const ce_parameter contract[] = {ce_parameter_required("picture", CE_PARAMETER_TEXTURE),
                                     ce_parameter_float("gain", 1)};
    ce_pipeline pipeline;
    assert_ok(ce_pipeline_create(rig.context,
                                 &(ce_pipeline_desc){.fragment.text = text,
                                                     .parameters = contract,
                                                     .parameter_count = parameter_count},
                                 &pipeline));
    return pipeline;
}

#define SHADER(swizzle)                              \
    "uniform sampler2D picture; uniform float gain;" \
    "vec4 shade() { return gain * texture(picture, ce_local)." swizzle "; }"

static void a_material_waits_for_all_its_parts_and_follows_them(void **state) {
    easel_begin(NULL);
    const ce_pipeline contract = pipeline_of(NULL, 2);
    const ce_proxy shader = proxy_of(CE_PROXY_PIPELINE, contract);
    const ce_proxy picture = proxy_of(CE_PROXY_TEXTURE, (ce_pipeline){0});
    const ce_parameter parameter = ce_parameter_texture("picture", (ce_texture){picture.id}, NULL);
    ce_sprite sprite = ce_sprite_at(rig_texture(8, 8, WHITE), (ce_vec2){4, 4});
    assert_ok(ce_material_create(rig.context,
                                 &(ce_material_desc){.pipeline = {shader.id},
                                                     .parameters = &parameter,
                                                     .parameter_count = 1},
                                 &sprite.material));
    const ce_region block = {0, 0, 8, 8};
    assert_ok(ce_proxy_set(rig.context, shader, CE_PROXY_READY, pipeline_of(SHADER("rgba"), 2).id));
    easel_show(paint_twice, &sprite);
    assert_int_equal(skipped(), 2);

    set_texture(picture, CE_PROXY_READY, 2, RED);
    easel_show(paint_twice, &sprite);
    easel_assert_block(block, RED, BLACK);
    assert_ok(ce_proxy_set(rig.context, shader, CE_PROXY_READY, pipeline_of(SHADER("bgra"), 2).id));
    assert_ok(ce_proxy_release(rig.context, picture));
    easel_show(paint_twice, &sprite);
    easel_assert_block(block, BLUE, BLACK);
    assert_ok(ce_proxy_set(rig.context, shader, CE_PROXY_FAILED, contract.id));
    easel_show(paint_twice, &sprite);
    easel_assert_block(block, WHITE, BLACK);
    assert_fails(ce_proxy_set(rig.context, shader, CE_PROXY_READY, pipeline_of(NULL, 1).id),
                 CE_ERROR_ARGUMENT, "contract");
    rig_end();
}

static void paint_every_way(ce_frame_writer *frame, void *data) {
    const ce_sprite *sprite = data;
    const ce_parameter parameter = ce_parameter_texture("picture", sprite->texture, NULL);
    ce_pass *pass =
        ce_frame_begin_pass(frame, &(ce_pass_desc){.parameters = &parameter, .parameter_count = 1});
    ce_sprite plain = ce_sprite_cell(sprite->sheet, 0, (ce_vec2){4, 4});
    plain.material = sprite->material;
    const ce_vertex vertices[3] = {{.color = {255, 255, 255, 255}}};
    ce_draw_sprite(pass, &plain);
    ce_draw_sprite_with(pass, &plain, &parameter, 1);
    ce_draw_cover(pass, sprite->texture, (ce_material){0}, NULL, 0);
    ce_draw_mesh(pass,
                 &(ce_mesh){.texture = sprite->texture, .vertices = vertices, .vertex_count = 3});
}

static void covers_meshes_and_parameters_wait_too(void **state) {
    easel_begin(NULL);
    const ce_proxy picture = proxy_of(CE_PROXY_TEXTURE, (ce_pipeline){0});
    ce_sprite parts = {.texture = {picture.id}};
    assert_ok(ce_sheet_create(rig.context, rig_texture(8, 8, WHITE), NULL, &parts.sheet));
    assert_ok(ce_material_create(rig.context,
                                 &(ce_material_desc){.pipeline = pipeline_of(SHADER("rgba"), 2)},
                                 &parts.material));
    easel_show(paint_every_way, &parts);
    assert_int_equal(skipped(), 4);
    set_texture(picture, CE_PROXY_READY, 2, RED);
    easel_show(paint_every_way, &parts);
    assert_int_equal(skipped(), 4);
    easel_assert_block((ce_region){0}, RED, RED);
    rig_end();
}

static void paint_text(ce_frame_writer *frame, void *style) {
    ce_draw_text(ce_frame_begin_pass(frame, NULL), "Wii", (ce_vec2){2, 2}, style);
}

static void text_follows_its_font_past_the_caches(void **state) {
    easel_begin(NULL);
    const ce_proxy proxy = proxy_of(CE_PROXY_FONT, (ce_pipeline){0});
    ce_text_style plain = ce_text_style_default(), late = plain;
    late.font.id = proxy.id;
    easel_show(paint_text, &late);
    assert_int_equal(skipped(), 1);

    const char *const families[] = {"Noto Serif", "Noto Sans", NULL};
    for (size_t i = 0; i < CE_COUNT_OF(families); i++) {
        plain.font.id = 0;
        if (families[i]) assert_ok(ce_font_find(rig.context, families[i], NULL, &plain.font));
        assert_ok(ce_proxy_set(rig.context, proxy, families[i] ? CE_PROXY_READY : CE_PROXY_FAILED,
                               plain.font.id));
        easel_show(paint_text, &plain);
        ce_color *expected = easel_keep();
        easel_show(paint_text, &late);
        easel_assert_same(expected, 0);
        free(expected);
    }
    assert_int_equal(skipped(), 1);
    rig_end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_is_skipped_then_drawn_then_replaced),
        cmocka_unit_test(a_sheet_follows_its_texture_and_bears_its_shrinking),
        cmocka_unit_test(a_cell_that_the_first_version_lacks_is_the_games_mistake),
        cmocka_unit_test(a_material_waits_for_all_its_parts_and_follows_them),
        cmocka_unit_test(covers_meshes_and_parameters_wait_too),
        cmocka_unit_test(text_follows_its_font_past_the_caches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
